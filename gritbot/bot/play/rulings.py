"""The GM's tools. Harm, healing and effects also reach the party between fights."""

import re

from msgspec.structs import replace

from gritbot.bot.play import naming, stepping
from gritbot.bot.play.fights import as_gm
from gritbot.bot.play.stepping import Outcome
from gritbot.bot.play.visit import Visit
from gritbot.engine.core import commands as c
from gritbot.engine.names import fold
from gritbot.engine.refusal import Refusal

_UNTIL = re.compile(
    r"(?:until )?(?:the )?(?:(start|end|beginning)\b(?: of)? ?)?(.*?)(?:'s|')? ?(?:next)? ?(?:turn)?"
)


def on_targets(
    visit: Visit, typed: str | None, command: c.Remove | c.Skip | c.Harm | c.Heal | c.Afflict
) -> Outcome:
    visit.need_fight_as_gm()
    return as_gm(visit, replace(command, targets=naming.targets(visit, typed)))


def on_creatures(visit: Visit, typed: str, command: c.Harm | c.Heal | c.Afflict) -> Outcome:
    at_rest = [each for each in visit.present() if not each.fight]
    if visit.fight or not at_rest:
        return on_targets(visit, typed, command)
    visit.need_gm()
    targets = naming.several(visit, typed, at_rest)
    return stepping.perform_for(visit, replace(command, targets=targets), *visit.creatures(targets))


def effect(visit: Visit, typed: str, until: str | None, source: str | None, command: c.Afflict) -> Outcome:
    visit.need_gm()
    if until and fold(until) in ("removed", "cured", "forever"):
        command = replace(command, until="removed")
    elif until and fold(until) not in ("end of fight", "end of the fight"):
        command = _until_a_turn(visit, until, command)
    return on_creatures(
        visit, typed, replace(command, source=naming.target(visit, source).id if source else 0)
    )


def _until_a_turn(visit: Visit, until: str, command: c.Afflict) -> c.Afflict:
    found = _UNTIL.fullmatch(fold(until[:200]))
    assert found is not None  # every part of it is optional
    edge, whose = found.groups()
    try:
        anchor = (
            0
            if whose in ("", "its", "her", "his", "their", "own", "my", "target")
            else naming.target(visit, whose).id
        )
    except Refusal as refusal:
        raise Refusal(refusal.reason, "until:end of next turn", "until:removed") from None
    return replace(command, until="end" if edge == "end" else "start", anchor=anchor)


def edit(visit: Visit, typed: str, before: str | None, command: c.Edit, controller_name: str) -> Outcome:
    visit.need_fight_as_gm()
    if command.controller:
        visit.change_profile(command.controller, name=controller_name)
        if command.controller in visit.need_party().gms:
            command = replace(command, controller=0)
    other = naming.target(visit, before).id if before else 0
    return as_gm(visit, replace(command, who=naming.target(visit, typed).id, before=other))


def void(visit: Visit, typed: str, entry: str | None) -> Outcome:
    visit.need_gm()
    creature = naming.character(visit, typed)
    number = re.match(r"#?([0-9]{1,12})\b", entry or "0")
    if not number:
        raise Refusal(
            "Pick the entry from the list that appears as you type, or leave it out for the latest."
        )
    return stepping.perform_for(visit, c.Void(who=creature.id, entry=int(number[1])), creature)
