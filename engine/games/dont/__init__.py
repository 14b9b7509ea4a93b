"""D&Don't Lite: SRD 5.1 with ranks, injuries and hindrance."""

from functools import partial

from engine.game import (
    CommandHooks,
    ContentHooks,
    CreationHooks,
    Game,
    HarmHooks,
    ItemHooks,
    SheetHooks,
    TurnHooks,
)
from engine.games.common import hit_points
from engine.games.common.fifth import (
    attacks,
    cards,
    checks,
    conditions,
    damage_rolls,
    details,
    hiding,
    item_cards,
    reactions,
    scores,
    shared_actions,
    upkeep,
)
from engine.games.common.fifth.rules import WAYS
from engine.games.dont import (
    bestiary,
    carry,
    companions,
    creation,
    injuries,
    interactions,
    mounts,
    rests,
    rolls,
    sheet,
    turn_order,
)
from engine.games.dont.rules import HINDRANCES, RULES, topics
from engine.games.dont.state import Sheet, Track
from engine.games.dont.upgrading import upgrade_detail
from engine.model.money import Coins

GAME = Game(
    id="dont",
    title="D&Don't Lite",
    sheet=Sheet,
    track=Track,
    details=(*details.STORED, rests.RestBenefit),
    upgrade_detail=upgrade_detail,
    sheets=SheetHooks(
        blank=lambda: (Sheet(), Track()),
        fields=sheet.FIELDS,
        describe=sheet.describe,
        status=sheet.status,
        values=sheet.values,
    ),
    creation=CreationHooks(
        create=creation.create,
        scores=scores.SCORES,
        presets=creation.PRESETS,
        menus=creation.menus,
        choose=creation.choose,
        level_up=rests.level_up,
    ),
    harm=HarmHooks(
        fold=injuries.fold,
        vital=injuries.vital,
        health=hit_points.health,
        prepare=partial(damage_rolls.prepare, RULES),
        narrate=injuries.narrate,
        after_harm=partial(upkeep.after_harm, RULES),
        choices=[reactions.choice(RULES), hiding.ALLOW, rests.AFTER_A_LONG_REST],
        orders=upkeep.ORDERS,
    ),
    commands=CommandHooks(
        check=rolls.check,
        checks=partial(checks.names, RULES),
        chances=partial(checks.chances, RULES),
        attack=rolls.attack,
        weapons=partial(attacks.weapons, RULES),
        ways=(*WAYS, *HINDRANCES, rolls.INSPIRATION),
        cast=rolls.cast,
        spells=rolls.spells,
        actions=[
            injuries.STABILIZE,
            companions.COMMAND,
            *shared_actions.common(RULES),
            *mounts.ACTIONS,
            *interactions.ACTIONS,
        ],
        abilities=[injuries.STABILIZE_ABILITY, interactions.USE_ITEM],
        rests={"short": rests.short_rest, "long": rests.long_rest},
    ),
    turns=TurnHooks(
        order=turn_order.order,
        seat_late=turn_order.seat_late,
        unable=companions.unable,
        forced_turn=companions.forced_turn,
        has_more=partial(attacks.has_more, RULES),
        start=partial(upkeep.turn_start, RULES),
        end=injuries.turn_end,
        defend=partial(shared_actions.defend, RULES),
        urgent=companions.urgent,
        may_target=partial(upkeep.may_target, RULES),
        fight_end=partial(conditions.let_all_go, RULES),
        conditions=tuple(RULES.conditions()),
        lasting=conditions.lasting(RULES),
        afflict=partial(conditions.afflict, RULES),
    ),
    items=ItemHooks(
        catalogue=lambda house: carry.catalogue(),
        text=item_cards.item_text,
        coins=Coins({"cp": 1, "sp": 10, "gp": 100, "pp": 1000}, ("gp", "sp", "cp")),
        tags=carry.TAGS,
        load=carry.load,
        changed=carry.items_changed,
    ),
    content=ContentHooks(
        monsters=bestiary.monsters,
        spawn=bestiary.spawn,
        monster_needs=cards.NEEDS,
        monster_example=cards.EXAMPLE,
        topics=topics,
    ),
)
