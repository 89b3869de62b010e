"""Keep more about each issue: its routing, its fix, its links, drafts and reviews."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_INT = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_OPTIONAL_COLUMNS: dict[str, dict[str, sa.types.TypeEngine]] = {  # type: ignore[type-arg]
    "issues": {
        "would_answer": sa.Boolean(),
        "maintainer_last_at": sa.DateTime(),
        "done_at": sa.DateTime(),
        "type": sa.Text(),
        "labels_agree": sa.Boolean(),
        "fixed_by": _INT,
        "fixed_in": sa.Text(),
        "fix_checked_at": sa.DateTime(),
    },
    "conversations": {"draft": sa.Text(), "draft_digest": sa.Text(), "draft_subject": sa.Text()},
}


def upgrade() -> None:
    for table, columns in _OPTIONAL_COLUMNS.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind))
    op.add_column(
        "issues", sa.Column("suggested_labels", sa.JSON, nullable=False, server_default="[]")
    )
    op.add_column("reruns", sa.Column("rechecks", sa.JSON, nullable=False, server_default="{}"))
    op.execute("""
        UPDATE issues SET maintainer_last_at = (
            SELECT max(created_at) FROM posts
            WHERE issue_id = issues.id AND by_maintainer AND author != issues.author
        ) WHERE maintainer_answered_at IS NOT NULL
    """)
    op.create_table(
        "links",
        sa.Column(
            "repository_id",
            _INT,
            sa.ForeignKey("repositories.id", ondelete="CASCADE", name="fk_links_repository_id"),
        ),
        sa.Column("issue_number", _INT, autoincrement=False),
        sa.Column("key", sa.Text),
        sa.Column("learned", sa.JSON, nullable=False),
        sa.Column("is_complete", sa.Boolean, nullable=False),
        sa.Column("is_given_up", sa.Boolean, nullable=False),
        sa.Column("knowledge_digest", sa.Text, nullable=False),
        sa.Column("tried_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("repository_id", "issue_number", "key", name="pk_links"),
    )
    op.create_table(
        "reviews",
        sa.Column(
            "issue_id",
            _INT,
            sa.ForeignKey("issues.id", ondelete="CASCADE", name="fk_reviews_issue_id"),
        ),
        sa.Column("action", sa.Text),
        sa.Column("argument", sa.Text),
        sa.Column("actor", sa.Text, nullable=False),
        sa.Column("chosen_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("issue_id", "action", "argument", name="pk_reviews"),
    )
