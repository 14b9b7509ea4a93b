"""How a creature fights when nobody chooses for it."""

from contextlib import suppress

from engine.fight import actions, effects
from engine.harm import choosing, offers
from engine.model.commands import Act, Attack
from engine.model.fight import ACTION
from engine.refusal import Refusal
from engine.scene import Scene

_MOST_ATTACKS = 12


def choose_target(scene: Scene, who: int) -> int:
    """The engaged foe, else the least beset. Never the fallen, and those who hang back last."""
    seat, best, best_rank = scene.seats[who], 0, None
    seats, creatures, may_target = scene.seats, scene.creatures, scene.game.turns.may_target
    for foe in scene.foes(who):
        creature = creatures[foe]
        rank = (
            foe not in seat.engaged,
            bool(creature.effects and creature.effect(effects.HANGING_BACK)),
            foe != seat.last_target,
            len(seats[foe].engaged),
        )
        if (best_rank is None or rank < best_rank) and may_target(scene, who, foe):
            best, best_rank = foe, rank
    return best


def play(scene: Scene, who: int, *, attack: bool) -> None:
    """Take the rest of a creature's turn: attack while it can, or else hang back."""
    game = scene.game
    if not scene.has_used(who, ACTION) and game.turns.urgent and (urgent := game.turns.urgent(scene, who)):
        _try(scene, urgent)
    for _ in range(_MOST_ATTACKS if attack else 0):
        if scene.has_used(who, ACTION) and not game.turns.has_more(scene, who):
            return
        target = 0 if scene.down(who) else choose_target(scene, who)
        if not target or not _try(scene, Attack(who=who, target=target)):
            break
    if not scene.has_used(who, ACTION) and not scene.down(who):
        _try(scene, Act(who=who, action=actions.HANG_BACK.name))


def follow_orders(scene: Scene, who: int) -> None:
    """A turn for a player who is not there. A hireling has no orders of its own, and hangs back."""
    choosing.close(scene, who, lambda offer: offer.waits)
    play(scene, who, attack=offers.order_for(scene.game, scene[who], offers.MISSED_TURN) == offers.ATTACK)


def _try(scene: Scene, move: Attack | Act) -> bool:
    with suppress(Refusal), scene.attempt():
        actions.perform(scene, move)
        return True
    return False
