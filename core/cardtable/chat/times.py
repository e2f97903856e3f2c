"""Moments in words, for platforms that cannot show a reader their own time."""

from datetime import UTC, datetime
from functools import lru_cache

from babel.dates import format_skeleton

from cardtable.chat.languages import locale_of


def deadline_text(seconds: int, language: str, *, with_date: bool) -> str:
    """Such as "14:32 UTC". It is rounded down, so that nobody is told they have longer than they do."""
    return _minute_text(seconds // 60, language, with_date)


@lru_cache(maxsize=256)
def _minute_text(minute: int, language: str, with_date: bool) -> str:
    moment, locale = datetime.fromtimestamp(minute * 60, UTC), locale_of(language)
    day = f"{format_skeleton('MMMEd', moment, locale=locale)} " if with_date else ""
    return f"{day}{moment:%H:%M} UTC"
