"""Drafts the migration for a change to the tables.

python tools/draft_migration.py "Add the audit log"
"""

import sys
import tempfile

from alembic import command
from alembic.script import ScriptDirectory

from edgetriage.store.migrate import alembic_config, open_database


def draft(message: str) -> None:
    with tempfile.TemporaryDirectory() as directory:
        database = open_database(f"sqlite:///{directory}/draft.db")
        with database.engine.begin() as connection:
            config = alembic_config(connection)
            number = int(ScriptDirectory.from_config(config).get_current_head() or 0) + 1
            command.revision(config, message, autogenerate=True, rev_id=f"{number:04}")
        database.close()


if __name__ == "__main__":
    draft(" ".join(sys.argv[1:]))
