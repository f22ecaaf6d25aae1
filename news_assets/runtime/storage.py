"""Dagster's own tables: made all at once, and cheap enough to write to for a run of years."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, Self

import dagster as dg
import sqlalchemy
from dagster._core.storage.event_log.schema import SqlEventLogStorageMetadata, SqlEventLogStorageTable
from dagster._core.storage.runs.schema import RunStorageSqlMetadata
from dagster._core.storage.schedules.schema import ScheduleStorageSqlMetadata
from dagster._core.storage.sql import stamp_alembic_rev
from dagster._daemon.auto_run_reexecution.event_log_consumer import DAGSTER_EVENT_TYPES, _create_cursor_key
from dagster._record import replace
from dagster_postgres import PostgresEventLogStorage
from dagster_postgres.event_log import event_log
from dagster_postgres.utils import pg_alembic_config, pg_url_from_config


def create_tables(url: str) -> None:
    """In one transaction. Dagster makes them one by one, and never finishes if it was killed halfway."""
    with sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool).begin() as connection:
        for tables in (RunStorageSqlMetadata, SqlEventLogStorageMetadata, ScheduleStorageSqlMetadata):
            tables.create_all(connection)
        stamp_alembic_rev(pg_alembic_config(event_log.__file__), connection)
    with dg.DagsterInstance.get() as instance:
        instance.run_storage.migrate()
        if schedules := instance.schedule_storage:
            schedules.migrate()
            schedules.optimize()
        instance.run_storage.optimize()
        instance.event_log_storage.reindex_events()
        instance.event_log_storage.reindex_assets()
        # Without them the daemon's first start prints warnings that look like a fault.
        cursors = dict.fromkeys(map(_create_cursor_key, DAGSTER_EVENT_TYPES), "0")
        instance.daemon_cursor_storage.set_cursor_values(cursors)


class EventLog(PostgresEventLogStorage):
    """Dagster's own opens two connections per event, and plans each asset's each day as one."""

    @classmethod
    def from_config_value(cls, inst_data: Any, config_value: Mapping[str, Any]) -> Self:
        log = cls(pg_url_from_config(config_value), inst_data=inst_data)
        log._engine = sqlalchemy.create_engine(
            log.postgres_url, isolation_level="AUTOCOMMIT", pool_size=2, max_overflow=-1, pool_pre_ping=True
        )
        return log

    def store_event_batch(self, events: Sequence[dg.EventLogEntry]) -> None:
        insert = SqlEventLogStorageTable.insert().returning(
            SqlEventLogStorageTable.c.id, sort_by_parameter_order=True
        )
        for asset, alike in groupby(events, lambda event: event.get_dagster_event().asset_key):
            *others, last = alike
            if not asset:  # checks, of which a run has few
                super().store_event_batch([*map(_for_whole_run, [*others, last])])
                continue
            if others:
                with self.index_transaction() as connection:
                    ids = connection.scalars(insert, [*map(self._event_to_row, others)]).all()
                    self._store_asset_event_tags(connection, others, ids)
            self.store_event(last)  # which also updates the asset's own row

    def dispose(self) -> None:
        super().dispose()
        self._engine.dispose()


def _for_whole_run(entry: dg.EventLogEntry) -> dg.EventLogEntry:
    """A check is evaluated once a run. Dagster plans it for each day, and those would stay pending."""
    event = entry.get_dagster_event()
    planned = replace(event.asset_check_planned_data, partitions_subset=None)
    return entry._replace(dagster_event=event._replace(event_specific_data=planned))
