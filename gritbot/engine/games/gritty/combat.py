"""Initiative, and the parts of a fight that only this game has."""

from collections.abc import Sequence

from gritbot.engine.core.commands import Act
from gritbot.engine.core.creature import Entry
from gritbot.engine.core.game import Action
from gritbot.engine.games.fifth import checks, initiative, reactions, stats, upkeep
from gritbot.engine.games.fifth.rules import Test
from gritbot.engine.games.gritty import dying
from gritbot.engine.games.gritty.rules import PAINED_FRENZY, RULES
from gritbot.engine.games.gritty.state import Play, Sheet, Track

_FRENZY_BELOW = 5
_AHEAD = -1000


def order(scene: Play, first: Sequence[int]) -> None:
    """A place is minus the initiative, plus a fraction that settles ties."""
    totals = {who: initiative.roll(RULES, scene, who, "dex") for who in scene.seats}
    others = {who: total for who, total in totals.items() if who not in first}
    for rank, who in enumerate([*first, *initiative.ranked(scene, others)]):
        place = (_AHEAD if who in first else -totals[who]) + rank / 1000
        scene.change_seat(who, initiative=totals[who], place=place)


def seat_late(scene: Play, who: int) -> None:
    """A latecomer loses a tie, so that nobody else's place changes."""
    total = initiative.roll(RULES, scene, who, "dex")
    tied = [seat.place for seat in scene.seats.values() if seat.initiative == total]
    scene.change_seat(who, initiative=total, place=max([-total, *tied]) + 0.0005)


def after_harm(scene: Play, who: int, blow: Entry) -> None:
    upkeep.after_harm(RULES, scene, who, blow)
    if not blow.melee or scene[who].track.hp >= _FRENZY_BELOW:
        return
    block = stats.block_of(RULES, scene[who])
    frenzied = block and any(trait.name == PAINED_FRENZY for trait in block.traits)
    if frenzied and reactions.can_strike(RULES, scene, who, blow.attacker):
        reactions.strike_back(RULES, scene, who, blow.attacker, "strikes back in a Pained Frenzy")


def urgent(scene: Play, who: int) -> Act | None:
    """With no foe left standing, tend the dying."""
    if not scene.engaged(who) and not scene.foes(who):
        for ally in scene.allies(who):
            if dying.is_dying(scene, who, ally) and not scene[who].sheet.block:
                return Act(who=who, action=dying.HEAL_ACTION.name, targets=(ally,))
    return upkeep.urgent(RULES, scene, who)


def _recall_lore(scene: Play, act: Act) -> None:
    checks.roll(RULES, scene, act.who, Test("int"), dc=act.dc, asked=act, purpose="to recall lore")


RECALL_LORE: Action[Sheet, Track] = Action("recall lore", _recall_lore)
