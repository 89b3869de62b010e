"""Keep each choice on the dashboard so that it can be undone, and mark what nobody has seen."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_INT = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "choices",
        sa.Column("id", _INT),
        sa.Column(
            "issue_id",
            _INT,
            sa.ForeignKey("issues.id", ondelete="CASCADE", name="fk_choices_issue_id"),
            nullable=False,
        ),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("action", "argument", "actor")),
        sa.Column("chosen_at", sa.DateTime, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("part_of", _INT),
        *(
            sa.Column(name, sa.Text)
            for name in ("refusal", "undone_by", "subject", "draft", "text", "reason")
        ),
        sa.Column("effect", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_choices"),
        sqlite_autoincrement=True,
    )
    for column in ("issue_id", "state", "subject"):
        op.create_index(f"ix_choices_{column}", "choices", [column])
    op.execute("""
        INSERT INTO choices (
            issue_id, action, argument, actor, chosen_at, state, subject, draft, effect
        )
        SELECT reviews.issue_id, action, argument, actor, chosen_at, 'queued', draft_subject, draft,
            '{}'
        FROM reviews LEFT JOIN conversations
            ON conversations.issue_id = reviews.issue_id AND draft_digest = argument
        ORDER BY chosen_at
    """)
    op.drop_table("reviews")

    op.add_column("conversations", sa.Column("unsent_edit", sa.Text))
    op.add_column("verdicts", sa.Column("reason", sa.Text))
    op.add_column("issues", sa.Column("reopened_at", sa.DateTime))
    op.add_column(
        "issues", sa.Column("dismissed_labels", sa.JSON, nullable=False, server_default="[]")
    )
    op.add_column("posts", sa.Column("unseen_since", sa.DateTime))
    op.add_column(
        "posts", sa.Column("is_hidden", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.execute("""
        UPDATE posts SET unseen_since = created_at
        WHERE number > 0 AND NOT by_maintainer AND NOT by_bot AND EXISTS (
            SELECT 1 FROM issues
            WHERE issues.id = posts.issue_id AND issues.author = posts.author
                AND (maintainer_last_at IS NULL OR maintainer_last_at < posts.created_at)
                AND (done_at IS NULL OR done_at < posts.created_at)
        )
    """)
