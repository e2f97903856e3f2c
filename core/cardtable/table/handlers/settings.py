"""Moved to `setup`. This goes as soon as the router imports it from there."""

from cardtable.table.handlers.setup.settings import change

__all__ = ["change"]
