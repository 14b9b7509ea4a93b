"""Records and the journal."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "records",
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("owner", sa.Integer, nullable=False),
        sa.Column("doc", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "journal",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("key", sa.Text, nullable=False, unique=True),
        sa.Column("at", sa.Integer, nullable=False),
        sa.Column("member", sa.Integer, nullable=False),
        sa.Column("channel", sa.Integer, nullable=False),
        sa.Column("party", sa.Integer, nullable=False),
        sa.Column("fight", sa.Integer, nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("rolled", sa.Boolean, nullable=False),
        sa.Column("touched", sa.Integer),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("events", sa.LargeBinary, nullable=False),
    )
    op.create_index("journal_by_channel", "journal", ["channel", "id"])
    op.create_index("journal_by_fight", "journal", ["fight", "id"])
    op.create_table(
        "touches",
        sa.Column("entry", sa.Integer, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("record", sa.Integer, nullable=False),
        sa.Column("kept", sa.Boolean, nullable=False),
        sa.Column("before", sa.LargeBinary),
    )
    op.create_index("touches_by_record", "touches", ["kind", "record", "entry"], unique=True)
    op.create_index("touches_by_entry", "touches", ["entry"])
    op.execute(
        """
        CREATE TRIGGER keep_fifty AFTER INSERT ON touches BEGIN
            UPDATE touches SET kept = 0, "before" = NULL WHERE rowid = (
                SELECT rowid FROM touches WHERE kind = NEW.kind AND record = NEW.record
                ORDER BY entry DESC LIMIT 1 OFFSET 50
            );
        END
        """
    )
