"""The few things that the adapter says for itself."""

import tomllib
from importlib.resources import files

_WORDING: dict[str, str] = tomllib.loads((files(__package__) / "en.toml").read_text("utf-8"))


def words(key: str, **facts: str) -> str:
    return _WORDING[key].format(**facts)
