"""The log of every table."""

import sqlalchemy as sql
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "log",
        sql.Column("table_id", sql.Text, primary_key=True),
        sql.Column("number", sql.Integer, primary_key=True, autoincrement=False),
        sql.Column("kind", sql.Text, nullable=False),
        sql.Column("data", sql.Text, nullable=False),
        sql.Column("at", sql.Double, nullable=False),
        sqlite_with_rowid=False,
    )
    first = sql.text("number = 0")
    op.create_index("openings", "log", ["at"], sqlite_where=first, postgresql_where=first)
