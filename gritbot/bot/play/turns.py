"""A player's side of a fight: moves by command or button, queued moves and open choices."""

from dataclasses import dataclass

from msgspec.structs import replace

from gritbot.bot.play import naming, stepping
from gritbot.bot.play.service import welcome_back
from gritbot.bot.play.stepping import Outcome
from gritbot.bot.play.visit import Visit
from gritbot.bot.store.kinds import Draft
from gritbot.engine.core import commands as c
from gritbot.engine.core.creature import Creature
from gritbot.engine.core.state import Fight
from gritbot.engine.refusal import OutOfTurn, Refusal


@dataclass(frozen=True)
class NotYet:
    """A move out of turn, which a button can queue."""

    reason: str
    draft: int


def _move(
    visit: Visit, move: c.Attack | c.Act | c.Cast, queue: bool, *creatures: Creature
) -> Outcome | NotYet:
    try:
        return stepping.perform_for(visit, move, *creatures)
    except OutOfTurn as refusal:
        if queue:
            return stepping.perform_for(visit, c.Queue(who=move.who, move=move), creatures[0])
        welcome_back(visit)
        draft = Draft(visit.new_id(), visit.need_fight().id, move)
        visit.change_profile(draft=draft)
        return NotYet(refusal.reason, draft.id)


def _seated(visit: Visit, name: str | None) -> Creature:
    creature = naming.mover(visit, name)
    if creature.id not in visit.need_fight().seats:
        raise Refusal(f"{creature.name} is not in this fight.", "/fight join")
    return creature


def attack(
    visit: Visit, name: str | None, target: str | None, move: c.Attack, queue: bool
) -> Outcome | NotYet:
    creature = _seated(visit, name)
    foe = naming.target(visit, target).id if target else 0
    return _move(visit, replace(move, who=creature.id, target=foe), queue, creature)


def act(visit: Visit, name: str | None, target: str | None, move: c.Act, queue: bool) -> Outcome | NotYet:
    creature = _seated(visit, name)
    return _move(
        visit, replace(move, who=creature.id, targets=naming.targets(visit, target)), queue, creature
    )


def cast(visit: Visit, name: str | None, target: str | None, move: c.Cast, queue: bool) -> Outcome | NotYet:
    fight = visit.fight
    seated = fight and any(seat.controller == visit.member for seat in fight.seats.values())
    creature = (
        naming.mover(visit, name)
        if fight and (seated or not visit.in_use())
        else naming.character(visit, name)
    )
    if creature.fight and creature.fight != visit.channel:
        raise Refusal(f"{creature.name} is in a fight in another channel.", "/turns")
    others = []
    if target:
        others = (
            visit.creatures(naming.targets(visit, target))
            if creature.fight
            else naming.companions(visit, creature, target)
        )
    for other in others:
        if other.fight != creature.fight:
            raise Refusal(f"{other.name} is in a fight, and {creature.name} is not.", "/fight join")
    return _move(
        visit, replace(move, who=creature.id, targets=tuple(o.id for o in others)), queue, creature, *others
    )


def done(visit: Visit, name: str | None, say: str) -> Outcome:
    return stepping.perform_in_fight(visit, c.Done(who=_seated(visit, name).id, say=say))


def queue_draft(visit: Visit, draft_id: int) -> Outcome:
    draft, fight = visit.profile().draft, visit.fight
    if not draft or draft.id != draft_id or not fight or fight.id != draft.fight:
        raise Refusal("That move can no longer be queued. Give it again.", "/fight attack queue:true")
    _require_control(visit, draft.move.who)
    visit.change_profile(draft=None)
    return stepping.perform_in_fight(visit, c.Queue(who=draft.move.who, move=draft.move))


def withdraw(visit: Visit, name: str | None = None, who: int = 0) -> Outcome:
    fight = visit.need_fight()
    mine = (each for each, seat in fight.seats.items() if seat.queued and seat.controller == visit.member)
    who = who or (0 if name else next(mine, 0)) or _seated(visit, name).id
    _require_control(visit, who)
    return stepping.perform_in_fight(visit, c.Queue(who=who, move=None))


def _require_control(visit: Visit, who: int) -> Creature:
    creature = visit.creature(who)
    if not visit.controls(creature):
        whose = "the GM's" if creature.monster else f"{creature.name}'s"
        raise Refusal(f"That button is not yours: it is {whose}.")
    return creature


def fresh_turn(visit: Visit, stamp: int, movers: tuple[int, ...] | None = None) -> Fight:
    """Refuse a button from an earlier turn, or one that its movers have used or outrun."""
    fight = visit.fight
    if not fight or stamp < fight.id:
        raise Refusal("That fight is over.")
    moved = any(fight.seats[who].stamp > stamp for who in movers or () if who in fight.seats)
    if not fight.turn <= stamp <= fight.stamp or moved:
        raise Refusal(
            "That button is from an earlier turn, or has been used. Use the newest message.", "/fight status"
        )
    return fight


def presser(visit: Visit, stamp: int) -> int:
    """A turn's buttons act for whichever of the presser's creatures is up."""
    fight = fresh_turn(visit, stamp)
    seats = fight.seats
    theirs = tuple(who for who in fight.slot if who in seats and seats[who].controller == visit.member)
    if visit.is_gm:
        monsters = tuple(who for who in fight.slot if who in seats and not seats[who].controller)
        theirs = (*theirs, *monsters) or fight.slot
    fresh_turn(visit, stamp, theirs)
    if up := [who for who in theirs if who in fight.up]:
        return up[0]
    names = ", ".join(each.name for each in visit.combatants() if each.id in fight.up) or "the GM"
    raise Refusal(f"It is not your turn. Waiting for {names}.", "/fight attack queue:true")


def press(visit: Visit, stamp: int, command: c.Attack | c.Act | c.Do | c.Done) -> Outcome:
    """A command whose `who` is 0 is for the presser's own creature."""
    if command.who:
        fresh_turn(visit, stamp, (command.who,))
        _require_control(visit, command.who)
    seen = {each.id for each in visit.combatants()}
    aimed_at = {getattr(command, "target", 0), *getattr(command, "targets", ())} - {0}
    who = command.who or presser(visit, stamp)
    if aimed_at - seen:
        raise Refusal("That target is no longer in the fight.", "/fight status")
    return stepping.perform_in_fight(visit, replace(command, who=who))


def play_monsters(visit: Visit, stamp: int | None = None) -> Outcome:
    fight = visit.need_fight() if stamp is None else fresh_turn(visit, stamp)
    visit.need_gm()
    if stamp is not None:
        fresh_turn(visit, stamp, tuple(who for who, seat in fight.seats.items() if not seat.controller))
    return stepping.perform_in_fight(visit, c.PlayMonsters())


def take(visit: Visit, who: int, offer: int) -> Outcome:
    creature = _require_control(visit, who)
    # A spell that is finished by this choice may have several targets.
    near = [] if creature.fight else [each for each in naming.neighbours(visit, creature) if not each.fight]
    return stepping.perform_for(visit, c.Take(who=who, offer=offer), creature, *near)
