"""Stat blocks as the bestiary lists them, and as the GM reads them."""

from collections.abc import Iterable

from engine.game import Monster, Section
from engine.games.common.fifth import gear, routine, scores
from engine.games.common.fifth.rules import Rules
from engine.games.common.srd.blocks import Feature, Limit, Nonmagical, StatBlock
from engine.harm import ledger
from engine.model.creature import Creature
from engine.scene import Scene

EXAMPLE = "hp 10, ac 12, attack +3, damage 1d6"
NEEDS = (("HP",), ("AC",))
_BY_HAND = " (GM runs)"


def entry(block: StatBlock, group: str, name: str = "", challenge: str = "") -> Monster:
    """The rest of its card comes from `describe`."""
    return Monster(name or block.name, group=group, challenge=challenge or block.challenge)


def spawn(scene: Scene, who: int, block: StatBlock) -> None:
    scene.change_sheet(who, block=block.key)
    ledger.rewrite(scene, who, hp=block.hp, maximum=block.hp)


def describe(rules: Rules, creature: Creature) -> list[Section]:
    """A monster's card. Everything that the bot does not run is there as text, and marked."""
    block = scores.block_of(rules, creature)
    perception = f"Passive Perception {scores.passive_perception(rules, creature)}"
    body = (*scores.score_lines(rules, creature), perception, *defences(creature))
    if not block:
        return [Section("", body), *gear.sections(rules, creature)]
    changed = block.attacks if creature.sheet.attack_shift or creature.sheet.damage else ()
    strikes = tuple(gear.line(routine.strike_of(rules, creature, attack)) for attack in changed)
    sections = [
        Section("", (f"{block.size.capitalize()} {block.type}", *body, *_facts(block))),
        Section("Attacks, as changed by the GM", strikes),
        *_prose(rules, block),
    ]
    return [section for section in sections if section.lines]


def defences(creature: Creature) -> list[str]:
    """Those set on the sheet, and its number of attacks if that is."""
    sheet = scores.of(creature)
    return _labelled(
        ("Attacks", str(sheet.attacks or "")),
        ("Resistances", ", ".join(sheet.resistances)),
        ("Immunities", ", ".join(sheet.immunities)),
        ("Vulnerabilities", ", ".join(sheet.vulnerabilities)),
    )


def _labelled(*pairs: tuple[str, str]) -> list[str]:
    return [f"{label} {text}" for label, text in pairs if text]


def _facts(block: StatBlock) -> list[str]:
    def bonuses(table: dict[str, int]) -> str:
        return ", ".join(f"{name.capitalize()} {bonus:+}" for name, bonus in table.items())

    return _labelled(
        ("Speed", block.speed),
        ("Armour:", block.ac_note),
        ("Saves", bonuses(block.saves)),
        ("Skills", bonuses(block.skills)),
        ("Resists", _types(block.resistances, block.nonmagical_resistance)),
        ("Immune to", _types((*block.immunities, *block.condition_immunities), block.nonmagical_immunity)),
        ("Vulnerable to", ", ".join(block.vulnerabilities)),
        ("Senses:", block.senses),
        ("Languages:", block.languages),
    )


def _types(always: Iterable[str], ordinary: Nonmagical | None) -> str:
    parts = [", ".join(always)]
    if ordinary:
        unless = f" that are not {ordinary.unless}" if ordinary.unless else ""
        parts.append(f"{', '.join(ordinary.types)} from nonmagical weapons{unless}")
    return "; ".join(filter(None, parts))


def _limit(limit: Limit | None) -> str:
    if not limit:
        return ""
    return f" (recharge {limit.recharge}+)" if limit.recharge else f" ({limit.uses} a {limit.per})"


def _prose(rules: Rules, block: StatBlock) -> list[Section]:
    def lines(features: Iterable[Feature]) -> tuple[str, ...]:
        run = (*rules.own_traits, "Pack Tactics" if block.pack_tactics else "")
        return tuple(
            f"{f.name}{_limit(f.limit)}{_BY_HAND if f.name not in run else ''}: {f.text}" for f in features
        )

    partly = " (GM runs part)"
    several = (
        f"Multiattack{partly * (block.multiattack_more or not block.multiattack)}: {block.multiattack_text}"
    )
    deeds = (f"{d.name}{_limit(d.limit)}{partly * d.more}: {d.text}" for d in routine.deeds(block))
    actions = [*deeds, *lines(block.other_actions)]
    if block.multiattack_text:
        actions.insert(0, several)
    return [
        Section("Traits", lines(block.traits)),
        Section("Actions", tuple(actions)),
        Section("Reactions", lines(block.reactions)),
        Section("Legendary actions", lines(block.legendary_actions)),
    ]
