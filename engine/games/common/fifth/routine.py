"""What a stat block can do on its turn, and which of it is best."""

from functools import cache, lru_cache

from msgspec.structs import replace

from engine.games.common.fifth import conditions, scores
from engine.games.common.fifth.rules import Rules, Strike
from engine.games.common.srd.blocks import Damage, MonsterAttack, SaveAction, StatBlock
from engine.model.creature import Creature
from engine.model.events import Note, Term
from engine.refusal import Refusal
from engine.scene import Scene

Deed = MonsterAttack | SaveAction
_USUAL_AC = 13
_BLOWS = "blows"
_CONDITION_WORTH = 1
"""In points of damage: enough to break a tie between attacks."""


@lru_cache(maxsize=1024)
def _mean(damage: tuple[Damage, ...]) -> float:
    total = 0.0
    for piece in (piece for part in damage for piece in part.dice.replace("-", "+-").split("+")):
        count, _, sides = piece.partition("d")
        total += int(count) * ((int(sides) + 1) / 2 if sides else 1)
    return total


def worth(deed: Deed) -> float:
    """Roughly the damage that it can expect to do to a starting character."""
    if isinstance(deed, SaveAction):
        return _mean(deed.save.damage) * (2 if deed.area else 1) * (0.75 if deed.save.half else 0.5)
    riders = _CONDITION_WORTH if deed.conditions or deed.save else 0
    on_a_hit = _mean(deed.damage) + (_mean(deed.save.damage) / 2 if deed.save else 0) + riders
    return on_a_hit * min(0.95, (21 + deed.bonus - _USUAL_AC) / 20)


@cache
def ranked_attacks(rules: Rules, key: str) -> tuple[MonsterAttack, ...]:
    """Best first. With no map, a monster that can close to melee does."""
    attacks = rules.block(key).attacks
    return tuple(sorted(attacks, key=lambda attack: (not attack.melee, -worth(attack))))


def deeds(block: StatBlock) -> tuple[Deed, ...]:
    return (*block.attacks, *block.save_actions)


def _limit_key(deed: Deed) -> str:
    return f"spent {(deed.limit and deed.limit.shared) or deed.name}"


def ready(scene: Scene, who: int, deed: Deed) -> bool:
    return not deed.limit or scene.marked(who, _limit_key(deed)) < (deed.limit.uses or 1)


def spend(scene: Scene, who: int, deed: Deed) -> None:
    if not ready(scene, who, deed):
        raise Refusal(f"{scene[who].mention} cannot use {deed.name} again yet.", "/fight attack")
    if deed.limit:
        scene.mark(who, _limit_key(deed), scene.marked(who, _limit_key(deed)) + 1)


def tell_controller(scene: Scene, who: int, text: str) -> None:
    """A line that only the GM sees, unless a player runs the creature."""
    if not scene.quiet:
        scene.tell(Note(who, scene.private(who) or scene.hidden(who), text))


@cache
def _limited(rules: Rules, key: str) -> tuple[Deed, ...]:
    return tuple(deed for deed in deeds(rules.block(key)) if deed.limit) if key else ()


def recharge(rules: Rules, scene: Scene, who: int) -> None:
    limited = _limited(rules, scene[who].sheet.block)
    spent = {_limit_key(deed): deed for deed in limited if not ready(scene, who, deed)} if limited else {}
    for key, deed in spent.items():
        if deed.limit and deed.limit.recharge:
            face = scene.die(6)
            if face >= deed.limit.recharge:
                scene.mark(who, key, 0)
            result = "is ready" if face >= deed.limit.recharge else "is not ready"
            tell_controller(scene, who, f"{scene[who].mention}'s {deed.name} {result} (d6: {face}).")


def fits(rules: Rules, scene: Scene, deed: Deed, target: int) -> bool:
    """A stomp needs a prone target, and a vampire's bite a helpless one."""
    if not deed.needs:
        return True
    return target in scene.seats and not conditions.borne(rules, scene, target).keys().isdisjoint(deed.needs)


def _usable(rules: Rules, scene: Scene, who: int, target: int, deed: Deed) -> bool:
    return not (deed.limit or deed.needs) or (ready(scene, who, deed) and fits(rules, scene, deed, target))


def roll_blows(rules: Rules, scene: Scene, who: int) -> None:
    """For a multiattack of a random number of blows."""
    if dice := rules.block(scene[who].sheet.block).multiattack_dice:
        scene.mark(who, _BLOWS, scene.rolled(who, f"{scene[who].mention}'s attacks", scene.roll(dice)))


@lru_cache(maxsize=1024)
def _sequel(rules: Rules, key: str, made: tuple[str, ...], blows: int) -> tuple[MonsterAttack, ...]:
    block = rules.block(key)
    if made and blows:
        names = [made[0]] * (blows - len(made))
    else:
        names = [
            name
            for sequence in (block.multiattack, *block.multiattack_options)
            if all(made.count(name) <= sequence.count(name) for name in made)
            for at, name in enumerate(sequence)
            if sequence[:at].count(name) >= made.count(name)
        ]
    return tuple(attack for name in names for attack in block.attacks if attack.name == name)


def following(rules: Rules, scene: Scene, who: int, target: int, made: list[str]) -> list[MonsterAttack]:
    """What its multiattack could go on with, the default first. An attack from outside it ends the action."""
    sheet = scores.of(scene[who])
    attacks = _sequel(rules, sheet.block, tuple(made), sheet.attacks or scene.marked(who, _BLOWS))
    return [attack for attack in attacks if _usable(rules, scene, who, target, attack)]


def opening(rules: Rules, scene: Scene, who: int, target: int, *, ranged: bool) -> Deed | None:
    """How it starts its action: with a multiattack, its best attack, or a breath that would do more."""
    block = rules.block(scene[who].sheet.block)
    in_sequence = following(rules, scene, who, target, []) if block.multiattack else []
    candidates = (*in_sequence, *ranked_attacks(rules, block.key))
    best = next(
        (a for a in candidates if (a.ranged or not ranged) and _usable(rules, scene, who, target, a)), None
    )
    if not block.save_actions:
        return best
    specials = (each for each in block.save_actions if _usable(rules, scene, who, target, each))
    special = max(specials, key=worth, default=None)
    usual = in_sequence[: len(block.multiattack)] or ([best] if best else [])
    return special if special and (not best or worth(special) > sum(map(worth, usual))) else best


def strike_of(
    rules: Rules,
    creature: Creature,
    attack: MonsterAttack,
    *,
    ranged: bool = False,
    both_hands: bool = False,
    bloodied: bool = False,
) -> Strike:
    sheet = scores.of(creature)
    damage = (bloodied and attack.bloodied) or (both_hands and attack.two_handed) or attack.damage
    if sheet.damage and damage:
        damage = (replace(damage[0], dice=sheet.damage), *damage[1:])
    tags = ("magic",) if attack.magical or attack.spell else ()
    to_hit = (Term(attack.bonus + sheet.attack_shift),)
    trained = scores.proficiency(rules, creature)
    return Strike(attack.name, to_hit, damage, (), trained, ranged or not attack.melee, tags, attack)
