"""One person at a terminal, playing in a private chat against computer players."""

from cardtable_adapters.terminal.adapter import TerminalAdapter

__all__ = ["TerminalAdapter"]
