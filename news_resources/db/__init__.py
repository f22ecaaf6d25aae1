"""Postgres: the embedded server, migrations, and one module of SQL per subject."""
