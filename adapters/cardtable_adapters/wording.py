"""The few things that an adapter says for itself, from the `en.toml` beside its code."""

import tomllib
from importlib.resources import files

from cardtable.chat.wording import Quote, Wording, phrase

__all__ = ["Quote", "Wording", "phrase", "read_wording"]


def read_wording(package: str) -> dict[str, str]:
    """The English templates, as they are written. `Wording` fills them in, in any language."""
    return tomllib.loads((files(package) / "en.toml").read_text("utf-8"))
