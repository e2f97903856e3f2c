"""The few things that an adapter says for itself, from the `en.toml` beside its code."""

import tomllib
from importlib.resources import files


def read_wording(package: str) -> dict[str, str]:
    return tomllib.loads((files(package) / "en.toml").read_text("utf-8"))
