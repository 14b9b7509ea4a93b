"""Tables, a server's own content and settings, and `/rules`."""

from collections.abc import Sequence

from gritbot.bot.play.content import house_options
from gritbot.bot.play.reference import Article
from gritbot.bot.store.kinds import Server
from gritbot.bot.views.reply import Reply
from gritbot.bot.views.sheets import section_lines
from gritbot.bot.views.text import bold, escape
from gritbot.engine import games
from gritbot.engine.core.state import Piece
from gritbot.engine.core.tables import Drawn, Table

MARKS = {"text": "", "reading": "our reading", "house": "house rule"}


def drawn_reply(result: tuple[Table, Sequence[Drawn]], private: bool) -> Reply:
    table, draws = result
    heading = f"{bold(table.name)} (d{table.sides}{', house rule' * table.house})"
    return Reply([heading, *(f"`{drawn.face}` {escape(drawn.text)}" for drawn in draws)], private)


def tables_reply(result: tuple[str, Sequence[Table], Sequence[Table]]) -> Reply:
    game, own, built_in = result
    lines = []
    for title, tables in (("This server's tables", own), (games.TITLES[game], built_in)):
        lines += [bold(title)] * bool(tables)
        lines += [
            f"- {escape(table.name)} (d{table.sides}{', house rule' * table.house})" for table in tables
        ]
    return Reply(lines or [f"{games.TITLES[game]} has no tables. Add your own with `/table import`."], True)


def pieces_reply(pieces: Sequence[Piece]) -> Reply:
    lines = [f"{bold(piece.name)}: {escape(piece.stats)}" for piece in pieces]
    return Reply(lines or ["This server has none yet. Give a `name` and `stats`, or a `file`."], True)


def server_reply(result: tuple[Server, bool]) -> Reply:
    server, changed = result
    lines = [
        f"Default game: **{games.TITLES.get(server.game, 'the one last played')}**",
        f"GM role: {f'<@&{server.gm_role}>' if server.gm_role else '**none**'}",
    ]
    for name, effect in house_options().items():
        lines += [f"{escape(name)}: **{'on' if name in server.options else 'off'}**", f"-# {escape(effect)}"]
    return Reply(lines, not changed)


def article_reply(found: Sequence[Article], private: bool) -> Reply:
    article, others = found[0], found[1:]
    notes = " · ".join(filter(None, (games.TITLES[article.game], article.kind, MARKS[article.mark])))
    lines = [f"### {escape(article.name)}", f"-# {escape(notes)}", *section_lines(article.sections)]
    if others:
        lines.append(f"-# See also: {escape(', '.join(other.name for other in others))}")
    # A monster's card has its numbers.
    return Reply(lines, private or article.kind == "monster")
