"""What can be pressed now. Views show these and decide nothing."""

from msgspec import Struct

from engine.fight import actions
from engine.harm import offers
from engine.model.commands import Act, Do
from engine.model.creature import Offer
from engine.scene import Scene


class Option(Struct, frozen=True):
    """An action or ability that needs no more words than these."""

    command: Act | Do
    name: str
    target: int = 0
    button: bool = False


def turn_options(scene: Scene, who: int, most_targets: int = 4) -> list[Option]:
    options = [
        Option(Do(who=who, ability=ability.name), ability.name, button=True)
        for ability in scene.game.abilities
        if ability.in_fight and not scene.has_used(who, ability.cost) and ability.button(scene, who)
    ]
    for action in actions.actions(scene):
        if scene.has_used(who, action.cost) or not action.offered(scene, who):
            continue
        for target in actions.targets_for(scene, who, action)[:most_targets] if action.target else [0]:
            act = Act(who=who, action=action.name, targets=(target,) if target else ())
            options.append(Option(act, action.name, target, action.button))
    return options


def open_offers(scene: Scene, who: int) -> list[Offer]:
    return [offer for offer in scene[who].offers if offers.usable(scene, who, offer)]
