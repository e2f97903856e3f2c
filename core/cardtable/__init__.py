"""The headless card service: games, tables, chat wording and the Redis store."""

from cardtable import _moved

_moved.install()
