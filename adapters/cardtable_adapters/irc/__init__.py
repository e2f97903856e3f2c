"""IRC, on pydle. docs/irc.md describes it for operators."""

from cardtable_adapters.irc.adapter import IrcAdapter

__all__ = ["IrcAdapter"]
