"""The entries of `/fight act` that both games have."""

from collections.abc import Callable
from functools import partial
from typing import Any

from engine.fight import effects
from engine.game import Action
from engine.games.common.fifth import arms, checks, conditions, grappling, hiding, monster_turn, movement
from engine.games.common.fifth.rules import Rules
from engine.model.commands import Act
from engine.model.fight import ACTION
from engine.names import MAX_NAME
from engine.scene import Scene


def action(rules: Rules, name: str, run: Callable[[Rules, Scene, Act], None], **options: Any) -> Action:
    return Action(name, partial(run, rules), **options)


def dodge(rules: Rules, scene: Scene, act: Act) -> None:
    effects.add_until_next_turn(scene, act.who, conditions.DODGING)
    scene.note(act.who, f"{scene[act.who].mention} dodges.")


def defend(rules: Rules, scene: Scene, who: int) -> None:
    """Hanging back is a dodge, and slips no hold."""
    effects.add_until_next_turn(scene, who, conditions.DODGING)
    for other in movement.bound_to(rules, scene, who):
        scene.engage(who, other)


def help_ally(rules: Rules, scene: Scene, act: Act) -> None:
    target = grappling.only_target(scene, act)
    effects.add_until_next_turn(scene, target, conditions.HELPED, act.who)
    roll = "check or attack" if rules.help_aids_attacks else "check"
    scene.note(
        act.who, f"{scene[act.who].mention} helps {scene[target].mention}: advantage on the next {roll}."
    )


def _ready(rules: Rules, scene: Scene, act: Act) -> None:
    plan = " ".join(act.say.split())[:MAX_NAME] or "attack when a foe comes within reach"
    effects.add_until_next_turn(scene, act.who, effects.READIED, note=plan)
    scene.note(act.who, f"{scene[act.who].mention} readies an action: {plan}")


def _use_object(rules: Rules, scene: Scene, act: Act) -> None:
    scene.note(act.who, f"{scene[act.who].mention} uses an object.")
    if act.check:
        checks.roll(rules, scene, act.who, checks.read(rules, act.check)[0], dc=act.dc, asked=act)


def _never(scene: Scene, who: int) -> bool:
    return False


def common(rules: Rules) -> list[Action]:
    def beside(scene: Scene, who: int) -> bool:
        return bool(scene.engaged(who)) and movement.can_move(rules, scene, who)

    def apart(scene: Scene, who: int) -> bool:
        return not scene.engaged(who) and movement.can_move(rules, scene, who)

    def wrestling(scene: Scene, who: int) -> bool:
        return bool(scene.engaged(who))

    def held(scene: Scene, who: int) -> bool:
        return bool(grappling.holds_on(rules, scene, who))

    def holding(scene: Scene, who: int) -> bool:
        return bool(conditions.held_by(rules, scene, who, by_hand=True))

    def concealed(scene: Scene, who: int) -> bool:
        return scene[who].effect(conditions.HIDING) is not None

    def has_special(scene: Scene, who: int) -> bool:
        return not scene.has_used(who, ACTION) and bool(monster_turn.specials(rules, scene, who))

    def small_enough(scene: Scene, who: int, foe: int) -> bool:
        nearest = foe in scene.engaged(who) or not scene.engaged(who)
        return nearest and grappling.within_reach(rules, scene, who, foe)

    make = partial(action, rules)
    return [
        make("stand up", movement.stand_up, cost="", offered=partial(movement.can_stand, rules), button=True),
        make("escape", grappling.escape, offered=held),
        make("unleash", monster_turn.unleash, cost="", target="foe", offered=has_special),
        make("dodge", dodge),
        make("disengage", movement.disengage, offered=beside),
        make("move away", movement.move_away, cost="", offered=beside),
        make("dash", movement.dash, offered=apart),
        make("pick up", movement.pick_up, cost="", offered=arms.lying_about),
        make("help", help_ally, target="ally", fits=lambda scene, who, ally: not scene.down(ally)),
        make("hide", hiding.hide),
        make("make noise", hiding.make_noise, cost="", offered=concealed),
        make("search", hiding.search),
        make("ready", _ready),
        make("grapple", grappling.grapple, target="foe", fits=small_enough, offered=wrestling),
        make("trip", grappling.trip, target="foe", fits=small_enough, offered=_never),
        make("shove", grappling.shove, target="foe", fits=small_enough, offered=_never),
        make("let go", grappling.let_go, cost="", offered=holding),
        make("use an object", _use_object, offered=_never),
    ]
