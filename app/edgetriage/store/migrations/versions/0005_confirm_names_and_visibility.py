"""Keep each repository's former names, and where its visibility came from."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for column in (
        sa.Column("other_names", sa.JSON, nullable=False, server_default="[]"),
        sa.Column("kept_private", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("is_confirmed", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("news_at", sa.DateTime),
    ):
        op.add_column("repositories", column)
