"""Checks, rests, items and the game clock: the commands that may concern a whole party."""

from msgspec.structs import replace

from gritbot.bot.play import durations, naming, stepping
from gritbot.bot.play.stepping import Outcome
from gritbot.bot.play.visit import Visit
from gritbot.bot.store.kinds import CLOCKS
from gritbot.engine import games
from gritbot.engine.core import commands as c
from gritbot.engine.core.creature import Creature
from gritbot.engine.core.events import Note
from gritbot.engine.core.sheets import roll_names
from gritbot.engine.dice import Names
from gritbot.engine.names import fold
from gritbot.engine.refusal import Refusal

DAY, HOUR = durations.DAY, durations.HOUR
DAWN = 6 * HOUR
_GAME_UNITS = durations.UNITS | {
    "round": 6,
    "turn": 600,
    "watch": 4 * HOUR,
    "season": 90 * DAY,
    "year": 360 * DAY,
}


def names_for_rolls(visit: Visit, name: str | None, typed: str) -> tuple[str, Names]:
    creature = naming.character(visit, name) if name else visit.in_use()
    if not creature:
        return "", {}
    fight = visit.fight
    if fight and creature.id in fight.seats and fight.seats[creature.id].hidden:
        raise Refusal(f"{creature.name} is hidden, and a roll would name it.", "/check what:… who:…")
    names, word = roll_names(games.load(creature.game), creature), fold(typed[:100])
    if isinstance(names.get(word), int):
        raise Refusal(f'"{word}" alone rolls no dice.', f"/check what:{word}", f"/roll 1d20+{word}")
    return creature.name, names


def _whose(visit: Visit, typed: str | None) -> list[Creature]:
    """The character in use, or those named, if the caller may act for them all."""
    if not typed:
        return [naming.character(visit, None)]
    pool = list({fold(each.name): each for each in (*visit.own(), *visit.present())}.values())
    creatures = visit.creatures(naming.several(visit, typed, pool))
    for creature in creatures:
        if not visit.controls(creature):
            raise Refusal(f"{creature.name} is not yours. Only a GM can do that for others.")
        if creature.game != creatures[0].game:
            raise Refusal(f"{creature.name} and {creatures[0].name} belong to different games.")
    return creatures


def check(visit: Visit, who: str | None, command: c.Check) -> Outcome:
    creatures = _whose(visit, who)
    return stepping.perform_for(visit, replace(command, who=tuple(each.id for each in creatures)), *creatures)


def rest(visit: Visit, kind: str, party: bool, spend: str | None, name: str | None) -> Outcome:
    if party:
        visit.need_gm()
    creatures = [*visit.party_characters(), *visit.hirelings()] if party else [naming.character(visit, name)]
    if not creatures:
        raise Refusal("Nobody has joined a party here.", "/party join")
    command = c.Rest(who=tuple(each.id for each in creatures), kind=kind, spend=spend or "")
    return stepping.perform_for(visit, command, *creatures)


def add_item(visit: Visit, name: str | None, to: str | None, command: c.AddItem) -> Outcome:
    creatures = _whose(visit, to) if to else [naming.character(visit, name)]
    receivers = [each for each in creatures if not each.monster] or creatures
    everyone = tuple(each.id for each in receivers)
    return stepping.perform_for(visit, replace(command, who=everyone[0], to=everyone), *receivers)


def give(visit: Visit, name: str | None, item: str, count: int | None, to: str) -> Outcome:
    giver = naming.character(visit, name)
    named = visit.creatures(naming.several(visit, to, naming.neighbours(visit, giver, strangers=True)))
    # A monster's pack vanishes with the fight, and with it whatever it was given.
    receivers = [each for each in named if not each.monster]
    if not receivers:
        raise Refusal("Only a player's character can be given things.", f"/item remove item:{item}")
    command = c.Give(who=giver.id, item=item, count=count, to=tuple(each.id for each in receivers))
    return stepping.perform_for(visit, command, giver, *receivers)


def pass_time(visit: Visit, typed: str | None) -> Outcome:
    """The clock starts at 08:00 on day 1. Dawn reaches the party and the characters in use here."""
    then = visit.records.get(CLOCKS, visit.channel) or 8 * HOUR
    outcome = stepping.look(visit, visit.game_here())
    if not typed:
        outcome.events.append(Note(0, False, f"It is {_clock(then)}."))
        return outcome
    if visit.party:
        visit.need_gm()
    if visit.fight and visit.fight.round:
        raise Refusal("A fight keeps its own time, in rounds.", "/fight end")
    seconds = DAY - (then - DAWN) % DAY if fold(typed) == "dawn" else durations.seconds_in(typed, _GAME_UNITS)
    if not seconds or seconds > 3600 * DAY:
        examples = (f"/time pass:{span}" for span in ("3 turns", "1 watch", "2 days", "dawn"))
        raise Refusal(
            "Give up to ten years, in rounds, turns, watches, hours, days, weeks, months or seasons.",
            *examples,
        )
    now = then + seconds
    visit.records.put(CLOCKS, visit.channel, now)
    dawned = (now - DAWN) // DAY > (then - DAWN) // DAY
    outcome.events.append(Note(0, False, f"{'Dawn' if dawned else 'Time'} passes. It is {_clock(now)}."))
    stepping.record(visit, outcome.events)
    here = {each.id: each for each in (*visit.party_characters(), *naming.used_here(visit))}
    for who in here if dawned else ():
        if here[who].fight in (0, visit.channel):
            outcome.events += stepping.perform_for(visit, c.Dawn(who=(who,)), visit.creature(who)).events
    return outcome


def _clock(seconds: int) -> str:
    day, rest_of_day = divmod(seconds, DAY)
    time = f"{rest_of_day // HOUR:02}:{rest_of_day % HOUR // 60:02}" + f":{seconds % 60:02}" * bool(
        seconds % 60
    )
    return f"day {day + 1}, {time}"
