"""The few things that the adapter says for itself."""

from cardtable_adapters.wording import read_wording

_WORDING = read_wording(__package__)


def words(key: str, **facts: str) -> str:
    return _WORDING[key].format(**facts)
