"""The engine's one entry."""

from collections.abc import Callable
from typing import Any

from gritbot.engine.core import (
    acting,
    adventuring,
    afflictions,
    creation,
    fights,
    inventory,
    monsters,
    roster,
    sheets,
    turns,
)
from gritbot.engine.core import commands as c
from gritbot.engine.core.budget import LIMIT, OverBudget
from gritbot.engine.core.creature import S, T
from gritbot.engine.core.events import Event
from gritbot.engine.core.game import Game
from gritbot.engine.core.scene import Scene
from gritbot.engine.core.state import IDLE, State
from gritbot.engine.dice import Dice

_HANDLERS: dict[type[c.Command], Callable[[Scene, Any], None]] = {
    c.Attack: acting.make_move,
    c.Act: acting.make_move,
    c.Cast: acting.make_move,
    c.Done: acting.end_turn,
    c.Queue: acting.queue,
    c.Take: acting.take_offer,
    c.PlayMonsters: acting.play_monsters,
    c.Skip: acting.skip,
    c.Lapse: acting.lapse,
    c.Proceed: lambda scene, command: None,
    c.Create: creation.create,
    c.Adopt: creation.adopt,
    c.Choose: creation.choose,
    c.Ready: creation.ready,
    c.Retire: creation.retire,
    c.SetField: roster.set_field,
    c.SetCounter: sheets.set_counter,
    c.SetMacro: sheets.set_macro,
    c.SetOrder: sheets.set_order,
    c.Check: adventuring.check,
    c.Harm: adventuring.deal_harm,
    c.Heal: adventuring.heal,
    c.Void: adventuring.void,
    c.Rest: adventuring.rest,
    c.Do: adventuring.do,
    c.LevelUp: adventuring.level_up,
    c.Dawn: adventuring.dawn,
    c.AddItem: inventory.add,
    c.RemoveItem: inventory.remove,
    c.Buy: inventory.buy,
    c.Sell: inventory.sell,
    c.Equip: inventory.equip,
    c.Give: inventory.give,
    c.Join: roster.join,
    c.Add: monsters.add,
    c.Edit: roster.edit,
    c.Remove: roster.remove,
    c.Start: fights.start,
    c.Configure: fights.configure,
    c.Begin: fights.begin,
    c.Afflict: afflictions.afflict,
    c.Pause: fights.pause,
    c.Resume: fights.resume,
    c.End: fights.end,
}


def step(
    game: Game[S, T], state: State[S, T], command: c.Command, dice: Dice
) -> tuple[State[S, T], list[Event]]:
    """Apply a command and every automatic turn that follows it, or raise a `Refusal`."""
    scene = Scene(game, state, dice)
    try:
        _play(scene, command)
    except OverBudget as spent:
        if not scene.back_to_kept():
            raise spent.refusal() from None
        _pause_for_the_budget(scene)
    return scene.state(), list(scene.events)


def _play(scene: Scene, command: c.Command) -> None:
    was_paused = bool(scene.current and scene.current.paused)
    if scene.current and command.member:
        scene.current = scene.current.with_member_back(command.member)
        turns.stir(scene)
    _HANDLERS[type(command)](scene, command)
    # A fight that cannot play even its first turn is better left unbegun.
    if scene.round and not isinstance(command, c.Begin):
        scene.keep()
    turns.proceed(scene)
    if scene.current and scene.fight.paused == IDLE and not was_paused:
        scene.note(0, "A whole round has passed with nobody acting, so the fight pauses.")


def _pause_for_the_budget(scene: Scene) -> None:
    """Automatic turns have used up the budget. Those that finished stand, and the rest wait."""
    scene.budget.open_reserve()
    if not scene.fight.paused:
        scene.change_fight(paused=IDLE)
        scene.note(
            0,
            f"The fight pauses: its automatic turns need more work than one step may do ({LIMIT}). "
            "Resume plays on. If a single turn is too big, the GM can skip it, or take off its effects.",
        )
    scene.keep()
    try:
        turns.proceed(scene)  # while paused, this only works out who is up
    except OverBudget:
        scene.back_to_kept()
