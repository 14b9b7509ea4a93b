"""Effects, ledger entries and offers carry typed details. The tables are unchanged."""

from typing import Any

from alembic import op

from engine.uploads.upgrading import upgrade_encoded

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    driver: Any = op.get_bind().connection.driver_connection
    driver.create_function("upgraded", 2, upgrade_encoded)
    op.execute("UPDATE records SET doc = upgraded(kind, doc) WHERE kind = 'creature'")
