"""Keeps a fault in the battle's code from costing a player their turn, their stack or the game."""

import logging
from collections.abc import Callable
from typing import TypeVar

from cardtable.plugin import Refusal

Found = TypeVar("Found")
Fallback = TypeVar("Fallback")

_log = logging.getLogger(__name__)


def unless_broken(work: Callable[[], Found], fallback: Fallback) -> Found | Fallback:
    """What `work` gives, or `fallback` if it raises anything but a `Refusal`."""
    try:
        return work()
    except Refusal:
        raise
    except Exception:
        # A battle knows no cards, so the traceback holds none.
        _log.exception("The battle's code failed")
        return fallback
