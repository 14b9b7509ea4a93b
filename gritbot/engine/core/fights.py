"""A fight from start to recap, and the GM's effects."""

from msgspec.structs import replace

from gritbot.engine.core import effects, order, roster, turns
from gritbot.engine.core.commands import Afflict, Begin, Configure, End, Pause, Resume, Start
from gritbot.engine.core.creature import Effect, Ending
from gritbot.engine.core.game import DEAD
from gritbot.engine.core.scene import Scene
from gritbot.engine.core.state import BY_GM, PARTY, Fight, Seat
from gritbot.engine.dice import parse_one
from gritbot.engine.names import find, fold, listing, tidy
from gritbot.engine.refusal import Refusal


def start(scene: Scene, command: Start) -> None:
    if scene.current:
        raise Refusal("There is already a fight here.", "/fight status", "/fight end")
    scene.current = Fight(scene.new_id(), scene.game.id, command.channel, command.settings, command.party)
    scene.note(0, f"A fight opens: {scene.game.title}.")
    for who in command.who:
        creature = scene[who]
        if creature.fight:
            scene.note(who, f"{creature.name} is in another fight.")
        elif scene.game.vital(creature) != DEAD and not find(creature.name, (scene[w] for w in scene.seats)):
            roster.seat(scene, who, Seat(PARTY, creature.owner))


def configure(scene: Scene, command: Configure) -> None:
    old, new = scene.fight.settings.order, command.settings.order
    if scene.round and old == "sides" != new and scene.game.order:
        raise Refusal("A fight that runs by sides has no other order to go back to.")
    scene.change_fight(settings=command.settings)
    if scene.round and new == "sides" != old and scene.game.order:
        # The present slot's side leads, and nobody acts twice in this round.
        order.by_sides(scene, scene.fight.waiting[:1])
        scene.change_fight(cursor=0.0, stirred=(scene.round, 0.0), left={})
        for who in scene.seats:
            order.join_slot(scene, who)


def begin(scene: Scene, command: Begin) -> None:
    if scene.fight.round:
        raise Refusal("The fight has already begun.", "/fight status")
    if not scene.seats:
        raise Refusal("Nobody is in the fight yet.", "/fight join", "/fight add monster:…")
    if command.order:
        scene.change_fight(settings=replace(scene.fight.settings, order=command.order))
    for who in command.surprised:
        scene.change_seat(who, surprised=True)
    order.arrange(scene, command.first)
    turns.begin_round(scene)


def pause(scene: Scene, _: Pause) -> None:
    if scene.fight.paused == BY_GM:
        raise Refusal("The fight is already paused.", "/fight resume")
    scene.change_fight(paused=BY_GM)
    scene.note(0, "The GM pauses the fight. No deadline runs.")


def resume(scene: Scene, _: Resume) -> None:
    if not scene.fight.paused:
        raise Refusal("The fight is not paused.")
    scene.change_fight(paused="", missed=(), turn=scene.new_id())
    scene.note(0, "The fight goes on.")


def end(scene: Scene, _: End) -> None:
    rounds = scene.fight.round
    for who in list(scene.seats):
        roster.stand_down(scene, who)
    scene.note(
        0,
        f"The fight ends after {rounds} round{'s' * (rounds != 1)}."
        if rounds
        else "The fight is called off.",
    )
    for who in dict.fromkeys([*scene.seats, *scene.tallies]) if rounds else ():
        if not scene.hidden(who):
            scene.note(who, _recap(scene, who))
    for who in list(scene.seats):
        roster.unseat(scene, who)
    scene.current = None


def _recap(scene: Scene, who: int) -> str:
    tally = scene.tallies.get(who) or scene.tally(who)
    parts = [f"dealt {tally.dealt}", f"took {tally.taken}"]
    spent = listing((f"{resource} ×{amount}" for resource, amount in tally.spent.items()), "and")
    parts += [f"spent {spent}"] * bool(spent)
    parts += ["fell"] * tally.fell
    if who not in scene.seats:
        return f"{tally.name}: {', '.join(parts)}, left"
    return f"{scene[who].name}: {', '.join(parts)} · {scene.public_status(who)}"


def afflict(scene: Scene, command: Afflict) -> None:
    name = tidy(command.name, "name of an effect")
    condition = next((known for known in scene.game.conditions if fold(known) == fold(name)), None)
    if command.bonus:
        parse_one(command.bonus)
    if command.rounds is not None and not 1 <= command.rounds <= 1000:
        raise Refusal("An effect lasts from 1 to 1,000 rounds.")
    for who in command.targets:
        creature, present, told = scene[who], find(name, scene[who].effects), len(scene.events)
        if command.remove:
            if not present:
                has = listing((effect.name for effect in creature.effects), "and") or "none"
                raise Refusal(f'{creature.name} has no effect "{name}" (it has {has}).')
            effects.remove(scene, who, present.name)
            scene.note(who, f"{creature.name}: {present.name} ends.")
        elif condition and not scene.game.afflict(scene, who, condition):
            if len(scene.events) == told:
                scene.note(who, f"{creature.name} is not affected.")
        else:
            ends, called = _ending(scene, who, command), condition or (present.name if present else name)
            effects.add(scene, who, Effect(called, command.source, ends, command.edge, command.bonus))
            scene.note(who, f"{creature.name}: {describe_effect(scene, scene[who].effects[-1])}.")


def _ending(scene: Scene, who: int, command: Afflict) -> Ending | None:
    if not command.until:
        return effects.after_rounds(scene, command.rounds) if command.rounds else None
    ends = effects.next_turn(scene, command.anchor or who, at_start=command.until == "start")
    return ends and replace(ends, round=ends.round + (command.rounds or 1) - 1)


def describe_effect(scene: Scene, effect: Effect) -> str:
    details = [effect.note, ("", "advantage", "disadvantage")[effect.edge]]
    details.append(effect.bonus if effect.bonus[:1] in "+-−" else f"+{effect.bonus}")
    if (ends := effect.ends) and not effects.is_stance(effect):
        known = ends.anchor in scene.seats and not scene.hidden(ends.anchor)
        turn = (
            f"{scene[ends.anchor].name}'s turn {'starts' if ends.at_start else 'ends'} in " if known else ""
        )
        details.append(f"until {turn}round {ends.round}")
    shown = ", ".join(filter(None, details))
    return f"{effect.name} ({shown})" if shown else effect.name
