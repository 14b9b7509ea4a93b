"""Buttons and menus. Each carries all that it needs in its id, so it works after any restart."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from gritbot.bot.cogs.answering import CONFIRM_WITHIN, Interaction, play, respond
from gritbot.bot.cogs.privacy import erase_for_good
from gritbot.bot.play import absence, characters, deleting, fights, turns
from gritbot.bot.play.visit import Visit
from gritbot.bot.views.absence import absence_reply
from gritbot.bot.views.fights import choices_reply, queued_reply, step_reply, withdrawn_reply
from gritbot.bot.views.guide import PAGES, help_reply
from gritbot.bot.views.reply import PREFIX, Reply, plain
from gritbot.bot.views.sheets import sheet_reply
from gritbot.bot.views.text import sentence
from gritbot.engine.core import commands as c
from gritbot.engine.refusal import Refusal


async def on_control(i: Interaction) -> None:
    data: Any = i.data
    prefix, _, words = data["custom_id"].partition(":")
    chosen = next(iter(data.get("values", ())), "")
    verb, *parts = (chosen if words.startswith("menu:") else words).split(":")
    if prefix == PREFIX:
        await _route(i, verb, parts, chosen)


def _route(i: Interaction, verb: str, parts: list[str], chosen: str) -> Awaitable[None]:
    # Numbers come first in an id, and any name last.
    n = [int(part) for part in parts if part.isascii() and part.isdigit()] + [0, 0, 0]

    def step(
        label: str, use_case: Callable[[Visit], Any], view: Callable[[Any], Reply] = step_reply
    ) -> Awaitable[None]:
        return play(i, use_case, view, label=label)

    def in_this_fight(label: str, use_case: Callable[[Visit], Any]) -> Awaitable[None]:
        return step(label, lambda visit: fights.this_fight(visit, n[0]) and use_case(visit))

    def redrawn(page: str = "") -> Callable[[characters.Sheet], Reply]:
        return lambda sheet: replace(sheet_reply(sheet, page=page), replaces=True)

    name, targets = ":".join(parts[3:]), tuple(filter(None, n[2:3]))
    match verb:
        case "attack":
            return step("Attack", lambda visit: turns.press(visit, n[0], c.Attack(who=n[1], target=n[2])))
        case "act":
            return step(
                sentence(name),
                lambda v: turns.press(v, n[0], c.Act(who=n[1], action=name, targets=targets)),
            )
        case "do":
            return step(sentence(name), lambda visit: turns.press(visit, n[0], c.Do(who=n[1], ability=name)))
        case "done":
            return step("Done", lambda visit: turns.press(visit, n[0], c.Done(who=n[1])))
        case "monsters":
            return step("Play monsters", lambda visit: turns.play_monsters(visit, n[0]))
        case "take":
            return step("a choice after the roll", lambda visit: turns.take(visit, n[0], n[1]))
        case "choices":
            return step("", fights.gm_status, choices_reply)
        case "queue":
            return step("Queue", lambda visit: turns.queue_draft(visit, n[0]), queued_reply)
        case "withdraw":
            return step("Withdraw", lambda visit: turns.withdraw(visit, who=n[0]), withdrawn_reply)
        case "join":
            return in_this_fight("Join", lambda visit: fights.join(visit, None))
        case "begin":
            return in_this_fight("Begin", lambda visit: fights.begin(visit, None, None, parts[1]))
        case "resume":
            return in_this_fight("Resume", fights.resume)
        case "end":
            return in_this_fight(
                "End fight", lambda visit: turns.fresh_turn(visit, n[1]) and fights.end(visit)
            )
        case "back":
            return step("I'm back", absence.come_back, absence_reply)
        case "choose":
            key = ":".join(parts[1:])
            return step(
                "A creation choice", lambda visit: characters.choose(visit, n[0], key, chosen), redrawn(key)
            )
        case "page":
            return step("", lambda visit: characters.sheet_by_id(visit, n[0]), redrawn(chosen))
        case "ready":
            return step("Ready", lambda visit: characters.ready(visit, n[0]), redrawn())
        case "delete":
            return step("/char delete", lambda visit: _delete(visit, n[0], n[1]), _in_place_of_the_question)
        case "erase":
            return erase_for_good(i, n[0], n[1])

    async def make_reply() -> Reply:
        if verb == "help" and chosen in PAGES:
            return help_reply(chosen, replaces=True)
        raise Refusal("That control is from another version of the bot.", "/fight status")

    return respond(i, make_reply)


def _delete(visit: Visit, who: int, asked_at: int) -> str:
    if visit.caller.now - asked_at > CONFIRM_WITHIN:
        raise Refusal("That button has lapsed, and nothing was deleted.", "/char delete name:…")
    return deleting.delete(visit, who)


def _in_place_of_the_question(text: str) -> Reply:
    return replace(plain(text, private=True), replaces=True)
