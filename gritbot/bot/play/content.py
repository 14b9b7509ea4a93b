"""A server's settings, tables, monsters, spells and manoeuvres."""

from collections.abc import Sequence

from msgspec.structs import replace

from gritbot.bot.play import stepping
from gritbot.bot.play.visit import Visit
from gritbot.bot.store.kinds import CONTENT, SERVER, TABLES, Content, Server
from gritbot.engine import games
from gritbot.engine.core import tables
from gritbot.engine.core.state import Piece
from gritbot.engine.core.tables import Drawn, Table
from gritbot.engine.names import find, fold, listing, matches, pick, pick_item, pick_word
from gritbot.engine.refusal import Refusal
from gritbot.engine.uploads.pieces import MONSTER

MAX_TABLES = 200
MAX_TABLE_BYTES = 5_000_000
MAX_PIECES = 1000
MAX_DRAWS = 20


def house_options() -> dict[str, str]:
    loaded = map(games.load, games.TITLES)
    return {name: f"{game.title}: {effect}" for game in loaded for name, effect in game.options.items()}


def configure(
    visit: Visit, game: str | None, role: int | None, option: str | None, on: bool
) -> tuple[Server, bool]:
    """The settings, and whether this changed them. A role of 0 clears it."""
    old = visit.server
    if game or role is not None or option:
        visit.need_admin()
    new = replace(old, game=game or old.game, gm_role=old.gm_role if role is None else role)
    if option:
        name = pick_word(option, house_options(), "house option")
        new = replace(new, options=tuple(sorted({*old.options, name} if on else set(old.options) - {name})))
    if new != old:
        visit.records.put(SERVER, 0, new)
        stepping.announce(visit, "The server's settings change.")
    return new, new != old


def known_tables(visit: Visit, game: str | None = None) -> dict[str, Table]:
    return tables.by_name(games.load(game or visit.game_here()).tables(), visit.records.all(TABLES))


def every_table(visit: Visit) -> dict[str, Table]:
    """The other games' too, where no name clashes."""
    others = (games.load(game).tables() for game in games.TITLES)
    return tables.by_name(*others, known_tables(visit).values())


def roll_table(visit: Visit, name: str, times: int) -> tuple[Table, list[Drawn]]:
    if not 1 <= times <= MAX_DRAWS:
        raise Refusal(f"A table can be rolled from 1 to {MAX_DRAWS} times at once.")
    known = known_tables(visit)
    if not any(fold(name) in key for key in known) and fold(name) in (everywhere := every_table(visit)):
        known = everywhere
    table = pick_item(name, known.values(), lambda each: each.name, "table")
    return table, [tables.draw(table, known, visit.budget) for _ in range(times)]


def list_tables(visit: Visit, game: str | None) -> tuple[str, list[Table], list[Table]]:
    game, own = game or visit.game_here(), visit.records.all(TABLES)
    return game, own, [table for table in games.load(game).tables() if not find(table.name, own)]


def _table_id(visit: Visit, name: str) -> int:
    return next((key for key, table in visit.records.items(TABLES) if fold(table.name) == fold(name)), 0)


def import_table(visit: Visit, table: Table) -> str:
    visit.need_editor()
    old = _table_id(visit, table.name)
    visit.records.put(TABLES, old or visit.new_id(), table)
    own = visit.records.all(TABLES)
    if len(own) > MAX_TABLES or sum(len(row) for each in own for row in each.rows) > MAX_TABLE_BYTES:
        raise Refusal(
            f"A server can have at most {MAX_TABLES} tables, of 5 MB in all.", "/table remove name:…"
        )
    built_in = [each for game in games.TITLES for each in games.load(game).tables()]
    tables.refuse_circles(tables.by_name(built_in, own), table)
    near = [
        each.name
        for each in built_in
        if len(table.name) > 3 and fold(table.name).removesuffix("s") in fold(each.name)
    ]
    if old:
        effect = "It replaces this server's table of that name; /undo brings that back."
    elif find(table.name, built_in):
        effect = "It is used in place of the built-in one."
    else:
        effect = f'To replace the built-in "{near[0]}", import it under that name.' if near else ""
    rows = f"{len(table.rows)} row{'s' * (len(table.rows) > 1)}"
    return stepping.announce(visit, f'Table "{table.name}" is saved, with {rows}. {effect}')


def remove_table(visit: Visit, name: str) -> str:
    visit.need_editor()
    table = pick(name, visit.records.all(TABLES), "table of this server's")
    visit.records.put(TABLES, _table_id(visit, table.name), None)
    return stepping.announce(visit, f'Table "{table.name}" is removed; /undo brings it back.')


def content_kind(visit: Visit, game: str | None, typed: str) -> tuple[str, str]:
    """The game and kind that a `/server content` command means."""
    visit.need_editor()
    loaded = games.load(game or visit.game_here())
    kinds = [MONSTER, *loaded.pieces]
    if not (found := matches(typed, kinds, str)):
        raise Refusal(
            f"A server can add to {loaded.title}: {listing(kinds, 'and')}.", "/server content kind:… game:…"
        )
    return loaded.id, pick_word(found[0] if len(found) == 1 else typed, kinds, "kind of content")


def _pieces(visit: Visit, game: str, kind: str) -> dict[int, Piece]:
    return {key: c.piece for key, c in visit.records.items(CONTENT) if (c.game, c.piece.kind) == (game, kind)}


def list_pieces(visit: Visit, game: str, kind: str) -> list[Piece]:
    visit.need_editor()
    return list(_pieces(visit, game, kind).values())


def save_pieces(visit: Visit, game: str, pieces: Sequence[Piece]) -> str:
    visit.need_editor()
    kind = pieces[0].kind
    ids = {fold(piece.name): key for key, piece in _pieces(visit, game, kind).items()}
    for piece in pieces:
        visit.records.put(CONTENT, ids.get(fold(piece.name)) or visit.new_id(), Content(game, piece))
    if len(visit.records.all(CONTENT)) > MAX_PIECES:
        raise Refusal(f"A server can have at most {MAX_PIECES:,} monsters, spells and manoeuvres.")
    replaced = [piece.name for piece in pieces if fold(piece.name) in ids]
    text = f"Saved for {games.TITLES[game]}: {kind} {listing((piece.name for piece in pieces), 'and')}."
    return stepping.announce(
        visit, text + f" Replaced: {listing(replaced, 'and')}; /undo goes back." * bool(replaced)
    )


def remove_piece(visit: Visit, game: str, kind: str, name: str) -> str:
    visit.need_editor()
    pieces = _pieces(visit, game, kind)
    piece = pick(name, pieces.values(), f"{kind} of this server's")
    visit.records.put(CONTENT, next(key for key, each in pieces.items() if each is piece), None)
    return stepping.announce(visit, f"The {kind} {piece.name} is removed; /undo brings it back.")
