"""Grot and Grime: armour that negates blows, Death's Door, and magic that sours with use."""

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
from engine.games.common import hit_points, multiattack
from engine.games.grot import (
    armour,
    checks,
    choices,
    combat,
    content,
    creation,
    display,
    items,
    magic,
    odds,
    recovery,
    weapons,
    wounds,
)
from engine.games.grot.fields import FIELDS
from engine.games.grot.sheet import ATTRIBUTES, Sheet, Track
from engine.games.grot.upgrading import upgrade_detail

GAME = Game(
    id="grot",
    title="Grot and Grime",
    sheet=Sheet,
    track=Track,
    details=[checks.Retry],
    upgrade_detail=upgrade_detail,
    sheets=SheetHooks(
        blank=lambda: (Sheet(), Track()),
        fields=FIELDS,
        describe=display.describe,
        status=display.status,
        values=display.values,
    ),
    creation=CreationHooks(
        create=creation.create,
        scores=ATTRIBUTES,
        presets=choices.PRESETS,
        menus=choices.menus,
        choose=choices.choose,
    ),
    harm=HarmHooks(
        fold=wounds.fold,
        vital=wounds.vital,
        health=hit_points.health,
        narrate=wounds.narrate,
        defences=[armour.NEGATE],
        choices=[checks.REROLL],
        has_order=checks.has_order,
    ),
    commands=CommandHooks(
        check=checks.check,
        checks=lambda creature: checks.CHECKS,
        chances=odds.chances,
        attack=combat.attack,
        weapons=lambda scene, who: [weapon.name for weapon in weapons.arsenal(scene[who])],
        ways=combat.WAYS,
        cast=magic.cast,
        spells=magic.spells,
        actions=[combat.SNEAK_ATTACK],
        abilities=recovery.ABILITIES,
        rests={"night": recovery.night},
    ),
    turns=TurnHooks(
        has_more=multiattack.has_more,
    ),
    items=ItemHooks(
        catalogue=items.catalogue,
        tags=items.TAGS,
        load=items.load,
        changed=weapons.recognise_weapons,
    ),
    content=ContentHooks(
        monsters=lambda: content.monster_file().monsters,
        monster_needs=[["HP", "Hit Dice"]],
        monster_example="hd 2, attack +1, damage 1d6, tier mook, negations 1",
        tables=lambda: content.table_file().tables,
        custom_kinds={"spell": items.Spell},
        options=recovery.OPTIONS,
        topics=lambda: content.rule_file().topics,
    ),
)
