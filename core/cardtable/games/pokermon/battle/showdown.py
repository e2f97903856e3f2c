"""Pokémon Showdown's data, as tools/battle_data.js wrote it. It is read once, when first needed."""

import json
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def _tables() -> dict[str, Any]:
    tables: dict[str, Any] = json.loads((files(__package__) / "showdown.json").read_bytes())
    return tables


def table(name: str) -> dict[str, Any]:
    rows: dict[str, Any] = _tables()[name]
    return rows
