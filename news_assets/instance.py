"""Points Dagster at Contraste's home and database."""

import os
from pathlib import Path

from news_resources.db.connection import locked
from news_resources.db.schema import require_room_for_dagster
from news_resources.newsroom import Newsroom

WORKSPACE = Path(__file__).with_name("workspace.yaml")
CONFIG = Path(__file__).with_name("dagster.yaml")


def prepare_dagster(room: Newsroom) -> Path:
    """Set the environment that Dagster, here or in a child process, reads. Returns Dagster's home."""
    home = room.settings.home / "dagster"
    # Dagster opens its storage before it loads our code, so the database must be up by then.
    with locked(room.db, "dagster"):
        require_room_for_dagster(room.db)
        home.mkdir(parents=True, exist_ok=True)
        config = home / CONFIG.name
        if not config.exists() or config.read_bytes() != CONFIG.read_bytes():
            config.write_bytes(CONFIG.read_bytes())
    os.environ.update(DAGSTER_HOME=str(home), DATABASE_URL=room.database_url)
    return home
