import pytest

from engine.model import commands as c
from engine.refusal import Refusal
from tests.engine.games.dont.setups import hero, injuries


def battered(stats="inspiration 2"):
    return hero(f"hp 0/26, injuries 2, {stats}")


def offered(table):
    return [label.split()[0] for label in table.offers("Ash")]


def test_a_short_rest_eats_a_ration_and_heals_no_injury():
    table = battered().rest("Ash", "short", [])
    assert (table.status("Ash"), table["Ash"].count("Rations")) == ("HP 26/26 · AC 12 · Injuries 2", 1)
    with pytest.raises(Refusal, match="takes a ration"):
        table.rest("Ash", "short").rest("Ash", "short")


def test_a_long_rest_restores_hp_and_spends_nothing_unasked():
    table = battered().rest("Ash", "long", [])
    assert (table.status("Ash"), table["Ash"].count("Rations")) == ("HP 26/26 · AC 12 · Injuries 2", 2)
    assert offered(table) == ["Heal", "Downtime", "Fill"]


def test_inspiration_buys_one_injury_or_downtime_but_not_both():
    table = battered().rest("Ash", "long").take("Ash", "Heal")
    assert (injuries(table), table.field("Ash", "Inspiration"), offered(table)) == (1, "1", ["Fill"])
    table.rest("Ash", "long", spend="downtime")
    assert (injuries(table), table.field("Ash", "Inspiration"), offered(table)) == (1, "0", ["Fill"])
    with pytest.raises(Refusal, match="not both"):
        battered().rest("Ash", "long", spend="injury, downtime")


def test_an_injury_needs_inspiration():
    with pytest.raises(Refusal, match="no inspiration"):
        battered("").rest("Ash", "long", spend="injury")


def test_empty_slots_fill_with_rations_if_wanted():
    table = battered().rest("Ash", "long", spend="injury and rations")
    assert (injuries(table), table["Ash"].count("Rations"), offered(table)) == (1, 13, [])


def test_a_town_sells_at_list_price_and_buys_at_half():
    table = hero().on("Ash", c.Buy, item="Handaxe")
    assert table.field("Ash", "Purse") == "5 gp"
    assert table.on("Ash", c.Sell, item="Handaxe").field("Ash", "Purse") == "7 gp 5 sp"
