"""The sheet's fields, as `/char set` and `stats` reach them."""

from msgspec.structs import replace

from gritbot.engine.core import fields
from gritbot.engine.core.fields import Field, altered, integer, read_gauge
from gritbot.engine.games import hit_points
from gritbot.engine.games.strange import extras, gear, growth, mana, pool, wounds
from gritbot.engine.games.strange.sheet import (
    ALIASES,
    ATTRIBUTES,
    MAX_LEVEL,
    MOST_FATIGUE,
    SPEEDS,
    Being,
    Sheet,
    Track,
    armour_class,
)
from gritbot.engine.names import fold, pick_word, tidy
from gritbot.engine.refusal import Refusal

_STATES = ("standing", "alive", "knocked out", "out", "incapacitated", "dead")
_MOST_DICE = 30
_MOST_KNOWN = 25


def _growing(name: str, low: int, high: int, *aliases: str) -> Field[Sheet, Track]:
    """A number that HP, Grit Dice or mana may follow."""
    return Field(
        name,
        lambda being: str(getattr(being.sheet, name.lower())),
        lambda being, typed: growth.regrown(being, **{name.lower(): integer(typed, name, low, high)}),
        aliases,
    )


def _attribute(name: str) -> Field[Sheet, Track]:
    field = _growing(name, -5, 10, *ALIASES.get(name, ()))

    def put(being: Being, typed: str) -> Being:
        try:
            return field.set(being, typed)
        except Refusal as refusal:
            raise Refusal(f"{refusal} A score here is its own modifier, usually 0 to 3.") from None

    return Field(name, field.get, put, field.aliases)


def _blocking(field: Field[Sheet, Track]) -> Field[Sheet, Track]:
    """Lowering it heals, which leaves the dice that it blocked spent."""
    return Field(
        field.name,
        field.get,
        lambda being, typed: pool.freed_as_spent(being, field.set(being, typed)),
        field.aliases,
    )


def _names(name: str, *aliases: str) -> Field[Sheet, Track]:
    """Free words, since a field cannot see the server's own spells and manoeuvres."""

    def put(being: Being, typed: str) -> Being:
        names = [] if fold(typed) == "none" else [tidy(each) for each in typed.replace(",", "+").split("+")]
        if len(names) > _MOST_KNOWN:
            raise Refusal(f"A sheet can list at most {_MOST_KNOWN} {name.lower()}.")
        return altered(being, "sheet", **{name.lower(): tuple(dict.fromkeys(names))})

    return Field(
        name, lambda b: " + ".join(getattr(b.sheet, name.lower())) or "none", put, aliases, late=True
    )


def _set_grit(being: Being, typed: str) -> Being:
    ready, total = read_gauge(typed, "Grit", being.sheet.grit)
    being = altered(being, "sheet", grit=integer(str(total), "The number of Grit Dice", 0, _MOST_DICE))
    if ready > (free := total - pool.blocked(being)):
        example = f"/char set field:Grit value:{free}/{total}"
        raise Refusal(f"Wounds and fatigue block {total - free} of {being.name}'s Grit Dice.", example)
    return pool.with_ready(being, ready)


def _set_grit_die(being: Being, typed: str) -> Being:
    sides = integer(fold(typed).removeprefix("1d").removeprefix("d"), "The Grit die's size", 2, 100)
    return altered(being, "sheet", grit_sides=sides)


def _set_mana(being: Being, typed: str) -> Being:
    ready, total = read_gauge(typed, "Mana", being.sheet.mana)
    free = integer(str(total), "The maximum of Mana", 0, mana.MOST) - mana.tapped(being)
    if ready > max(0, free):
        raise Refusal(f"{being.name} has {mana.tapped(being)} mana tapped.", "/char do ability:release mana")
    return altered(being, "sheet", mana=total, mana_spent=max(0, free - ready))


def _set_damage(being: Being, typed: str) -> Being:
    if fold(typed) == "none":
        return altered(being, "sheet", damage="")
    fixed: Being = fields.notation("Damage", "damage").set(being, typed)
    return fixed


def _set_state(being: Being, typed: str) -> Being:
    state, track = pick_word(typed, _STATES, "state"), being.track
    if state == "dead":
        return altered(being, "track", slain=True)
    hp = 0 if state == "knocked out" else max(1, track.hp)
    if state in ("out", "incapacitated"):
        track = replace(track, body=max(1, track.body), wounds=max(1, track.body))
    elif hp or wounds.condition(track).state != state:
        track = replace(track, wounds=min(track.wounds, max(0, track.body - 1)))
    return pool.freed_as_spent(being, replace(being, track=replace(track, hp=hp, slain=False)))


def _usual_strike(being: Being) -> gear.Strike:
    return gear.strike_with(being, gear.in_hand(being))


FIELDS: list[Field[Sheet, Track]] = [
    Field(
        "Calling",
        lambda being: being.sheet.calling or "none",
        lambda being, typed: growth.called(being, pick_word(typed, (*growth.CALLINGS, "none"), "calling")),
    ),
    _growing("Level", 0, MAX_LEVEL, "lvl"),
    *map(_attribute, ATTRIBUTES),
    fields.number("Proficiency", "proficiency", 0, 20, "prof", "proficiency bonus"),
    fields.words("Proficient", "proficient", ATTRIBUTES, "proficiencies", "proficient in"),
    hit_points.field(),
    _blocking(fields.number("Wounds", "wounds", 0, 99, "wound", on="track")),
    fields.number("Body", "body", 0, 98, on="track"),
    _blocking(fields.number("Fatigue", "fatigue", 0, MOST_FATIGUE)),
    Field(
        "Grit",
        lambda being: f"{pool.ready(being)}/{being.sheet.grit}",
        _set_grit,
        ("grit dice",),
        gauge=True,
        late=True,
    ),
    Field("Grit die", lambda being: f"d{being.sheet.grit_sides}", _set_grit_die, ("grit size",), late=True),
    fields.number("Grit limit", "grit_limit", 1, 10, "grit per action"),
    Field(
        "Extra dice",
        lambda being: " + ".join(map(extras.show, being.sheet.extras)) or "none",
        lambda being, typed: altered(being, "sheet", extras=extras.read(typed)),
        ("extra die", "extra"),
    ),
    Field("Mana", mana.gauge, _set_mana, gauge=True, late=True),
    _names("Spells", "spell"),
    _names("Manoeuvres", "manoeuvre", "maneuvers", "maneuver"),
    fields.derived("AC", armour_class, "ac_shift", 0, 50, "armour class", "armor class"),
    fields.derived(
        "Attack", lambda b: gear.attack_bonus(b, _usual_strike(b)), "attack_shift", -20, 50, "to hit"
    ),
    Field("Damage", lambda being: _usual_strike(being).damage, _set_damage, ("dmg",)),
    fields.number("Attacks", "attacks", 1, 6),
    fields.text("Strike", "strike"),
    fields.flag("Ranged", "ranged"),
    *(fields.number(name, name.lower(), 0, 99) for name in SPEEDS),
    fields.number("Morale", "morale", 2, 12),
    Field(
        "State", lambda b: wounds.condition(b.track).state or "standing", _set_state, ("status",), late=True
    ),
]
