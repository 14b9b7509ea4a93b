"""What a stat block can do on its turn, and which of it is best."""

from functools import cache, lru_cache

from msgspec.structs import replace

from gritbot.engine.core.creature import Creature
from gritbot.engine.core.events import Term
from gritbot.engine.core.scene import Scene
from gritbot.engine.games.fifth import stats
from gritbot.engine.games.fifth.rules import Rules, Strike
from gritbot.engine.games.srd.blocks import Damage, MonsterAttack, SaveAction, StatBlock
from gritbot.engine.refusal import Refusal

Deed = MonsterAttack | SaveAction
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
    if isinstance(deed, SaveAction):
        return _mean(deed.save.damage) * (2 if deed.area else 1)
    riders = _CONDITION_WORTH * bool(deed.conditions or deed.save)
    return _mean(deed.damage) + (_mean(deed.save.damage) / 2 if deed.save else 0) + riders


@cache
def ranked_attacks(rules: Rules, key: str) -> tuple[MonsterAttack, ...]:
    """Best first. With no map, a monster that can close to melee does."""
    attacks = rules.block(key).attacks
    return tuple(sorted(attacks, key=lambda attack: (not attack.melee, -worth(attack), -attack.bonus)))


def deeds(block: StatBlock) -> tuple[Deed, ...]:
    return (*block.attacks, *block.save_actions)


def _limit_key(deed: Deed) -> str:
    return f"spent {(deed.limit and deed.limit.shared) or deed.name}"


def ready(scene: Scene, who: int, deed: Deed) -> bool:
    return not deed.limit or scene.marked(who, _limit_key(deed)) < (deed.limit.uses or 1)


def spend(scene: Scene, who: int, deed: Deed) -> None:
    if not ready(scene, who, deed):
        raise Refusal(f"{scene[who].name} cannot use {deed.name} again yet.", "/fight attack")
    if deed.limit:
        scene.mark(who, _limit_key(deed), scene.marked(who, _limit_key(deed)) + 1)


def recharge(rules: Rules, scene: Scene, who: int) -> None:
    block = stats.block_of(rules, scene[who])
    spent = {
        _limit_key(deed): deed for deed in (deeds(block) if block else ()) if not ready(scene, who, deed)
    }
    for key, deed in spent.items():
        if deed.limit and deed.limit.recharge:
            face = scene.die(6)
            if face >= deed.limit.recharge:
                scene.mark(who, key, 0)
            result = "is ready" if face >= deed.limit.recharge else "is not ready"
            scene.note(who, f"{scene[who].name} gathers itself.", f"{deed.name} {result} (d6: {face}).")


def left_to_make(rules: Rules, creature: Creature, made: list[str]) -> list[str]:
    """The rest of its multiattack. An attack from outside it is the whole action."""
    sheet = stats.of(creature)
    if sheet.attacks:
        return [made[0]] * (sheet.attacks - len(made))
    left = list(rules.block(sheet.block).multiattack)
    for name in made:
        if name not in left:
            return []
        left.remove(name)
    return left


def best_attack(rules: Rules, scene: Scene, who: int, *, ranged: bool = False) -> MonsterAttack | None:
    for attack in ranked_attacks(rules, scene[who].sheet.block):
        if (attack.ranged or not ranged) and ready(scene, who, attack):
            return attack
    return None


def opening(rules: Rules, scene: Scene, who: int, *, ranged: bool) -> Deed | None:
    """How it starts its action: with a multiattack, its best attack, or a breath that would do more."""
    block = rules.block(scene[who].sheet.block)
    best = best_attack(rules, scene, who, ranged=ranged)
    if ranged or not (block.multiattack or block.save_actions):
        return best
    by_name = {attack.name: attack for attack in block.attacks if ready(scene, who, attack)}
    sequence = [by_name[name] for name in block.multiattack if name in by_name] or ([best] if best else [])
    special = max((each for each in block.save_actions if ready(scene, who, each)), key=worth, default=None)
    if special and (not sequence or worth(special) > sum(map(worth, sequence))):
        return special
    return sequence[0] if sequence else None


def strike_of(
    rules: Rules,
    creature: Creature,
    attack: MonsterAttack,
    *,
    ranged: bool = False,
    both_hands: bool = False,
    bloodied: bool = False,
) -> Strike:
    sheet = stats.of(creature)
    damage = (bloodied and attack.bloodied) or (both_hands and attack.two_handed) or attack.damage
    if sheet.damage and damage:
        damage = (replace(damage[0], dice=sheet.damage), *damage[1:])
    tags = ("magic",) if attack.magical or attack.spell else ()
    to_hit = (Term(attack.bonus + sheet.attack_shift),)
    trained = stats.proficiency(rules, creature)
    return Strike(attack.name, to_hit, damage, (), trained, ranged or not attack.melee, tags, attack)
