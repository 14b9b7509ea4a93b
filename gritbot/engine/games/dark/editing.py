"""The fields that can be set by hand."""

from collections.abc import Callable

from msgspec.structs import replace

from gritbot.engine.core import fields
from gritbot.engine.core.fields import Field, altered, integer, read_gauge
from gritbot.engine.games.dark import exhaustion, gear, pools
from gritbot.engine.games.dark.sheet import (
    ATTRIBUTES,
    FOLKS,
    GATED,
    Being,
    Sheet,
    Track,
    folk_point,
    score,
    sources,
)
from gritbot.engine.names import fold, pick_word, tidy
from gritbot.engine.refusal import Refusal

DarkField = Field[Sheet, Track]
_MOST_DICE = 30
_STATES = {"standing": "standing", "alive": "standing", "ok": "standing", "out": "out", "dead": "dead"}


def _attribute(name: str) -> DarkField:
    def put(being: Being, typed: str) -> Being:
        value = integer(typed, name, 1, 30) - folk_point(being.sheet, name)
        return altered(being, "sheet", **{name.lower(): value})

    aliases = (name[:3], "Will") if name == "Willpower" else (name[:3],)
    return Field(name, lambda being: str(score(being.sheet, name)), put, aliases)


def _shifted(
    name: str, shown: Callable[[Being], int], attr: str, low: int, high: int, *aliases: str
) -> DarkField:
    """Unlike `fields.derived`, it measures from the unshifted number, as these are held within limits."""

    def put(being: Being, typed: str) -> Being:
        shift = integer(fold(typed).removesuffix("d6"), name, low, high) - shown(
            altered(being, "sheet", **{attr: 0})
        )
        return altered(being, "sheet", **{attr: shift})

    return Field(name, lambda being: str(shown(being)), put, aliases, late=True)


def _pool() -> DarkField:
    """The sheet shows `Pool 3/5`, so that can be typed too: it sets the exhaustion as well."""
    maximum = _shifted("Pool", pools.best, "pool_shift", 1, _MOST_DICE, "dice", "fighting pool")

    def put(being: Being, typed: str) -> Being:
        if "/" not in typed:
            return maximum.set(being, typed)
        left, most = read_gauge(typed, "Pool", pools.best(being), least=1)
        return altered(maximum.set(being, str(most)), "track", exhaustion=most - left)

    return Field(maximum.name, maximum.get, put, maximum.aliases, late=True)


def _once(name: str, attr: str, when: str) -> DarkField:
    def put(being: Being, typed: str) -> Being:
        left, most = read_gauge(typed, name, 1)
        if most > 1:
            raise Refusal(f"{name} is at most 1: it is once {when}.")
        return altered(being, "sheet", **{attr: not left})

    return Field(name, lambda being: f"{int(not getattr(being.sheet, attr))}/1", put)


def _set_state(being: Being, typed: str) -> Being:
    state, now, most = _STATES[pick_word(typed, _STATES, "state")], being.track.exhaustion, pools.best(being)
    if state == "dead":
        offers = tuple(offer for offer in being.offers if not offer.waits)
        return altered(altered(replace(being, offers=offers), "sheet", casting=None), "track", dead=True)
    return altered(
        being, "track", dead=False, exhaustion=max(now, most) if state == "out" else min(now, most - 1)
    )


def _set_folk(being: Being, typed: str) -> Being:
    return altered(being, "sheet", folk="" if fold(typed) == "none" else pick_word(typed, FOLKS, "folk"))


def _set_sources(being: Being, typed: str) -> Being:
    """The folk's own source is shown with the others, and stays whatever is typed."""
    edited: Being = fields.words("Sources", "sources", GATED).set(being, typed)
    granted = tuple(each for each in edited.sheet.sources if not folk_point(being.sheet, each))
    return altered(being, "sheet", sources=granted)


def _set_permitted(being: Being, typed: str) -> Being:
    listed = [] if fold(typed) == "none" else fold(typed).replace(" and ", ",").split(",")
    return altered(being, "sheet", permitted=tuple(dict.fromkeys(map(pools.read_pair, listed))))


def _set_defence(being: Being, typed: str) -> Being:
    pair = None if fold(typed) in ("best", "none") else pools.read_pair(typed)
    if pair:
        pools.require_fighting(being, pair)
    return altered(being, "sheet", defends_with=pair)


def _set_attack(being: Being, typed: str) -> Being:
    name = tidy(typed, "name of an attack")
    if not name[0].isalpha():
        raise Refusal("Attack is a name, such as Claws. Its numbers are Pool and Weapon tier.")
    return altered(being, "sheet", natural_weapon="" if fold(name) == "none" else name)


def _set_shield(being: Being, typed: str) -> Being:
    wanted, held = fields.yes_or_no(typed, "Shield"), being.equipped("shield")
    if held and not wanted:
        raise Refusal(f"{being.name} is holding a shield.", f"/item equip item:{held[0].name} place:pack")
    return altered(being, "sheet", shield=wanted and not held)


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
    Field("Shield", lambda being: "yes" if gear.has_shield(being) else "no", _set_shield),
    Field("Attack", lambda being: being.sheet.natural_weapon or "none", _set_attack),
    fields.flag("Ranged", "ranged"),
    Field("Folk", lambda being: being.sheet.folk or "none", _set_folk, ("kin",)),
    fields.word("Casting", "casts_with", [name for name in ATTRIBUTES if name != "Willpower"], "casts with"),
    fields.number("Blood Rage", "blood_rage", 0, 3, "rage"),
    fields.number("Shadow Fighting", "shadow_fighting", 0, 3),
    fields.number("Instinct Fighting", "instinct_fighting", 0, 3),
    Field("Sources", lambda being: " + ".join(sources(being.sheet)) or "none", _set_sources, ("source",)),
    Field(
        "Permitted",
        lambda being: ", ".join(map(pools.titled, being.sheet.permitted)) or "none",
        _set_permitted,
        ("permission", "permissions", "permit"),
    ),
    Field(
        "Defence",
        lambda being: pools.titled(being.sheet.defends_with) if being.sheet.defends_with else "best",
        _set_defence,
        ("defense",),
        late=True,
    ),
    _once("Halvings", "halved", "a fight"),
    _once("Negations", "negated", "a fight"),
    _once("Short rests", "rested", "between nights"),
]
