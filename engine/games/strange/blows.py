"""A hit's damage, and the manoeuvres that add to it."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.game import Choice
from engine.games.strange import manoeuvres, parry, pool
from engine.games.strange.content import DAMAGE, Manoeuvre
from engine.games.strange.gear import Strike
from engine.games.strange.sheet import GameScene
from engine.harm import damage, ledger, offers
from engine.model.creature import HARM, Entry, Offer
from engine.names import find

_NAME = "damage manoeuvre"


def land(
    scene: GameScene,
    who: int,
    target: int,
    strike: Strike,
    *,
    roll: int,
    ac: int,
    spent: int,
    riders: Sequence[Manoeuvre] = (),
) -> None:
    """`spent` counts the Grit Dice that this action has had so far."""
    terms = scene.roll(strike.dice)
    if not strike.fixed:
        terms.append(strike.attribute)
    for rider in riders:
        terms += manoeuvres.perform(scene, who, rider)
    amount = scene.rolled(who, "Damage", terms)
    blow = Entry(HARM, amount, scene[who].mention, who, attack=True, melee=strike.melee)
    blow = damage.harm(scene, target, parry.parryable(scene, target, blow, roll, ac))
    if not blow.void:
        _offer_more(scene, who, target, blow.id, spent + len(riders))


def _offer_more(scene: GameScene, who: int, target: int, blow: int, spent: int) -> None:
    if spent >= scene[who].sheet.grit_limit or not (riders := manoeuvres.known(scene, who, DAMAGE)):
        return
    group, data = scene.new_id(), {"blow": blow, "spent": spent}
    always = offers.order_for(scene.game, scene[who], _NAME) == offers.ALWAYS
    for rider in riders[:1] if always else riders:
        label = f"Grit: {rider.name} on {scene[target].mention}"
        offers.offer(scene, who, Offer(_NAME, label, target=target, note=rider.name, data=data, group=group))


def _usable(scene: GameScene, who: int, offer: Offer) -> bool:
    return (
        offer.target in scene.seats
        and not scene.down(offer.target)
        and pool.can_spend(scene[who])
        and find(offer.note, manoeuvres.known(scene, who, DAMAGE)) is not None
        and any(entry.id == offer.data["blow"] and not entry.void for entry in scene[offer.target].ledger)
    )


def _deepen(scene: GameScene, who: int, offer: Offer) -> None:
    """The die joins the blow that was dealt, so one parry stops both and one wound comes of both."""
    rider, before = find(offer.note, manoeuvres.known(scene, who, DAMAGE)), scene[offer.target]
    assert rider is not None
    more = scene.rolled(
        who, f"{scene[who].mention} adds to the damage", manoeuvres.perform(scene, who, rider)
    )
    pool.tell_left(scene, who)
    blow = ledger.entry_of(before, offer.data["blow"])
    blow = replace(blow, amount=blow.amount + more)
    ledger.amend(scene, before.id, blow)
    parry.relabel(scene, before.id, blow)
    ledger.tell(scene, before, f"{before.mention} takes {more} more damage")
    _offer_more(scene, who, before.id, blow.id, offer.data["spent"] + 1)


MORE_DAMAGE = Choice(_NAME, _deepen, _usable)
ORDERS = {_NAME: (offers.ASK, offers.ALWAYS)}
"""More damage never saves anyone, so this order has no `save me`."""
