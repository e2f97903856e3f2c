"""Keyed wording, read from the TOML files that sit beside the code. docs/plugins.md gives the syntax.

An entry is a template, a list of templates that take turns, or a table of plural forms (`zero`, `one`,
`other`) chosen by the fact `count`. In a template:

    **bold**  __italic__  `code`  `!command`
    {fact}  {@fact} (a mention)  {facts:and}  {facts:or}  {facts:dots}  {facts:lines}  {facts:space}
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, TypeAlias

from cardtable.chat.posts import Span, SpanKind

BREAK = Span("text", "\n")


class Slot(NamedTuple):
    fact: str
    style: SpanKind
    joint: str
    mention: bool


class Literal(NamedTuple):
    """Code or a command, whose parts are shown as a single span."""

    style: SpanKind
    parts: tuple["Piece", ...]


Piece: TypeAlias = Span | Slot | Literal
Template: TypeAlias = tuple[Piece, ...]
Forms: TypeAlias = Mapping[str, tuple[Template, ...]]
Catalogue: TypeAlias = Mapping[str, Forms]

_STYLED = re.compile(r"\*\*(?P<bold>.+?)\*\*|__(?P<italic>.+?)__|`!(?P<command>.+?)`|`(?P<code>.+?)`")
_SLOT = re.compile(r"\{(@?)(\w+)(?::(and|or|dots|lines|space))?\}|\n")


@cache
def load_catalogue(packages: tuple[str, ...], language: str = "en") -> Catalogue:
    """The wording of `packages`, later ones winning. English fills any gap in a translation."""
    entries: dict[str, Forms] = {}
    for package in ("cardtable.plugin", *packages):
        entries.update(_entries("", tomllib.loads((files(package) / "en.toml").read_text("utf-8"))))
        for part in sorted(files(package).iterdir(), key=lambda file: file.name):
            if part.name.startswith("en.") and part.name.count(".") == 2:
                entries.update(_entries("", tomllib.loads(part.read_text("utf-8"))))
        translation = files(package) / f"{language}.toml"
        if language != "en" and translation.is_file():
            entries.update(_entries("", tomllib.loads(translation.read_text("utf-8"))))
    return entries


@cache
def languages_of(package: str) -> tuple[str, ...]:
    """English, and then each language that the package has a translation for."""
    names = {file.name.partition(".")[0] for file in files(package).iterdir() if file.name.endswith(".toml")}
    return ("en", *sorted(names - {"en"}))


def _entries(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, Forms]]:
    for name, entry in table.items():
        if prefix + name == "words":
            continue  # What players may type, which `plugin.words` reads.
        if not isinstance(entry, dict):
            yield prefix + name, {"other": _templates(entry)}
        elif "other" in entry and entry.keys() <= {"zero", "one", "other"}:
            yield prefix + name, {form: _templates(text) for form, text in entry.items()}
        else:
            yield from _entries(f"{prefix}{name}.", entry)


def _templates(entry: str | list[str]) -> tuple[Template, ...]:
    return tuple(tuple(_styled(text)) for text in ([entry] if isinstance(entry, str) else entry))


def _styled(text: str) -> Iterator[Piece]:
    position = 0
    for run in _STYLED.finditer(text):
        yield from _pieces(text[position : run.start()], "text")
        if run["bold"]:
            yield from _pieces(run["bold"], "bold")
        elif run["italic"]:
            yield from _pieces(run["italic"], "italic")
        else:
            parts = tuple(_pieces(run["command"] or run["code"], "text"))
            style: SpanKind = "command" if run["command"] else "code"
            fixed = len(parts) == 1 and isinstance(parts[0], Span)
            yield Span(style, run["command"] or run["code"]) if fixed else Literal(style, parts)
        position = run.end()
    yield from _pieces(text[position:], "text")


def _pieces(text: str, style: SpanKind) -> Iterator[Piece]:
    position = 0
    for slot in _SLOT.finditer(text):
        if slot.start() > position:
            yield Span(style, text[position : slot.start()])
        yield Slot(slot[2], style, slot[3] or "", bool(slot[1])) if slot[2] else BREAK
        position = slot.end()
    if position < len(text):
        yield Span(style, text[position:])
