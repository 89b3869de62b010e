"""Keep the reader's calls, and the results of its exams."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_BIG_INT = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "reader_calls",
        sa.Column("issue_id", _BIG_INT, sa.ForeignKey("issues.id", ondelete="CASCADE")),
        sa.Column("digest", sa.Text),
        sa.Column("state", sa.Text, nullable=False, index=True),
        sa.Column("holds_a_post", sa.Boolean, nullable=False),
        sa.Column("asked_at", sa.DateTime, nullable=False),
        sa.Column("prompt", sa.JSON),
        sa.Column("reply", sa.JSON),
        sa.Column("fault", sa.Text, nullable=False),
        sa.Column("tokens_in", _BIG_INT, nullable=False),
        sa.Column("tokens_out", _BIG_INT, nullable=False),
        sa.Column("subject", sa.Text),
        sa.Column("is_for_posting", sa.Boolean),
        sa.Column("in_words", sa.Text),
        sa.PrimaryKeyConstraint("issue_id", "digest"),
    )
    op.create_table(
        "reader_exams",
        sa.Column("endpoint", sa.Text, primary_key=True),
        sa.Column("passed", sa.Boolean, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("tokens", _BIG_INT, nullable=False),
        sa.Column("sat_at", sa.DateTime, nullable=False),
    )
