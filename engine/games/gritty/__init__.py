"""Gritty Fantasy: Stone Age adventure in which one blow can kill."""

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
    arms,
    attacks,
    cards,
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
from engine.games.common.fifth.upgrading import upgrade_detail
from engine.games.gritty import bestiary, combat, creation, dying, growth, lore, sheet, shop
from engine.games.gritty.rules import RULES
from engine.games.gritty.state import Sheet, Track
from engine.model.money import Coins

GAME = Game(
    id="gritty",
    title="Gritty Fantasy",
    sheet=Sheet,
    track=Track,
    details=details.STORED,
    upgrade_detail=upgrade_detail,
    sheets=SheetHooks(
        blank=lambda: (Sheet(), Track()),
        fields=sheet.FIELDS,
        describe=sheet.describe,
        status=sheet.status,
        values=partial(scores.values, RULES),
    ),
    creation=CreationHooks(
        create=creation.create,
        scores=scores.SCORES,
        presets=creation.PRESETS,
        menus=creation.menus,
        choose=creation.choose,
        level_up=growth.level_up,
        level_picks=growth.level_picks,
    ),
    harm=HarmHooks(
        fold=dying.fold,
        vital=dying.vital,
        health=hit_points.health,
        prepare=partial(damage_rolls.prepare, RULES),
        after_harm=combat.after_harm,
        choices=[reactions.choice(RULES), hiding.ALLOW],
        orders=upkeep.ORDERS,
    ),
    commands=CommandHooks(
        check=dying.check,
        checks=dying.check_names,
        chances=dying.chances,
        attack=partial(attacks.attack, RULES),
        weapons=partial(attacks.weapons, RULES),
        ways=WAYS,
        actions=[dying.HEAL_ACTION, *shared_actions.common(RULES), combat.RECALL_LORE],
        abilities=[dying.HEAL_ABILITY, lore.PETITION],
        rests={"short": growth.short_rest, "long": growth.long_rest},
    ),
    turns=TurnHooks(
        order=combat.order,
        seat_late=combat.seat_late,
        unable=partial(upkeep.unable, RULES),
        forced_turn=dying.forced_turn,
        has_more=partial(attacks.has_more, RULES),
        start=partial(upkeep.turn_start, RULES),
        end=partial(upkeep.turn_end, RULES),
        defend=partial(shared_actions.defend, RULES),
        urgent=combat.urgent,
        may_target=partial(upkeep.may_target, RULES),
        fight_end=dying.fight_end,
        conditions=tuple(RULES.conditions()),
        lasting=conditions.lasting(RULES),
        afflict=partial(conditions.afflict, RULES),
    ),
    items=ItemHooks(
        catalogue=shop.catalogue,
        text=item_cards.item_text,
        coins=Coins({"cp": 1, "sp": 10, "gp": 100}, ("cp",)),
        tags=(*arms.TAGS, *arms.ARMOUR_TAGS),
    ),
    content=ContentHooks(
        monsters=bestiary.monsters,
        spawn=bestiary.spawn,
        monster_needs=cards.NEEDS,
        monster_example=cards.EXAMPLE,
        tables=lore.tables,
        options={shop.BRONZE_AGE: "Shops also sell all the equipment of SRD 5.1."},
        topics=lore.topics,
    ),
)
