"""The tests that every game must pass. docs/plugins.md shows how a plug-in runs them."""

from cardtable.contract.suite import GameContract

__all__ = ["GameContract"]
