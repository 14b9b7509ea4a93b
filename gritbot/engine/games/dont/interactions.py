"""What a turn's free interaction can do, besides command."""

from gritbot.engine.core import acting, harm, kit
from gritbot.engine.core.commands import Act, Do
from gritbot.engine.core.game import Ability, Action
from gritbot.engine.core.state import ACTION
from gritbot.engine.games.dont import carry, companions
from gritbot.engine.games.dont.rules import RULES, spend_interaction
from gritbot.engine.games.dont.state import Play, Sheet, Track
from gritbot.engine.games.fifth import actions, conditions
from gritbot.engine.names import pick
from gritbot.engine.refusal import Refusal

_HEALS = "heals "


def _interact(scene: Play, act: Act) -> None:
    """A target is whoever has the object."""
    conditions.require_free(RULES, scene, act.who, "no_actions", "interact")
    for target in act.targets:
        if target in scene.foes(act.who):
            raise Refusal(
                f"An interaction cannot handle what {scene[target].name} attends.", "/fight act action:stunt"
            )
    spend_interaction(scene, act.who)
    scene.note(act.who, f"{scene[act.who].name} handles an object.")


def _is_independent(scene: Play, who: int, ally: int) -> bool:
    return not scene.down(ally) and not companions.master_of(scene, ally)


def _assist(scene: Play, act: Act) -> None:
    conditions.require_free(RULES, scene, act.who, "no_actions", "help")
    target = act.targets[0]
    if target not in scene.allies(act.who) or not _is_independent(scene, act.who, target):
        raise Refusal("An interaction helps only an ally that takes its own turn.", "/fight act action:help")
    spend_interaction(scene, act.who)
    actions.help_ally(RULES, scene, act)


def _use_item(scene: Play, command: Do) -> None:
    """A magic item takes the action, unless using it destroys it."""
    who, hero = command.who, scene[command.who]
    if not command.detail:
        raise Refusal("Name the item.", "/char do ability:use item detail:Potion of healing")
    item = pick(command.detail, hero.items, f"item of {hero.name}'s")
    destroyed = carry.CONSUMABLE in item.tags
    conditions.require_free(RULES, scene, who, "no_actions", "use anything")
    if scene.fighting(who):
        acting.require_turn(scene, who)
        if "magic" in item.tags and not destroyed:
            scene.spend(who, ACTION)
        else:
            spend_interaction(scene, who)
    scene.note(who, f"{hero.name} uses {'up ' * destroyed}{item.name}.")
    if destroyed:
        kit.lose(scene, who, item.name)
        scene.used_up(who, item.name)
    if item.note == carry.POTION.note:
        amount = scene.rolled(who, item.name, scene.roll(item.note.removeprefix(_HEALS)))
        harm.heal(scene, command.target or who, amount, item.name)


ACTIONS: list[Action[Sheet, Track]] = [
    Action(
        "assist",
        _assist,
        cost="",
        target="ally",
        fits=_is_independent,
        offered=lambda scene, who: not scene[who].monster,
    ),
    Action("interact", _interact, cost="", offered=lambda scene, who: False),
]
USE_ITEM: Ability[Sheet, Track] = Ability("use item", _use_item)
