"""The one job that workers run."""

from contextvars import ContextVar

from cardtable_workers.table_runner import TableRunner

current_runner: ContextVar[TableRunner] = ContextVar("current_runner")


def drain() -> None:
    """It takes no arguments: the tables' inboxes are the record, and a job is only a wake-up."""
    current_runner.get().drain()
