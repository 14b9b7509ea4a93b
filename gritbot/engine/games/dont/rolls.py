"""Attacks, checks and spells, with the inspiration that may be spent on them."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from gritbot.engine.core import effects
from gritbot.engine.core.commands import Attack, Cast, Check
from gritbot.engine.core.creature import Effect
from gritbot.engine.core.state import REACTION
from gritbot.engine.games.dont import classes
from gritbot.engine.games.dont.rules import RULES, rank
from gritbot.engine.games.dont.state import Hero, Play
from gritbot.engine.games.fifth import arms, attacks, blows, checks, conditions, grappling, stats
from gritbot.engine.names import find, listing, tidy
from gritbot.engine.refusal import Refusal

INSPIRATION = "inspiration"
_UNINSPIRED = nullcontext()


@contextmanager
def _inspired(scene: Play, who: int) -> Iterator[None]:
    hero = scene[who]
    if not hero.sheet.inspiration:
        raise Refusal(f"{hero.name} has no inspiration.", "/char set field:Inspiration by:1")
    scene.change_sheet(who, inspiration=hero.sheet.inspiration - 1)
    scene.used_up(who, "Inspiration")
    scene.note(who, f"{hero.name} spends inspiration for advantage.")
    effects.add(scene, who, Effect(INSPIRATION, edge=1))
    yield
    effects.remove(scene, who, INSPIRATION)


def _inspiration(scene: Play, who: int, how: tuple[str, ...]) -> AbstractContextManager[None]:
    return _inspired(scene, who) if INSPIRATION in how else _UNINSPIRED


def attack(scene: Play, move: Attack) -> None:
    if move.who not in scene.fight.waiting:
        scene.spend(move.who, REACTION)  # a readied attack
    with _inspiration(scene, move.who, move.how):
        attacks.attack(RULES, scene, move)


def check(scene: Play, who: int, command: Check) -> bool | None:
    with _inspiration(scene, who, command.how):
        return checks.check(RULES, scene, who, command)


def save_dc(hero: Hero) -> int:
    """With no casting class, its best score sets it."""
    abilities = [each.casts_with for each in classes.of(hero) if each.casts_with] or list(stats.FULL_NAME)
    best = max(stats.modifier(RULES, hero, ability) for ability in abilities)
    return 8 + rank(hero) + best - hero.track.injuries + hero.sheet.save_dc_shift


def spells(scene: Play, who: int) -> list[str]:
    return [item.name for item in arms.carried(scene[who]) if arms.SPELL in item.tags]


def cast(scene: Play, move: Cast) -> None:
    """A spell that is recorded as an attack is rolled. Any other is announced, for the GM to resolve."""
    who, hero = move.who, scene[move.who]
    conditions.require_free(RULES, scene, who, "no_actions", "cast")
    recorded = find(move.spell, arms.carried(hero))
    if recorded and arms.SPELL in recorded.tags and move.targets and scene.fighting(who):
        target = grappling.only_target(scene, move)
        aimed = Attack(who=who, target=target, edge=move.edge, bonus=move.bonus, how=move.how)
        with _inspiration(scene, who, move.how):
            blows.resolve(RULES, scene, aimed, arms.strike_with(RULES, hero, recorded))
        return
    on = f" on {listing((scene[each].name for each in move.targets), 'and')}" if move.targets else ""
    dc = "" if hero.monster else f" (save DC {save_dc(hero)})"
    scene.note(who, f"{hero.name} casts {tidy(move.spell, 'spell')}{on}{dc}. The GM resolves it.")
