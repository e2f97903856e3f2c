"""The one job that workers run."""

from contextvars import ContextVar

from cardtable_workers.shift import Shift

current_shift: ContextVar[Shift] = ContextVar("current_shift")


def drain() -> None:
    """It takes no arguments: the tables' inboxes are the record, and a job is only a wake-up."""
    current_shift.get().drain()
