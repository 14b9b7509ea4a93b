"""Open choices and standing orders: nobody waits for a reaction."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from engine.game import Defence, Game
from engine.harm import ledger
from engine.model.creature import Creature, Entry, Offer
from engine.refusal import Refusal
from engine.scene import Scene

SAVE_ME, ASK, ALWAYS = "save me", "ask", "always"
MISSED_TURN, HANG_BACK, ATTACK = "missed turn", "hang back", "attack"
_MOST = 120


def order_options(game: Game) -> dict[str, Sequence[str]]:
    """Each standing order of a game and its options, the default first."""
    kinds = [d.name for d in game.defences] + [choice.name for choice in game.choices if choice.has_order]
    return {**dict.fromkeys(kinds, (SAVE_ME, ASK, ALWAYS)), **game.orders, MISSED_TURN: (HANG_BACK, ATTACK)}


def order_for(game: Game, creature: Creature, kind: str) -> str:
    default = game.orders[kind][0] if kind in game.orders else HANG_BACK if kind == MISSED_TURN else SAVE_ME
    return creature.orders.get(kind, default)


def add(scene: Scene, who: int, new: Offer) -> Offer:
    new = replace(new, id=scene.new_id(), last_round=scene.round + 1 if scene.fighting(who) else 0)
    scene.change(who, offers=(*scene[who].offers[-_MOST:], new))
    return new


def offer(scene: Scene, who: int, new: Offer, *, worthwhile: bool = True) -> None:
    """Open one of the game's choices, if usable. The order `always` takes it now if it is `worthwhile`."""
    if usable(scene, who, new):
        new = add(scene, who, new)
        if worthwhile and order_for(scene.game, scene[who], new.kind) == ALWAYS:
            take(scene, who, new)


def usable(scene: Scene, who: int, open_offer: Offer) -> bool:
    for defence in scene.game.defences:
        if defence.name == open_offer.kind:
            entry = ledger.entry_of(scene[who], open_offer.entry)
            return defence.uses(scene, who) > 0 and defence.fits(scene, who, entry)
    return any(c.name == open_offer.kind and c.usable(scene, who, open_offer) for c in scene.game.choices)


def take(scene: Scene, who: int, chosen: Offer) -> None:
    creature = scene[who]
    if not usable(scene, who, chosen):
        raise Refusal(
            f"{creature.mention} can no longer do that: {chosen.kind} is spent, or the moment has passed."
        )
    for defence in scene.game.defences:
        if defence.name == chosen.kind:
            defend(scene, who, defence, chosen)
            ledger.tell(scene, creature, creature.mention)
            return
    _drop(scene, who, chosen)
    next(choice for choice in scene.game.choices if choice.name == chosen.kind).take(scene, who, chosen)


def defend(scene: Scene, who: int, defence: Defence, chosen: Offer) -> Entry:
    _drop(scene, who, chosen)
    amended = defence.amend(scene, who, ledger.entry_of(scene[who], chosen.entry))
    ledger.amend(scene, who, amended)
    return amended


def _drop(scene: Scene, who: int, taken: Offer) -> None:
    kept = (o for o in scene[who].offers if o.id != taken.id and not (taken.group and o.group == taken.group))
    scene.change(who, offers=tuple(kept))


def close(scene: Scene, who: int, closes: Callable[[Offer], bool]) -> None:
    """Close some of a creature's offers, taking any among them that is a default."""
    while default := next((o for o in scene[who].offers if o.default and closes(o)), None):
        if usable(scene, who, default):
            take(scene, who, default)
        else:
            _drop(scene, who, default)
    scene.change(who, offers=tuple(each for each in scene[who].offers if not closes(each)))


def close_old(scene: Scene, who: int) -> None:
    """The creature's player acts, so what was on offer before this step is gone."""
    if scene[who].offers:
        close(scene, who, lambda each: each.id <= scene.first_serial)


def close_lapsed(scene: Scene) -> None:
    """As a round ends. No offer closes in the step that opened it, unless no one is there to see it."""
    ending, newest = scene.round, scene.serial if scene.quiet else scene.first_serial
    for who in scene.seats:
        if scene.creatures[who].offers:
            close(scene, who, lambda each: each.last_round <= ending and each.id <= newest)


def awaits_answer(creature: Creature) -> bool:
    return any(each.waits for each in creature.offers)
