"""The fields that can be set by hand."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.games.dark import exhaustion, gear, pools
from engine.games.dark.sheet import (
    ATTRIBUTES,
    FOLKS,
    GATED,
    GameCreature,
    Sheet,
    Track,
    folk_point,
    score,
    sources,
)
from engine.names import fold, pick_word, tidy
from engine.refusal import Refusal
from engine.sheet import fields
from engine.sheet.fields import Field, altered, integer, read_gauge

DarkField = Field[Sheet, Track]
_MOST_DICE = 30
_STATES = {"standing": "standing", "alive": "standing", "ok": "standing", "out": "out", "dead": "dead"}


def _attribute(name: str) -> DarkField:
    def put(creature: GameCreature, typed: str) -> GameCreature:
        value = integer(typed, name, 1, 30) - folk_point(creature.sheet, name)
        return altered(creature, "sheet", **{name.lower(): value})

    aliases = (name[:3], "Will") if name == "Willpower" else (name[:3],)
    return Field(name, lambda creature: str(score(creature.sheet, name)), put, aliases)


def _shifted(
    name: str, shown: Callable[[GameCreature], int], attr: str, low: int, high: int, *aliases: str
) -> DarkField:
    """Unlike `fields.derived`, it measures from the unshifted number, as these are held within limits."""

    def put(creature: GameCreature, typed: str) -> GameCreature:
        shift = integer(fold(typed).removesuffix("d6"), name, low, high) - shown(
            altered(creature, "sheet", **{attr: 0})
        )
        return altered(creature, "sheet", **{attr: shift})

    return Field(name, lambda creature: str(shown(creature)), put, aliases, late=True)


def _pool() -> DarkField:
    """The sheet shows `Pool 3/5`, so that can be typed too: it sets the exhaustion as well."""
    pool_size = _shifted("Pool", pools.best, "pool_shift", 1, _MOST_DICE, "dice", "fighting pool")

    def put(creature: GameCreature, typed: str) -> GameCreature:
        if "/" not in typed:
            return pool_size.set(creature, typed)
        left, maximum = read_gauge(typed, "Pool", pools.best(creature), least=1)
        return altered(pool_size.set(creature, str(maximum)), "track", exhaustion=maximum - left)

    return Field(pool_size.name, pool_size.get, put, pool_size.aliases, late=True)


def _once(name: str, attr: str, when: str) -> DarkField:
    def put(creature: GameCreature, typed: str) -> GameCreature:
        left, maximum = read_gauge(typed, name, 1)
        if maximum > 1:
            raise Refusal(f"{name} is at most 1: it is once {when}.")
        return altered(creature, "sheet", **{attr: not left})

    return Field(name, lambda creature: f"{int(not getattr(creature.sheet, attr))}/1", put)


def _set_state(creature: GameCreature, typed: str) -> GameCreature:
    state, now, maximum = (
        _STATES[pick_word(typed, _STATES, "state")],
        creature.track.exhaustion,
        pools.best(creature),
    )
    if state == "dead":
        offers = tuple(offer for offer in creature.offers if not offer.waits)
        return altered(altered(replace(creature, offers=offers), "sheet", casting=None), "track", dead=True)
    return altered(
        creature,
        "track",
        dead=False,
        exhaustion=max(now, maximum) if state == "out" else min(now, maximum - 1),
    )


def _set_folk(creature: GameCreature, typed: str) -> GameCreature:
    return altered(creature, "sheet", folk="" if fold(typed) == "none" else pick_word(typed, FOLKS, "folk"))


def _set_sources(creature: GameCreature, typed: str) -> GameCreature:
    """The folk's own source is shown with the others, and stays whatever is typed."""
    edited: GameCreature = fields.words("Sources", "sources", GATED).set(creature, typed)
    granted = tuple(each for each in edited.sheet.sources if not folk_point(creature.sheet, each))
    return altered(creature, "sheet", sources=granted)


def _set_permitted(creature: GameCreature, typed: str) -> GameCreature:
    listed = [] if fold(typed) == "none" else fold(typed).replace(" and ", ",").split(",")
    return altered(creature, "sheet", permitted=tuple(dict.fromkeys(map(pools.read_pair, listed))))


def _set_defence(creature: GameCreature, typed: str) -> GameCreature:
    pair = None if fold(typed) in ("best", "none") else pools.read_pair(typed)
    if pair:
        pools.require_fighting(creature, pair)
    return altered(creature, "sheet", defends_with=pair)


def _set_attack(creature: GameCreature, typed: str) -> GameCreature:
    name = tidy(typed, "name of an attack")
    if not name[0].isalpha():
        raise Refusal("Attack is a name, such as Claws. Its numbers are Pool and Weapon tier.")
    return altered(creature, "sheet", natural_weapon="" if fold(name) == "none" else name)


def _set_shield(creature: GameCreature, typed: str) -> GameCreature:
    wanted, held = fields.yes_or_no(typed, "Shield"), creature.equipped("shield")
    if held and not wanted:
        raise Refusal(
            f"{creature.mention} is holding a shield.", f"/item equip item:{held[0].name} place:pack"
        )
    return altered(creature, "sheet", shield=wanted and not held)


FIELDS: list[DarkField] = [
    *map(_attribute, ATTRIBUTES),
    fields.number("Exhaustion", "exhaustion", 0, exhaustion.MOST, on="track"),
    Field("State", lambda b: exhaustion.vital(b).state or "standing", _set_state, ("status",), late=True),
    _pool(),
    _shifted("Casting pool", pools.casting, "casting_shift", 1, _MOST_DICE),
    _shifted(
        "Weapon tier",
        lambda b: gear.weapon_tier(b, gear.in_hand(b)),
        "weapon_shift",
        0,
        gear.TOP_TIER,
        "weapon",
    ),
    _shifted(
        "Armour tier", gear.armour_tier, "armour_shift", 0, gear.TOP_TIER, "armour", "armor", "armor tier"
    ),
    Field("Shield", lambda creature: "yes" if gear.has_shield(creature) else "no", _set_shield),
    Field("Attack", lambda creature: creature.sheet.natural_weapon or "none", _set_attack),
    fields.flag("Ranged", "ranged"),
    Field("Folk", lambda creature: creature.sheet.folk or "none", _set_folk, ("kin",)),
    fields.word("Casting", "casts_with", [name for name in ATTRIBUTES if name != "Willpower"], "casts with"),
    fields.number("Blood Rage", "blood_rage", 0, 3, "rage"),
    fields.number("Shadow Fighting", "shadow_fighting", 0, 3),
    fields.number("Instinct Fighting", "instinct_fighting", 0, 3),
    Field(
        "Sources", lambda creature: " + ".join(sources(creature.sheet)) or "none", _set_sources, ("source",)
    ),
    Field(
        "Permitted",
        lambda creature: ", ".join(map(pools.titled, creature.sheet.permitted)) or "none",
        _set_permitted,
        ("permission", "permissions", "permit"),
    ),
    Field(
        "Defence",
        lambda creature: pools.titled(creature.sheet.defends_with) if creature.sheet.defends_with else "best",
        _set_defence,
        ("defense",),
        late=True,
    ),
    _once("Halvings", "halved", "a fight"),
    _once("Negations", "negated", "a fight"),
    _once("Short rests", "rested", "between nights"),
]
