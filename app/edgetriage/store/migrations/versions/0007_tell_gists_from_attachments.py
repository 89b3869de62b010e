"""Tell gists, which can change, from attachments."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column(
        "links", sa.Column("is_gist", sa.Boolean, nullable=False, server_default=sa.false())
    )
    # Only a digest of the address is stored. The next download corrects a wrong guess.
    op.execute("""
        UPDATE links SET is_gist = true WHERE EXISTS (
            SELECT 1 FROM posts JOIN issues ON issues.id = posts.issue_id
            WHERE issues.repository_id = links.repository_id AND issues.number = links.issue_number
            AND (posts.text LIKE '%//gist.%' OR posts.text LIKE '%/gist/%')
        )
    """)
