import pytest

from engine.model import commands as c
from engine.refusal import Refusal
from tests.engine.games.grot.setups import carried, fight, hero, sheet


def do(table, ability, dice=(), **options):
    return table.on("Ash", c.Do, ability=ability, dice=list(dice), **options)


def give(table, item, count=1, stats=""):
    return table.on("Ash", c.AddItem, item=item, count=count, stats=stats)


def test_a_nights_rest_restores_everything_but_wounds():
    table = hero("thief, heavy").harm("Ash", 10)
    table.set("Ash", negations="0/2", failure_range=4, meal="yes", reroll="yes")
    spent = table["Ash"]
    assert table.on("Ash", c.Dawn)["Ash"] == spent
    assert table.rest("Ash", "night").status("Ash") == "HP 10/10 · Negations 2/2 · Wounds 1"
    assert [table.field("Ash", name) for name in ("door", "meal", "reroll", "range")] == [
        "no",
        "no",
        "no",
        "1",
    ]


def test_repair_is_part_of_the_night_unless_the_server_separates_it():
    with pytest.raises(Refusal, match="night's rest"):
        do(hero().set("Ash", negations=0), "repair")
    table = hero(options=["separate repair"]).set("Ash", negations=0).rest("Ash", "night")
    assert table.field("Ash", "negations") == "0/1"
    assert do(table, "repair").field("Ash", "negations") == "1/1"
    with pytest.raises(Refusal, match="no repair"):
        do(table, "repair")


def test_one_meal_a_day_spends_2_rations_and_heals_a_d6():
    table = do(give(hero(), "ration", 4).harm("Ash", 8), "meal", [5])
    assert (table.field("Ash", "hp"), carried(table)["Rations"]) == ("7/10", 3)
    with pytest.raises(Refusal, match="already"):
        do(table, "meal")
    assert do(table.rest("Ash", "night").harm("Ash", 2), "meal", [6]).field("Ash", "hp") == "10/10"


def test_a_meal_needs_rations_a_reason_and_peace():
    with pytest.raises(Refusal, match="has 1"):
        do(hero().harm("Ash", 3), "meal")
    with pytest.raises(Refusal, match="full HP"):
        do(give(hero(), "rations"), "meal")
    with pytest.raises(Refusal, match="fight"):
        do(fight(), "meal")


def test_a_rewritten_wound_keeps_its_blow_and_heals_into_a_scar():
    table = hero().harm("Ash", "11 portcullis").set("Ash", wound="Flat foot: very flat.")
    assert "#1 Flat foot: very flat. (portcullis, 11 damage)" in sheet(table)
    do(table, "heal wound")
    assert table.field("Ash", "wounds") == "0"
    assert table.field("Ash", "scars") == "#1 Flat foot (portcullis, 11 damage)"
    with pytest.raises(Refusal, match="no wound"):
        do(table, "heal wound")


def test_one_of_several_wounds_is_named_by_number_or_name():
    table = hero().set("Ash", wound="#1 Limp | #2 Squint | #3 Boil").set("Ash", wound="1: Hobble")
    with pytest.raises(Refusal, match="1 for Hobble, 2 for Squint or 3 for Boil"):
        do(table, "heal wound")
    do(do(table, "heal wound", detail="squ"), "heal wound", detail="2")
    assert table.field("Ash", "wound") == "#1 Hobble"
    with pytest.raises(Refusal, match="no line 5"):
        table.set("Ash", wound="#5 Gout")
    assert table.set("Ash", wound="#1 none").field("Ash", "wounds") == "0"
    assert table.set("Ash", wounds=2).status("Ash").endswith("Wounds 2")


def test_the_state_field_kills_and_revives():
    table = hero()
    with pytest.raises(Refusal, match="Death's Door or death"):
        table.set("Ash", hp=0)
    assert table.set("Ash", status="dead").status("Ash") == "HP 0/10 · Negations 1/1 · dead"
    assert table.set("Ash", state="alive").status("Ash") == "HP 1/10 · Negations 1/1"


@pytest.mark.parametrize("pool", ["0/0", "0/1", "1/1", "1/2", "2/5"])
def test_negations_can_be_set_to_any_pool(pool):
    assert hero("warrior, shield").set("Ash", negations=pool).field("Ash", "negations") == pool


def load(table):
    return table.game.items.load(table["Ash"])


def test_slots_are_12_and_strength():
    # Two career items, a ration, a torch, two weapons and light armour; three trinkets take none.
    assert load(hero()) == "Slots 7/14"
    assert load(hero().set("Ash", str=-1)) == "Slots 7/11"
    assert load(hero().set("Ash", slots="7/16").on("Ash", c.SetField, field="slots", by=1)) == "Slots 7/17"


@pytest.mark.parametrize(
    ("item", "count", "slots"),
    [
        ("Maul", 1, 2),
        ("Heavy armour", 1, 2),
        ("Light armour", 1, 1),
        ("Reload", 3, 3),
        ("Grimoire", 1, 1),
        ("Anvil", 2, 2),
        ("torch", 5, 0),
        ("torches", 6, 1),
        ("rations", 5, 0),
        ("rations", 12, 2),
        ("gp", 1, 1),
        ("gp", 100, 1),
        ("gp", 101, 2),
        ("Rosary of gallstones", 4, 0),
    ],
)
def test_what_items_take(item, count, slots):
    assert load(give(hero(), item, count)) == f"Slots {7 + slots}/14"


def test_a_new_trinket_takes_no_slot_and_overloading_is_only_shown():
    assert load(give(hero(), "Conker", stats="trinket")) == "Slots 7/14"
    assert "Slots 15/14, overloaded" in give(hero(), "Anvil", 8).text


def test_there_are_no_levels_and_the_gm_grants_training_and_spells():
    table = fight()
    with pytest.raises(Refusal, match="no levels"):
        table.on("Ash", c.LevelUp)
    table.set("Ash", training="Fencing", spells="Curdle", package="warrior + thief", attack=1, damage_bonus=2)
    assert "#1 Fencing" in sheet(table) and table.game.commands.spells(table.scene, table.id("Ash")) == [
        "Curdle"
    ]
    table.attack("Ash", dice=[10, 2, 4, 3], how=("stealth",))
    assert [roll.total for roll in table.rolls] == [10 + 2 + 1 + 1 + 2, 4 + 1 + 3 + 2]
