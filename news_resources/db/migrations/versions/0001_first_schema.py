"""The first schema: the files in 0001/, one per subject, in order."""

from pathlib import Path

from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    for subject in sorted((Path(__file__).parent / revision).glob("*.sql")):
        op.get_bind().exec_driver_sql(subject.read_text("utf-8"), execution_options={"no_parameters": True})
