"""What is for sale."""

from functools import cache

from engine.games.common import srd
from engine.games.common.data_files import data_file
from engine.model.creature import Item
from engine.model.house import House
from engine.names import fold

BRONZE_AGE = "bronze age"
_items = data_file(__package__, "items.toml", dict[str, tuple[Item, ...]])


def catalogue(house: House) -> tuple[Item, ...]:
    return _bronze_age() if BRONZE_AGE in house.options else _items()["items"]


@cache
def _bronze_age() -> tuple[Item, ...]:
    """Where both have an item, the book's price and numbers win."""
    own = _items()["items"]
    taken = {fold(item.name) for item in own}
    return (*own, *(item for item in srd.equipment() if fold(item.name) not in taken))
