"""Buttons and menus. Each carries all that it needs in its id, so it works after any restart."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from bot.cogs.answering import CONFIRM_WITHIN, Interaction, play, respond
from bot.cogs.privacy import erase_for_good
from bot.play.characters import deleting, management
from bot.play.context import Context
from bot.play.fight import moves, setup
from bot.play.schedule import absence
from bot.views.absence import absence_reply
from bot.views.guide import PAGES, help_reply
from bot.views.reply import PREFIX, Reply, plain
from bot.views.sheets import sheet_reply
from bot.views.steps import choices_reply, queued_reply, step_reply, withdrawn_reply
from bot.views.text import sentence
from engine.model import commands as c
from engine.refusal import Refusal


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
        label: str, use_case: Callable[[Context], Any], view: Callable[[Any], Reply] = step_reply
    ) -> Awaitable[None]:
        return play(i, use_case, view, label=label)

    def in_this_fight(label: str, use_case: Callable[[Context], Any]) -> Awaitable[None]:
        return step(label, lambda context: setup.this_fight(context, n[0]) and use_case(context))

    def redrawn(page: str = "") -> Callable[[management.Sheet], Reply]:
        return lambda sheet: replace(sheet_reply(sheet, page=page), replaces=True)

    name, targets = ":".join(parts[3:]), tuple(filter(None, n[2:3]))
    match verb:
        case "attack":
            return step("Attack", lambda context: moves.press(context, n[0], c.Attack(who=n[1], target=n[2])))
        case "act":
            return step(
                sentence(name),
                lambda v: moves.press(v, n[0], c.Act(who=n[1], action=name, targets=targets)),
            )
        case "do":
            return step(
                sentence(name), lambda context: moves.press(context, n[0], c.Do(who=n[1], ability=name))
            )
        case "done":
            return step("Done", lambda context: moves.press(context, n[0], c.Done(who=n[1])))
        case "monsters":
            return step("Play monsters", lambda context: moves.play_monsters(context, n[0]))
        case "take":
            return step("a choice after the roll", lambda context: moves.take(context, n[0], n[1]))
        case "choices":
            return step("", setup.gm_status, choices_reply)
        case "queue":
            return step("Queue", lambda context: moves.queue_draft(context, n[0]), queued_reply)
        case "withdraw":
            return step("Withdraw", lambda context: moves.withdraw(context, who=n[0]), withdrawn_reply)
        case "join":
            return in_this_fight("Join", lambda context: setup.join(context, None))
        case "begin":
            return in_this_fight("Begin", lambda context: setup.begin(context, None, None, parts[1]))
        case "resume":
            return in_this_fight("Resume", setup.resume)
        case "end":
            return in_this_fight(
                "End fight", lambda context: moves.fresh_turn(context, n[1]) and setup.end(context)
            )
        case "back":
            return step("I'm back", absence.come_back, absence_reply)
        case "choose":
            key = ":".join(parts[1:])
            return step(
                "A creation choice",
                lambda context: management.choose(context, n[0], key, chosen),
                redrawn(key),
            )
        case "page":
            return step("", lambda context: management.sheet_by_id(context, n[0]), redrawn(chosen))
        case "ready":
            return step("Ready", lambda context: management.ready(context, n[0]), redrawn())
        case "delete":
            return step(
                "/char delete", lambda context: _delete(context, n[0], n[1]), _in_place_of_the_question
            )
        case "erase":
            return erase_for_good(i, n[0], n[1])

    async def make_reply() -> Reply:
        if verb == "help" and chosen in PAGES:
            return help_reply(chosen, replaces=True)
        raise Refusal("That control is from another version of the bot.", "/fight status")

    return respond(i, make_reply)


def _delete(context: Context, who: int, asked_at: int) -> str:
    if context.caller.now - asked_at > CONFIRM_WITHIN:
        raise Refusal("That button has lapsed, and nothing was deleted.", "/char delete name:…")
    return deleting.delete(context, who)


def _in_place_of_the_question(text: str) -> Reply:
    return replace(plain(text, private=True), replaces=True)
