"""Create the first tables"""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "budgets",
        sa.Column("installation_id", BIG, autoincrement=False, nullable=False),
        sa.Column("remaining", BIG),
        sa.Column("blocked_until", sa.DateTime()),
        sa.Column("next_turn", sa.DateTime()),
        sa.PrimaryKeyConstraint("installation_id", name="pk_budgets"),
    )
    op.create_table(
        "deliveries",
        sa.Column("guid", sa.Text(), nullable=False),
        sa.Column("received_at", sa.DateTime(), nullable=False),
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("action", sa.Text()),
        sa.Column("repository_github_id", BIG),
        sa.Column("issue_number", BIG),
        sa.Column("news", sa.Text()),
        sa.PrimaryKeyConstraint("guid", name="pk_deliveries"),
    )
    op.create_index("ix_deliveries_received_at", "deliveries", ["received_at"])
    op.create_index(
        "ix_deliveries_repository_github_id_issue_number",
        "deliveries",
        ["repository_github_id", "issue_number"],
    )

    op.create_table(
        "jobs",
        sa.Column("id", BIG, nullable=False),
        sa.Column("queue", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("arguments", sa.JSON(), nullable=False),
        sa.Column("delivery", sa.Text()),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("outcome", sa.Text()),
        sa.Column("failures", BIG, nullable=False),
        sa.Column("error", sa.Text()),
        sa.Column("worker", sa.Text()),
        sa.Column("claim", sa.Text()),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("finished_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name="pk_jobs"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_jobs_kind_key", "jobs", ["kind", "key"])
    op.create_index("ix_jobs_state_due_at", "jobs", ["state", "due_at"])

    op.create_table(
        "marks",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_marks"),
    )
    op.create_table(
        "repositories",
        sa.Column("id", BIG, nullable=False),
        sa.Column("github_id", BIG),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("private", sa.Boolean(), nullable=False),
        sa.Column("installation_id", BIG),
        sa.Column("app_id", BIG),
        sa.Column("watched_since", sa.DateTime()),
        sa.Column("swept_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name="pk_repositories"),
        sa.UniqueConstraint("github_id", name="uq_repositories_github_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "tallies",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("value", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("name", "label", name="pk_tallies"),
    )
    op.create_table(
        "workers",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("queues", sa.JSON(), nullable=False),
        sa.Column("seen_at", sa.DateTime(), nullable=False),
        sa.Column("stopped", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_workers"),
    )
    op.create_table(
        "writes",
        sa.Column("id", BIG, nullable=False),
        sa.Column("installation_id", BIG, nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_writes"),
    )
    op.create_index("ix_writes_installation_id_at", "writes", ["installation_id", "at"])

    op.create_table(
        "issues",
        sa.Column("id", BIG, nullable=False),
        sa.Column("repository_id", BIG, nullable=False),
        sa.Column("number", BIG, nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("is_open", sa.Boolean(), nullable=False),
        sa.Column("labels", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.Column("closed_at", sa.DateTime()),
        sa.Column("answered_at", sa.DateTime()),
        sa.Column("maintainer_answered_at", sa.DateTime()),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("class_id", sa.Text()),
        sa.Column("platform", sa.Text()),
        sa.Column("backend", sa.Text()),
        sa.Column("version", sa.Text()),
        sa.Column("knowledge_digest", sa.Text()),
        sa.ForeignKeyConstraint(
            ["repository_id"],
            ["repositories.id"],
            name="fk_issues_repository_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name="pk_issues"),
        sa.UniqueConstraint("repository_id", "number", name="uq_issues_repository_id_number"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_issues_created_at", "issues", ["created_at"])
    op.create_index("ix_issues_knowledge_digest", "issues", ["knowledge_digest"])
    op.create_index("ix_issues_repository_id_created_at", "issues", ["repository_id", "created_at"])

    op.create_table(
        "considered",
        sa.Column("issue_id", BIG, nullable=False),
        sa.Column("position", BIG, nullable=False),
        sa.Column("class_id", sa.Text(), nullable=False),
        sa.Column("standing", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("evidence", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["issue_id"], ["issues.id"], name="fk_considered_issue_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("issue_id", "position", name="pk_considered"),
    )
    op.create_index("ix_considered_class_id", "considered", ["class_id"])

    op.create_table(
        "conversations",
        sa.Column("issue_id", BIG, nullable=False),
        sa.Column("muted", sa.Boolean(), nullable=False),
        sa.Column("withdrawn", sa.JSON(), nullable=False),
        sa.Column("set_class", sa.Text()),
        sa.Column("set_in_comment", BIG),
        sa.Column("comment_deleted", sa.Boolean(), nullable=False),
        sa.Column("asked", sa.Boolean(), nullable=False),
        sa.Column("backlog", sa.Boolean(), nullable=False),
        sa.Column("answers", sa.JSON(), nullable=False),
        sa.Column("silence", sa.Text()),
        sa.Column("report_digest", sa.Text()),
        sa.Column("last_look", sa.JSON(), nullable=False),
        sa.Column("listing_digest", sa.Text()),
        sa.ForeignKeyConstraint(
            ["issue_id"], ["issues.id"], name="fk_conversations_issue_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("issue_id", name="pk_conversations"),
    )
    op.create_table(
        "diagnoses",
        sa.Column("issue_id", BIG, nullable=False),
        sa.Column("diagnosed_at", sa.DateTime(), nullable=False),
        sa.Column("comment", sa.Text()),
        sa.Column("environment", sa.JSON(), nullable=False),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["issue_id"], ["issues.id"], name="fk_diagnoses_issue_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("issue_id", name="pk_diagnoses"),
    )
    op.create_table(
        "excerpts",
        sa.Column("issue_id", BIG, nullable=False),
        sa.Column("position", BIG, nullable=False),
        sa.Column("post", BIG, nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("first_line", BIG, nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["issue_id"], ["issues.id"], name="fk_excerpts_issue_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("issue_id", "position", name="pk_excerpts"),
    )
    op.create_table(
        "facts",
        sa.Column("issue_id", BIG, nullable=False),
        sa.Column("position", BIG, nullable=False),
        sa.Column("class_id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["issue_id"], ["issues.id"], name="fk_facts_issue_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("issue_id", "position", name="pk_facts"),
    )
    op.create_index("ix_facts_class_id_name", "facts", ["class_id", "name"])

    op.create_table(
        "findings",
        sa.Column("issue_id", BIG, nullable=False),
        sa.Column("class_id", sa.Text(), nullable=False),
        sa.Column("position", BIG, nullable=False),
        sa.Column("pack", sa.Text(), nullable=False),
        sa.Column("standing", sa.Text(), nullable=False),
        sa.Column("regression", sa.Boolean(), nullable=False),
        sa.Column("set_by_maintainer", sa.Boolean(), nullable=False),
        sa.Column("facts", sa.JSON(), nullable=False),
        sa.Column("evidence", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["issue_id"], ["issues.id"], name="fk_findings_issue_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("issue_id", "class_id", name="pk_findings"),
    )
    op.create_index("ix_findings_class_id_issue_id", "findings", ["class_id", "issue_id"])

    op.create_table(
        "posts",
        sa.Column("issue_id", BIG, nullable=False),
        sa.Column("number", BIG, nullable=False),
        sa.Column("comment_id", BIG),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("by_bot", sa.Boolean(), nullable=False),
        sa.Column("by_maintainer", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime()),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["issue_id"], ["issues.id"], name="fk_posts_issue_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("issue_id", "number", name="pk_posts"),
    )
    op.create_table(
        "signatures",
        sa.Column("issue_id", BIG, nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("position", BIG, nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("explained", sa.Boolean(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("post", BIG, nullable=False),
        sa.Column("line", BIG, nullable=False),
        sa.Column("permalink", sa.Text()),
        sa.Column("module", sa.Text()),
        sa.ForeignKeyConstraint(
            ["issue_id"], ["issues.id"], name="fk_signatures_issue_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("issue_id", "fingerprint", name="pk_signatures"),
    )
    op.create_index(
        "ix_signatures_fingerprint_explained_issue_id",
        "signatures",
        ["fingerprint", "explained", "issue_id"],
    )
