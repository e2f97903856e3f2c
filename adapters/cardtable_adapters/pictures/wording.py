"""The few words that a picture adds to those of its game."""

from functools import lru_cache

from cardtable_adapters.wording import Wording

WORDING = Wording(__package__)


@lru_cache(maxsize=1024)
def words(language: str, key: str, **facts: int) -> str:
    return WORDING.text(f"picture.{key}", language, prefix="", **facts)
