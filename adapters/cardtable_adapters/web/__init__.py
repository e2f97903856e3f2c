"""The table in a browser. docs/web.md describes it."""

from cardtable_adapters.web.adapter import WebAdapter

__all__ = ["WebAdapter"]
