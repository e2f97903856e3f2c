"""Moved to `setup`. This goes as soon as the router imports it from there."""

from cardtable.table.handlers.setup.followers import follow

__all__ = ["follow"]
