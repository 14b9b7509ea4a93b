"""One attack roll, and all that follows from it."""

from collections.abc import Collection

from engine.fight import effects
from engine.games.common import d20
from engine.games.common.fifth import checks, conditions, damage_rolls, riders, scores
from engine.games.common.fifth.rules import Condition, Rules, Strike
from engine.harm import causes
from engine.model.commands import Attack
from engine.model.creature import HARM, Entry
from engine.scene import Scene, total_of


def resolve(rules: Rules, scene: Scene, move: Attack, strike: Strike) -> None:
    who, target = move.who, move.target
    attacker, defender = scene[who], scene[target]
    against = conditions.borne(rules, scene, target)
    handicap = rules.handicap(scene, who, move.how, strike.trained, strike)
    edges = [(move.edge, ""), handicap.edge, *_edges(rules, scene, who, target, strike, against)]
    terms = d20.roll_d20(scene, who, edges, (*strike.to_hit, *handicap.terms), move.bonus)
    armour = scores.armour_class(rules, defender) + checks.cover(move.how)
    helpless = () if strike.ranged else against.values()
    hit, critical = _judge(terms[0].value, total_of(terms) >= armour, helpless)
    if handicap.fails:
        hit = critical = False
    if not scene.quiet:
        miss = f"miss ({handicap.fails})" if handicap.fails else "miss"
        outcome = "critical hit" if critical else "hit" if hit else miss
        label = f"{attacker.mention} attacks {defender.mention}" + (
            f" ({strike.name})" if strike.name != "Attack" else ""
        )
        scene.rolled(who, label, terms, outcome, f"AC {armour}", target)
    if attacker.effects:
        _give_away(rules, scene, who)
    if not strike.ranged:
        scene.engage(who, target)
    if hit:
        _land(rules, scene, who, target, strike, critical)


def _judge(natural: int, meets: bool, helpless: Collection[Condition]) -> tuple[bool, bool]:
    hit = natural == 20 or (meets and natural != 1) or any(row.melee_cannot_miss for row in helpless)
    return hit, hit and (natural == 20 or any(row.melee_is_critical for row in helpless))


def _edges(
    rules: Rules, scene: Scene, who: int, target: int, strike: Strike, against: dict[str, Condition]
) -> list[d20.Edge]:
    attacker, defender = scene[who], scene[target]
    edges = [(_pack_tactics(rules, scene, who, target), "Pack Tactics"), checks.armour_edge(rules, attacker)]
    for name, row in against.items():
        why = f"target {name}"
        edges.append((row.ranged_against if strike.ranged else row.melee_against, why))
        if row.source_melee_against and not strike.ranged and conditions.source_of(defender, name) == who:
            edges.append((row.source_melee_against, why))
    if attacker.effects:
        edges += [(row.attacks, name) for name, row in conditions.hampering(rules, scene, who).items()]
        helped = rules.help_aids_attacks and attacker.effect(conditions.HELPED) is not None
        edges += [(conditions.hidden_from(attacker, target), conditions.HIDING), (helped, conditions.HELPED)]
    if defender.effects:
        dodging = conditions.dodges(rules, scene, target) and conditions.sees(rules, scene, target, who)
        edges += [(-conditions.hidden_from(defender, who), "target hiding"), (-dodging, "target dodging")]
    return edges


def _pack_tactics(rules: Rules, scene: Scene, who: int, target: int) -> int:
    """Advantage while an ally who can act is in melee with the target."""
    block = scores.block_of(rules, scene[who])
    if not block or not block.pack_tactics:
        return 0
    side = scene.seats[who].side
    allies = (other for other in scene.engaged(target) if other != who and scene.seats[other].side == side)
    return any(not conditions.first_with(rules, scene[ally], "no_actions") for ally in allies)


def _give_away(rules: Rules, scene: Scene, who: int) -> None:
    if rules.help_aids_attacks:
        effects.remove(scene, who, conditions.HELPED)
    if scene[who].effect(conditions.HIDING):
        effects.remove(scene, who, conditions.HIDING)
        scene.note(who, f"{scene[who].mention} is no longer hidden.")


def _land(rules: Rules, scene: Scene, who: int, target: int, strike: Strike, critical: bool) -> None:
    """A bite and its poison are one blow, so the save comes before the harm is told."""
    parts = damage_rolls.roll(scene, who, strike.damage, strike.added, critical=critical)
    printed = strike.printed
    affected = printed is not None and riders.affects(rules, scene, printed, target)
    save = printed.save if printed and affected else None
    saved = save is None or riders.saves(rules, scene, who, target, save, strike.name)
    if save and (save.half or not saved):
        rolled = damage_rolls.roll(scene, who, save.damage, halved=saved)
        for kind, amount in riders.after_save(rolled, save, saved=saved).items():
            parts[kind] = parts.get(kind, 0) + amount
    blow = Entry(HARM, 0, scene[who].mention, who, attack=True, melee=not strike.ranged)
    if parts:
        blow = damage_rolls.deal(scene, target, blow, parts, strike.tags)
    if printed and affected:
        with causes.causing_effects(scene, target, blow):
            if printed.conditions and not scene.down(who):
                riders.inflict(rules, scene, who, target, printed)
            if save and not saved:
                riders.inflict(rules, scene, who, target, save)
        if scene.game.harm.health(scene[target]) <= 0 or riders.ONLY_AT_ZERO not in printed.text:
            riders.show_prose(scene, who, printed, saved=saved)
