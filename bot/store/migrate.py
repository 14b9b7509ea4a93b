"""Creating a guild's file, and bringing an old one up to date. These block, so run them in a thread."""

import sqlite3
import threading
from pathlib import Path

import migrations
from bot.store.errors import NotUpgraded, TooNew
from bot.store.files import Durable, copy_database, existing, opened, written_whole
from bot.store.folder import SUFFIX, Folder

SCRIPTS = Path(migrations.__file__).parent
REVISIONS = sorted(path.name[:4] for path in (SCRIPTS / "versions").glob("[0-9]*.py"))

# Two Alembic runs at once crash the interpreter, even on different files.
_one_at_a_time = threading.Lock()


def is_current(revision: str) -> bool:
    if revision not in REVISIONS:
        raise TooNew
    return revision == REVISIONS[-1]


def create(path: Path) -> None:
    with written_whole(path) as partial:
        _run_alembic(partial)
        with opened(partial) as connection:
            connection.execute("PRAGMA journal_mode=WAL")


def upgrade(folder: Folder, guild_id: int, revision: str) -> None:
    try:
        copy_database(folder.guild(guild_id), folder.backups(guild_id) / f"format-{revision}{SUFFIX}")
        _run_alembic(folder.guild(guild_id))
    except Exception as error:
        raise NotUpgraded from error


def _run_alembic(path: Path) -> None:
    import sqlalchemy as sa
    from alembic import command
    from alembic.config import Config

    # Left to itself the driver commits around DDL, and a failed migration would stay half done.
    engine = sa.create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(existing(path), uri=True, isolation_level=None, factory=Durable),
        poolclass=sa.NullPool,
    )
    sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    with _one_at_a_time, engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
        command.upgrade(config, "head")
        # Undo must not put a record back in an old shape.
        connection.exec_driver_sql('UPDATE touches SET kept = 0, "before" = NULL')
