"""The sheet's fields, as `/char set` and `stats` reach them."""

from msgspec.structs import replace

from engine.games.common import hit_points
from engine.games.strange import extras, gear, growth, mana, pool, wounds
from engine.games.strange.sheet import (
    ALIASES,
    ATTRIBUTES,
    MAX_LEVEL,
    MOST_FATIGUE,
    SPEEDS,
    GameCreature,
    Sheet,
    Track,
    armour_class,
)
from engine.names import fold, pick_word, tidy
from engine.refusal import Refusal
from engine.sheet import fields
from engine.sheet.fields import Field, altered, integer, read_gauge

_STATES = ("standing", "alive", "knocked out", "out", "incapacitated", "dead")
_MOST_DICE = 30
_MOST_KNOWN = 25


def _growing(name: str, low: int, high: int, *aliases: str) -> Field[Sheet, Track]:
    """A number that HP, Grit Dice or mana may follow."""
    return Field(
        name,
        lambda creature: str(getattr(creature.sheet, name.lower())),
        lambda creature, typed: growth.regrown(creature, **{name.lower(): integer(typed, name, low, high)}),
        aliases,
    )


def _attribute(name: str) -> Field[Sheet, Track]:
    field = _growing(name, -5, 10, *ALIASES.get(name, ()))

    def put(creature: GameCreature, typed: str) -> GameCreature:
        try:
            return field.set(creature, typed)
        except Refusal as refusal:
            raise Refusal(f"{refusal} A score here is its own modifier, usually 0 to 3.") from None

    return Field(name, field.get, put, field.aliases)


def _blocking(field: Field[Sheet, Track]) -> Field[Sheet, Track]:
    """Lowering it heals, which leaves the dice that it blocked spent."""
    return Field(
        field.name,
        field.get,
        lambda creature, typed: pool.freed_as_spent(creature, field.set(creature, typed)),
        field.aliases,
    )


def _names(name: str, *aliases: str) -> Field[Sheet, Track]:
    """Free words, since a field cannot see the server's own spells and manoeuvres."""

    def put(creature: GameCreature, typed: str) -> GameCreature:
        names = [] if fold(typed) == "none" else [tidy(each) for each in typed.replace(",", "+").split("+")]
        if len(names) > _MOST_KNOWN:
            raise Refusal(f"A sheet can list at most {_MOST_KNOWN} {name.lower()}.")
        return altered(creature, "sheet", **{name.lower(): tuple(dict.fromkeys(names))})

    return Field(
        name, lambda b: " + ".join(getattr(b.sheet, name.lower())) or "none", put, aliases, late=True
    )


def _set_grit(creature: GameCreature, typed: str) -> GameCreature:
    ready, total = read_gauge(typed, "Grit", creature.sheet.grit)
    creature = altered(creature, "sheet", grit=integer(str(total), "The number of Grit Dice", 0, _MOST_DICE))
    if ready > (free := total - pool.blocked(creature)):
        example = f"/char set field:Grit value:{free}/{total}"
        raise Refusal(f"Wounds and fatigue block {total - free} of {creature.mention}'s Grit Dice.", example)
    return pool.with_ready(creature, ready)


def _set_grit_die(creature: GameCreature, typed: str) -> GameCreature:
    sides = integer(fold(typed).removeprefix("1d").removeprefix("d"), "The Grit die's size", 2, 100)
    return altered(creature, "sheet", grit_sides=sides)


def _set_mana(creature: GameCreature, typed: str) -> GameCreature:
    ready, total = read_gauge(typed, "Mana", creature.sheet.mana)
    free = integer(str(total), "The maximum of Mana", 0, mana.MOST) - mana.tapped(creature)
    if ready > max(0, free):
        raise Refusal(
            f"{creature.mention} has {mana.tapped(creature)} mana tapped.", "/char do ability:release mana"
        )
    return altered(creature, "sheet", mana=total, mana_spent=max(0, free - ready))


def _set_damage(creature: GameCreature, typed: str) -> GameCreature:
    if fold(typed) == "none":
        return altered(creature, "sheet", damage="")
    fixed: GameCreature = fields.notation("Damage", "damage").set(creature, typed)
    return fixed


def _set_state(creature: GameCreature, typed: str) -> GameCreature:
    state, track = pick_word(typed, _STATES, "state"), creature.track
    if state == "dead":
        return altered(creature, "track", slain=True)
    hp = 0 if state == "knocked out" else max(1, track.hp)
    if state in ("out", "incapacitated"):
        track = replace(track, body=max(1, track.body), wounds=max(1, track.body))
    elif hp or wounds.condition(track).state != state:
        track = replace(track, wounds=min(track.wounds, max(0, track.body - 1)))
    return pool.freed_as_spent(creature, replace(creature, track=replace(track, hp=hp, slain=False)))


def _usual_strike(creature: GameCreature) -> gear.Strike:
    return gear.strike_with(creature, gear.in_hand(creature))


FIELDS: list[Field[Sheet, Track]] = [
    Field(
        "Calling",
        lambda creature: creature.sheet.calling or "none",
        lambda creature, typed: growth.called(
            creature, pick_word(typed, (*growth.CALLINGS, "none"), "calling")
        ),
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
        lambda creature: f"{pool.ready(creature)}/{creature.sheet.grit}",
        _set_grit,
        ("grit dice",),
        gauge=True,
        late=True,
    ),
    Field(
        "Grit die", lambda creature: f"d{creature.sheet.grit_sides}", _set_grit_die, ("grit size",), late=True
    ),
    fields.number("Grit limit", "grit_limit", 1, 10, "grit per action"),
    Field(
        "Extra dice",
        lambda creature: " + ".join(map(extras.show, creature.sheet.extras)) or "none",
        lambda creature, typed: altered(creature, "sheet", extras=extras.read(typed)),
        ("extra die", "extra"),
    ),
    Field("Mana", mana.gauge, _set_mana, gauge=True, late=True),
    _names("Spells", "spell"),
    _names("Manoeuvres", "manoeuvre", "maneuvers", "maneuver"),
    fields.derived("AC", armour_class, "ac_shift", 0, 50, "armour class", "armor class"),
    fields.derived(
        "Attack", lambda b: gear.attack_bonus(b, _usual_strike(b)), "attack_shift", -20, 50, "to hit"
    ),
    Field("Damage", lambda creature: _usual_strike(creature).damage, _set_damage, ("dmg",)),
    fields.number("Attacks", "attacks", 1, 6),
    fields.text("Strike", "strike"),
    fields.flag("Ranged", "ranged"),
    *(fields.number(name, name.lower(), 0, 99) for name in SPEEDS),
    fields.number("Morale", "morale", 2, 12),
    Field(
        "State", lambda b: wounds.condition(b.track).state or "standing", _set_state, ("status",), late=True
    ),
]
