"""A caster's battle spells in the turn's menu, so that they need no typing."""

from engine.game import DEAD, Action
from engine.games.strange import magic, mana, wounds
from engine.games.strange.sheet import GameScene, Sheet, Track
from engine.model.commands import Act, Cast
from engine.names import find, fold

_FIRE, _KNIT = "Witchfire", "Knit Flesh"


def _cast(scene: GameScene, act: Act) -> None:
    move = Cast(
        who=act.who,
        spell=act.action,
        targets=act.targets,
        dc=act.dc,
        edge=act.edge,
        bonus=act.bonus,
        how=act.how,
    )
    magic.cast(scene, move)


def _can_cast(scene: GameScene, who: int, name: str) -> bool:
    if fold(name) not in map(fold, magic.spells(scene, who)):
        return False
    spell = find(name, magic.written(scene.house))
    return spell is not None and spell.mana <= mana.ready(scene[who])


def _is_hurt_friend(scene: GameScene, who: int, other: int) -> bool:
    track = scene[other].track
    same_side = scene.seats[who].side == scene.seats[other].side
    return same_side and track.hp < track.maximum and wounds.condition(track) is not DEAD


ACTIONS: list[Action[Sheet, Track]] = [
    Action(_FIRE, _cast, target="foe", offered=lambda scene, who: _can_cast(scene, who, _FIRE)),
    Action(
        _KNIT,
        _cast,
        target="any",
        fits=_is_hurt_friend,
        offered=lambda scene, who: _can_cast(scene, who, _KNIT),
    ),
]
