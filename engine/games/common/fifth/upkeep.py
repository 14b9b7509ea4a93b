"""What happens around a turn without anyone asking."""

from engine.fight import effects
from engine.game import DEAD
from engine.games.common.fifth import conditions, grappling, hiding, movement, reactions, riders, routine
from engine.games.common.fifth.conditions import PRONE
from engine.games.common.fifth.details import KnockedDown
from engine.games.common.fifth.rules import Rules
from engine.harm import offers
from engine.model.commands import Act
from engine.model.creature import Entry
from engine.model.fight import ACTION
from engine.scene import Scene

_KNOCKED_DOWN, _STAND_UP = "knocked down", "stand up"
ORDERS = {**reactions.ORDERS, _KNOCKED_DOWN: (_STAND_UP, offers.ASK)}


def unable(rules: Rules, scene: Scene, who: int) -> str:
    """A player's creature that cannot act keeps its turn if it could use it to leave a melee."""
    creature = scene.creatures[who]
    name = conditions.first_with(rules, creature, "no_actions") if creature.effects else ""
    if not name:
        return ""
    return "" if scene.seats[who].held and _could_flee(rules, scene, who) else f"cannot act while {name}"


def _could_flee(rules: Rules, scene: Scene, who: int) -> bool:
    seat = scene.seats[who]
    return bool(seat.controller and seat.engaged) and movement.can_move(rules, scene, who)


def turn_start(rules: Rules, scene: Scene, who: int) -> None:
    seat = scene.seats[who]
    if (not seat.marks and not scene.creatures[who].effects) or scene.down(who):
        return
    routine.recharge(rules, scene, who)
    if not scene.creatures[who].effects:
        return
    for hold in grappling.holds_on(rules, scene, who):
        if hold.source in scene.seats:
            conditions.loosen(rules, scene, hold.source)
    prone = scene[who].effect(PRONE)
    unasked = prone and isinstance(prone.detail, KnockedDown) and not (seat.surprised and scene.round == 1)
    willing = offers.order_for(scene.game, scene[who], _KNOCKED_DOWN) == _STAND_UP
    if unasked and willing and movement.can_stand(rules, scene, who):
        movement.stand_up(rules, scene, Act(who=who, action=_STAND_UP))
    if conditions.first_with(rules, scene[who], "no_actions") and _could_flee(rules, scene, who):
        scene.change_seat(who, used=(ACTION, rules.off_hand_cost), held=True)


def turn_end(rules: Rules, scene: Scene, who: int) -> None:
    if scene.creatures[who].effects and scene.game.harm.vital(scene.creatures[who]) != DEAD:
        riders.shake_off(rules, scene, who)


def after_harm(rules: Rules, scene: Scene, who: int, blow: Entry) -> None:
    """One who falls lets go, and is on the ground if it wakes."""
    if scene.down(who) and who in scene.seats:
        conditions.loosen(rules, scene, who)
        if scene.game.harm.vital(scene[who]) != DEAD:
            effects.add(scene, who, conditions.knocked_down())


def urgent(rules: Rules, scene: Scene, who: int) -> Act | None:
    creature = scene.creatures[who]
    if creature.effects:
        if movement.can_stand(rules, scene, who):
            return Act(who=who, action=_STAND_UP)
        webbed = creature.effect("restrained") and not creature.effect(conditions.GRAPPLED)
        if webbed and grappling.holds_on(rules, scene, who):
            return Act(who=who, action="escape")
    if not scene.engaged(who) and hiding.has_lost_sight(scene, who):
        return Act(who=who, action="search")
    return None


def may_target(rules: Rules, scene: Scene, who: int, target: int) -> bool:
    attacker, defender = scene.creatures[who], scene.creatures[target]
    if defender.effects and conditions.hidden_from(defender, who):
        return False
    return not (attacker.effects and conditions.spares(rules, attacker, target))
