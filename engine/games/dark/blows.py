"""What a hit is worth. Its entry keeps the sum's parts, since techniques change them afterwards."""

from msgspec.structs import replace

from engine.games.dark.sheet import GameScene
from engine.model.creature import HARM, Entry, Offer

LEAST = 2
NET, TIERS, HALVED, UNOPPOSED = "net", "tiers", "halved", "unopposed"
BLOW = "blow"
"""In an attacker's offer: the id of its entry in the target's ledger."""


def half(amount: int) -> int:
    return (amount + 1) // 2


def blow(attacker: int, source: str, net: int, tiers: int, *, melee: bool) -> Entry:
    """`tiers` is the weapon's less the armour's."""
    amount = max(LEAST, net + tiers) if net > 0 else 0
    return Entry(HARM, amount, source, attacker, True, melee, data={NET: net, TIERS: tiers}, void=not amount)


def shifted(entry: Entry, change: int) -> Entry:
    """The same blow with more or fewer net successes."""
    fresh = blow(entry.attacker, entry.source, entry.data[NET] + change, entry.data[TIERS], melee=entry.melee)
    amount = half(fresh.amount) if HALVED in entry.data else fresh.amount
    return replace(entry, amount=amount, void=fresh.void, data=entry.data | fresh.data)


def landed(scene: GameScene, offer: Offer) -> Entry | None:
    """The hit that an offer concerns, while it can still be changed."""
    target = scene.creatures.get(offer.target)
    entries = target.ledger if target else ()
    return next((e for e in entries if e.id == offer.data.get(BLOW) and e.attack and not e.void), None)
