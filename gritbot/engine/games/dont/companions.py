"""Hirelings, pets and willing mounts, which act only when commanded."""

from gritbot.engine.core import effects, offers, order
from gritbot.engine.core.commands import Act
from gritbot.engine.core.game import Action
from gritbot.engine.core.state import ACTION
from gritbot.engine.games.dont.rules import RULES, spend_interaction
from gritbot.engine.games.dont.state import Play, Sheet, Track
from gritbot.engine.games.fifth import actions, conditions, upkeep
from gritbot.engine.refusal import Refusal

RIDDEN = "ridden"
_COMMANDED = "commanded"


def master_of(scene: Play, who: int) -> int:
    """Its rider, or else the first standing character of the member who controls it. 0 if it has none."""
    creature, seat = scene.creatures[who], scene.seats[who]
    if creature.owner:
        return 0
    if creature.effects and not scene.down(rider := conditions.source_of(creature, RIDDEN)):
        return rider
    if seat.controller and not creature.sheet.independent:
        for other, beside in scene.seats.items():
            if scene[other].owner == seat.controller and beside.side == seat.side and not scene.down(other):
                return other
    return 0


def _awaits_command(scene: Play, who: int) -> bool:
    return bool(master_of(scene, who)) and not scene[who].effect(_COMMANDED)


def unable(scene: Play, who: int) -> str:
    return upkeep.unable(RULES, scene, who) or "has had no command" * _awaits_command(scene, who)


def forced_turn(scene: Play, who: int) -> None:
    """It shares its master's slot, where automatic turns come last."""
    surprised = scene.seats[who].surprised and scene.round == 1
    if not (scene.down(who) or surprised or upkeep.unable(RULES, scene, who)) and _awaits_command(scene, who):
        actions.dodge(RULES, scene, Act(who=who, action="dodge"))


def _obeys(scene: Play, who: int, other: int) -> bool:
    standing = not scene.down(other) and not upkeep.unable(RULES, scene, other)
    has_acted = scene.seats[other].last_round == scene.round and scene.has_used(other, ACTION)
    return standing and not has_acted and master_of(scene, other) == who and _awaits_command(scene, other)


def _idle_companions(scene: Play, who: int) -> list[int]:
    creatures = scene.creatures
    return [
        other
        for other, seat in scene.seats.items()
        if not creatures[other].owner
        and (seat.controller or creatures[other].effects)
        and _obeys(scene, who, other)
    ]


def _command(scene: Play, act: Act) -> None:
    name = scene[act.who].name
    conditions.require_free(RULES, scene, act.who, "no_actions", "give commands")
    for target in act.targets:
        other = scene[target]
        if not other.monster:
            raise Refusal("A player character cannot be commanded.", "/fight act action:assist")
        if master_of(scene, target) != act.who:
            raise Refusal(f"{other.name} takes no commands from {name}.", "/fight act action:assist")
        if not _obeys(scene, act.who, target):
            raise Refusal(f"{other.name} has had its command, or cannot act on one.")
        spend_interaction(scene, act.who)
        scene.note(act.who, f"{name} commands {other.name}.")
        if target not in scene.fight.waiting:
            order.bring_up(scene, target)
        effects.add_until_next_turn(scene, target, _COMMANDED)


COMMAND: Action[Sheet, Track] = Action(
    "command",
    _command,
    cost="",
    target="ally",
    fits=_obeys,
    offered=lambda scene, who: bool(_idle_companions(scene, who)),
    button=True,
)


def urgent(scene: Play, who: int) -> Act | None:
    """A character left to itself stabilizes at 0 HP, unless told to attack, and commands its companion."""
    hero = scene.creatures[who]
    if (
        hero.owner
        and not hero.track.hp
        and offers.order_for(scene.game, hero, offers.MISSED_TURN) != offers.ATTACK
    ):
        return Act(who=who, action="stabilize", targets=(who,))
    if pressing := upkeep.urgent(RULES, scene, who):
        return pressing
    idle = _idle_companions(scene, who) if hero.owner else []
    return Act(who=who, action=COMMAND.name, targets=(idle[0],)) if idle else None
