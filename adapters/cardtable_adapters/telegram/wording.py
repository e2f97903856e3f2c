"""The few things that the adapter says itself."""

import tomllib
from importlib.resources import files

WORDING: dict[str, str] = tomllib.loads((files("cardtable_adapters.telegram") / "en.toml").read_text("utf-8"))
