"""Open choices and standing orders: nobody waits for a reaction."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.game import Choice, Game
from engine.harm import ledger
from engine.model.creature import Creature, Offer
from engine.scene import Scene

SAVE_ME, ASK, ALWAYS = "save me", "ask", "always"
MISSED_TURN, HANG_BACK, ATTACK = "missed turn", "hang back", "attack"
_MOST = 120


def order_options(game: Game) -> dict[str, Sequence[str]]:
    """Each standing order of a game and its options, the default first."""
    kinds = [d.name for d in game.harm.defences] + [
        choice.name for choice in game.harm.choices if choice.has_order
    ]
    return {
        **dict.fromkeys(kinds, (SAVE_ME, ASK, ALWAYS)),
        **game.harm.orders,
        MISSED_TURN: (HANG_BACK, ATTACK),
    }


def order_for(game: Game, creature: Creature, kind: str) -> str:
    if kind in game.harm.orders:
        return creature.orders.get(kind, game.harm.orders[kind][0])
    return creature.orders.get(kind, HANG_BACK if kind == MISSED_TURN else SAVE_ME)


def add(scene: Scene, who: int, new: Offer) -> Offer:
    new = replace(new, id=scene.new_id(), last_round=scene.round + 1 if scene.fighting(who) else 0)
    scene.change(who, offers=(*scene[who].offers[-_MOST:], new))
    return new


def drop(scene: Scene, who: int, taken: Offer) -> None:
    kept = (o for o in scene[who].offers if o.id != taken.id and not (taken.group and o.group == taken.group))
    scene.change(who, offers=tuple(kept))


def usable(scene: Scene, who: int, offer: Offer) -> bool:
    rule = scene.game.harm.offer_rules[offer.kind]
    if isinstance(rule, Choice):
        return rule.usable(scene, who, offer)
    return rule.uses(scene, who) > 0 and rule.fits(scene, who, ledger.entry_of(scene[who], offer.entry))


def label(scene: Scene, who: int, offer: Offer) -> str:
    """Worked out when shown, since the blow or the price may have changed since it was offered."""
    rule = scene.game.harm.offer_rules[offer.kind]
    if isinstance(rule, Choice):
        return rule.label(scene, who, offer)
    return rule.label(ledger.entry_of(scene[who], offer.entry))


def awaits_answer(creature: Creature) -> bool:
    return any(each.waits for each in creature.offers)
