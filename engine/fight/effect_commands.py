"""The GM's effects and conditions."""

from msgspec.structs import replace

from engine.dice import parse_one
from engine.fight import effects
from engine.model.commands import Afflict
from engine.model.creature import Effect, Ending
from engine.names import find, fold, listing, matches, tidy
from engine.refusal import Refusal
from engine.scene import Scene


def afflict(scene: Scene, command: Afflict) -> None:
    name = tidy(command.name, "name of an effect")
    condition = _condition_named(scene, name, command)
    name = condition or name
    if (command.rounds or command.until in ("start", "end")) and not scene.current:
        raise Refusal("Rounds and turns are counted only in a fight. Leave out the duration.")
    if command.bonus:
        parse_one(command.bonus)
    if command.rounds is not None and not 1 <= command.rounds <= 1000:
        raise Refusal("An effect lasts from 1 to 1,000 rounds.")
    for who in command.targets:
        creature, present, told = scene[who], find(name, scene[who].effects), len(scene.events)
        if command.remove:
            if not present:
                has = listing((effect.name for effect in creature.effects), "and") or "none"
                raise Refusal(f'{creature.mention} has no effect "{name}" (it has {has}).')
            effects.remove(scene, who, present.name)
            scene.note(who, f"{creature.mention}: {present.name} ends.")
        elif condition and not scene.game.turns.afflict(scene, who, condition):
            if len(scene.events) == told:
                scene.note(who, f"{creature.mention} is not affected.")
        else:
            ends, called = _ending(scene, who, command), condition or (present.name if present else name)
            lasting = not ends and (
                command.until == "removed" or not scene.current or called in scene.game.turns.lasting
            )
            effects.add(
                scene, who, Effect(called, command.source, ends, command.edge, command.bonus, lasting=lasting)
            )
            scene.note(who, f"{creature.mention}: {describe_effect(scene, scene[who].effects[-1])}.")


def _condition_named(scene: Scene, name: str, command: Afflict) -> str:
    """A bare "poison" means poisoned, unless the GM gives it numbers of its own."""
    found = matches(name, scene.game.turns.conditions, str)
    own = (
        len(name) < 4
        or command.edge
        or command.bonus
        or any(find(name, scene[w].effects) for w in command.targets)
    )
    return found[0] if len(found) == 1 and (fold(found[0]) == fold(name) or not own) else ""


def _ending(scene: Scene, who: int, command: Afflict) -> Ending | None:
    if command.until in ("", "removed"):
        return effects.after_rounds(scene, command.rounds) if command.rounds else None
    ends = effects.next_turn(scene, command.anchor or who, at_start=command.until == "start")
    return ends and replace(ends, round=ends.round + (command.rounds or 1) - 1)


def describe_effect(scene: Scene, effect: Effect) -> str:
    details = [effect.note, ("", "advantage", "disadvantage")[effect.edge]]
    details.append(effect.bonus if effect.bonus[:1] in "+-−" else f"+{effect.bonus}")
    if (ends := effect.ends) and not effect.stance:
        known = ends.anchor in scene.seats and not scene.hidden(ends.anchor)
        turn = (
            f"{scene[ends.anchor].mention}'s turn {'starts' if ends.at_start else 'ends'} in "
            if known
            else ""
        )
        details.append(f"until {turn}round {ends.round}")
    shown = ", ".join(filter(None, details))
    return f"{effect.name} ({shown})" if shown else effect.name
