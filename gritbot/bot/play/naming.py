"""From the names that a member types to the creatures that they may mean."""

from collections.abc import Sequence

from gritbot.bot.play.visit import Visit
from gritbot.bot.store.kinds import CREATURES, MEMBERS
from gritbot.engine.core.creature import Creature
from gritbot.engine.core.roster import SIDE_WORDS
from gritbot.engine.core.state import PARTY
from gritbot.engine.names import find, fold, listing, matches, pick, split_names
from gritbot.engine.refusal import Refusal

EVERYONE = ("everyone", "all")


def controlled(visit: Visit) -> list[Creature]:
    """Those here first, so that they win over a namesake elsewhere."""
    here = [each for each in visit.present() if visit.controls(each)]
    names = {fold(each.name) for each in here}
    return here + [each for each in visit.own() if fold(each.name) not in names]


def character(visit: Visit, name: str | None, game: str = "") -> Creature:
    """The creature named by `as`, or else the character in use."""
    if not name:
        if creature := visit.in_use(game):
            return creature
        if game and visit.in_use():
            raise Refusal(
                "None of your characters belongs to the game played here.", f"/char create name:… game:{game}"
            )
        raise Refusal("You have no character on this server yet.", "/char create name:…")
    mine = controlled(visit)
    if exact := find(name, mine):
        return exact
    other = find(name, visit.present())
    if not other and not matches(name, mine, lambda each: each.name):
        others = [each for each in visit.records.all(CREATURES) if not each.monster and not each.retired]
        other = find(name, others) or next(iter(matches(name, visit.present(), lambda each: each.name)), None)
    if other and not visit.controls(other):
        raise Refusal(f"{other.name} is not yours. Only their player or their party's GM can act for them.")
    return other or pick(name, mine, "character of yours")


def several(visit: Visit, typed: str, pool: Sequence[Creature]) -> tuple[int, ...]:
    """Names with commas between; also a side, `party` or `everyone`."""
    ids: list[int] = []
    for name in split_names(typed, (each.name for each in pool)):
        exact = find(name, pool)
        ids += [exact.id] if exact else _group(visit, fold(name), pool) or [pick(name, pool, "creature").id]
    if not ids:
        raise Refusal(f"Name a creature: {listing(each.name for each in pool)}.")
    return tuple(dict.fromkeys(ids))


def _group(visit: Visit, word: str, pool: Sequence[Creature]) -> list[int]:
    seats, side = visit.fight.seats if visit.fight else {}, SIDE_WORDS.get(word, word)
    if word in EVERYONE:
        return [each.id for each in pool if each.id in seats or not seats]
    seated = [each.id for each in pool if each.id in seats and seats[each.id].side == side]
    if seated or side != PARTY:
        return seated
    party = visit.party_characters()
    if not party:
        raise Refusal("Nobody has joined a party here.", "/party join")
    return [each.id for each in party if each in pool]


def targets(visit: Visit, typed: str | None) -> tuple[int, ...]:
    return several(visit, typed, visit.combatants()) if typed else ()


def target(visit: Visit, typed: str) -> Creature:
    return pick(typed, visit.combatants(), "combatant")


def neighbours(visit: Visit, creature: Creature, *, strangers: bool = False) -> list[Creature]:
    """Its party and its owner's others. A gift can also go to `strangers` who play in this channel."""
    present = visit.present()
    others = [*(used_here(visit) if strangers else ()), *(present if creature in present else ())]
    known = {fold(each.name): each for each in (*visit.own(), *others, creature)}
    return [each for each in known.values() if each.game == creature.game]


def companions(visit: Visit, creature: Creature, typed: str) -> list[Creature]:
    """Whom a spell or ability is aimed at outside a fight. Sharing a party is their consent."""
    named = visit.creatures(several(visit, typed, neighbours(visit, creature, strangers=True)))
    consenting = neighbours(visit, creature)
    for other in named:
        if other not in consenting:
            raise Refusal(
                f"{other.name} and {creature.name} are not in one party.", "/party start", "/party join"
            )
    return named


def used_here(visit: Visit) -> list[Creature]:
    chosen = [member.using.get(visit.channel, 0) for member in visit.records.all(MEMBERS)]
    return [each for each in visit.creatures(chosen) if not each.retired]


def mover(visit: Visit, name: str | None) -> Creature:
    """Who takes a turn: one's own creature that is up, a GM's monster that is up, or one's own that is not."""
    fight = visit.need_fight()
    if name:
        return character(visit, name)
    seats, in_use = fight.seats, visit.in_use()
    mine = sorted(
        (who for who, seat in seats.items() if seat.controller == visit.member),
        key=lambda who: not in_use or who != in_use.id,
    )
    monsters = [who for who in fight.up if not seats[who].controller] if visit.is_gm else []
    if candidates := [who for who in mine if who in fight.up] or monsters or mine:
        return visit.creature(candidates[0])
    if not visit.is_gm:
        raise Refusal("You have nobody in this fight.", "/fight join")
    if not fight.up:
        raise Refusal("Nobody is up.", "/fight begin" if not fight.round else "/fight end")
    up = visit.creature(fight.up[0]).name
    raise Refusal(f"It is {up}'s turn. To act for a player, name them.", f"/fight attack as:{up}")
