"""Alembic's entry point. `schema.py` hands it a connection that is already in a transaction."""

from alembic import context

from news_resources.db.connection import SCHEMA

context.configure(connection=context.config.attributes["connection"], version_table_schema=SCHEMA)
context.run_migrations()
