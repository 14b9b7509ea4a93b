"""What a rest, and the end of a fight, give back."""

from msgspec.structs import replace

from engine.games.dark import chaos, gear, workings
from engine.games.dark.sheet import GameCreature, GameScene
from engine.harm import ledger
from engine.model.commands import Rest
from engine.refusal import Refusal


def _let_magic_fade(scene: GameScene, who: int) -> None:
    chaos.give_up(scene, who)
    kept = (e for e in scene[who].effects if e.name != gear.IN_CIRCLE and not workings.is_spell(e))
    scene.change(who, effects=tuple(kept))


def short(scene: GameScene, who: int, rest: Rest) -> None:
    if scene[who].sheet.rested:
        raise Refusal(
            f"{scene[who].mention} has already had the one short rest between nights.", "/rest kind:night"
        )
    _let_magic_fade(scene, who)
    if exhaustion := scene[who].track.exhaustion:
        ledger.rewrite(scene, who, exhaustion=exhaustion - 1)
        scene.change_sheet(who, rested=True)


def night(scene: GameScene, who: int, rest: Rest) -> None:
    _let_magic_fade(scene, who)
    ledger.rewrite(scene, who, exhaustion=0)
    scene.change_sheet(who, rested=False)


def fight_end(scene: GameScene, who: int) -> None:
    chaos.give_up(scene, who)
    scene.change_sheet(who, halved=False, negated=False)


def portable(creature: GameCreature) -> GameCreature:
    """An unfinished spell's ids would name other things on another server."""
    sheet = replace(creature.sheet, casting=None, halved=False, negated=False)
    return replace(creature, sheet=sheet, track=replace(creature.track, interrupted=0))
