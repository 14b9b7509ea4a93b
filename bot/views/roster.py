"""How everyone in a fight stands: in brief under a step, and in full on the tracker."""

from bot.play.run_command import Outcome
from bot.views.reply import MAX_CONTENT, fitting
from bot.views.text import bold, clip, escape
from engine.game import DEAD
from engine.model.fight import PARTY
from engine.queries import describe_effect, describe_move, in_order
from engine.scene import Scene

_STATUS_ROOM = 700


def _effects(scene: Scene, who: int) -> str:
    return "".join(f" · {escape(clip(effect.name, 30))}" for effect in scene[who].effects)


def brief_lines(scene: Scene) -> list[str]:
    """A line for each of the players' creatures, and one for the GM's, in small print."""
    lines, theirs, dead = [], [], 0
    for who in scene.seats:
        if not scene.private(who):
            lines.append(f"-# {escape(scene[who].name)}: {escape(scene.status(who))}{_effects(scene, who)}")
        elif scene.game.harm.vital(scene[who]) == DEAD:
            dead += 1
        else:
            theirs.append(who)
    briefs = (f"{escape(scene[w].name)}: {scene.public_status(w)}{_effects(scene, w)}" for w in theirs)
    shown, listed = fitting(lines, _STATUS_ROOM), fitting(briefs, _STATUS_ROOM // 2)
    unlisted = len(lines) + len(theirs) - len(shown) - len(listed)
    if unlisted:
        listed.append(f"{unlisted} more")
    if dead:
        listed.append(f"{dead} fallen")
    return [*shown, f"-# {' | '.join(listed)}"] if listed else shown


def roster_lines(scene: Scene, *, gm: bool = False, room: int = MAX_CONTENT) -> list[str]:
    """Everyone in order, as the tracker and `/fight status` show them."""
    fight, lines = scene.fight, []
    everyone = in_order(scene)
    for who in everyone:
        seat, creature = scene.seats[who], scene[who]
        notes = [scene.status(who) if gm else scene.public_status(who)]
        notes += [describe_effect(scene, effect) for effect in creature.effects]
        if seat.hidden:
            notes.append("hidden")
        if creature.monster and seat.side == PARTY:
            notes.append("ally")
        if seat.controller in (*fight.missed, *scene.away):
            notes.append("away")
        notes += (
            [f"queued: {describe_move(scene, seat.queued)}"]
            if seat.queued and (gm or seat.controller)
            else []
        )
        if engaged := [scene[other].name for other in seat.engaged[:3]]:
            notes.append(f"fighting {', '.join(engaged)}")
        place = "" if seat.initiative is None else f"`{seat.initiative:>2}` "
        lines.append(
            f"{'▶' if who in fight.up else '•'} {place}{bold(creature.name)} {escape(' · '.join(notes))}"
        )
        room -= len(lines[-1])
        if room < 0:
            break
    if len(lines) < len(everyone):
        lines.append(f"… and {len(everyone) - len(lines)} more")
    return lines


def tracker_text(outcome: Outcome) -> str:
    fight = outcome.scene.fight
    stage = f"Round {fight.round}" if fight.round else "gathering"
    heading = f"📌 **{escape(outcome.scene.game.title)}** · {stage}{' · paused' if fight.paused else ''}"
    lines = roster_lines(outcome.scene)
    shown = fitting(lines, MAX_CONTENT - 200)
    if len(shown) < len(lines):
        shown.append("… and more in `/fight status`")
    return "\n".join([heading, *shown])
