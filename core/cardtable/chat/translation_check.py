"""Checks one package's translation against its English, for `cardtable translations`."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from cardtable.chat.catalogue import Forms, read_entries
from cardtable.chat.languages import EXACT_FORMS, common_wording, plural_forms
from cardtable.chat.posts import Span
from cardtable.chat.templates import Literal, Template, slots
from cardtable.plugin.wording_files import tables

#: Characters, with `_A_FACT` for each fact. Telegram's limits are the tightest of any platform's.
LONGEST = {"button": 40, "menu entry": 256, "pop-up": 200, "message": 3500}
_A_FACT = 6
#: What is shorter than this in English may be shown in a pop-up.
_FITS_A_POPUP = 130


class Problem(NamedTuple):
    """A `missing` entry is shown in English, so it alone does no harm."""

    key: str
    text: str
    missing: bool = False


def check(package: str, language: str) -> list[Problem]:
    """Raises `BadWordingFile`."""
    english = _entries(tables(package, "en", added=False), "en")
    files = tables(package, language, own=language != "en")
    translated = _entries(files, language)
    optional = dict(read_entries(common_wording(language), language)) if language != "en" else english
    problems = [Problem(key, "is not text") for table in files for key in _not_text(table)]
    problems += [
        Problem(key, "is missing", missing=True) for key in english if key not in translated.keys() | optional
    ]
    for key, forms in translated.items():
        if key not in english:
            problems.append(Problem(key, "is not a key of the English wording"))
        else:
            problems += [Problem(key, text) for text in dict.fromkeys(_faults(key, english[key], forms))]
    return problems


def _entries(files: list[Mapping[str, Any]], language: str) -> dict[str, Forms]:
    return dict(entry for table in files for entry in read_entries(table, language))


def _not_text(table: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for name, entry in table.items():
        if isinstance(entry, dict):
            yield from _not_text(entry, f"{prefix}{name}.") if prefix + name != "words" else ()
        elif not _is_text(entry):
            yield prefix + name


def _is_text(entry: object) -> bool:
    lines = entry if isinstance(entry, list) and entry else [entry]
    return all(isinstance(line, str) for line in lines)


def _faults(key: str, english: Forms, forms: Forms) -> Iterator[str]:
    for fact in sorted(forms.facts() - english.facts()):
        yield f"uses {{{fact}}}, which English does not" + " (plural forms need it)" * (fact == "count")
    yield from _plural_faults(english, forms)
    for form, templates in forms.items():
        models = english.get("one" if form == "single" else form, english["other"])
        needed = set.intersection(*map(_contents, models))
        for template in templates:
            # A form for one number may spell the number out.
            is_exact = form in EXACT_FORMS.values() or len(plural_forms(forms.language).get(form, ())) == 1
            spelt = (
                {"{count}"} if is_exact or form not in plural_forms(forms.language) | {"other": 0} else set()
            )
            counted = set() if is_exact else set.intersection(*map(_contents, english["other"])) & {"{count}"}
            for part in sorted((needed | counted) - spelt - _contents(template)):
                yield f"leaves out {part}" + f" in its form `{form}`" * (len(forms) > 1)
            kind = _kind(key, max(map(_length, models)))
            most = max(LONGEST[kind], *map(_length, models))
            if _length(template) > most:
                yield f"is {_length(template)} characters long, and a {kind} holds {most}"
            if kind in ("button", "menu entry") and any(piece == ("text", "\n", "") for piece in template):
                yield f"has a line break, which a {kind} cannot show"


def _plural_faults(english: Forms, forms: Forms) -> Iterator[str]:
    own = plural_forms(forms.language).keys()
    if "zero" in english and "zero" not in forms:
        yield "needs the form `zero`, as in English"
    by_rule = forms.keys() - {*EXACT_FORMS.values(), "other"}
    if by_rule:
        for form in sorted(own - forms.keys()):
            yield f"needs the plural form `{form}`"
    for form in sorted(by_rule - own):
        yield f"has the form `{form}`, which this language does not use"


def _contents(template: Template) -> set[str]:
    """The facts and the commands in it, as they are written. Commands stay English."""
    contents = {f"{{{'@' * slot.mention}{slot.fact}}}" for slot in slots(template)}
    for piece in template:
        first = piece.parts[0] if isinstance(piece, Literal) and piece.style == "command" else piece
        is_command = first is not piece or (isinstance(piece, Span) and piece.kind == "command")
        if is_command and isinstance(first, Span) and first.text.strip():
            contents.add(f"`!{first.text.split()[0]}`")
    return contents


def _kind(key: str, english: int) -> str:
    if "button" in key.split("."):
        return "button"
    if key.startswith("table.menu."):
        return "menu entry"
    return "pop-up" if english < _FITS_A_POPUP else "message"


def _length(template: Template) -> int:
    return sum(
        len(piece.text)
        if isinstance(piece, Span)
        else _length(piece.parts)
        if isinstance(piece, Literal)
        else _A_FACT
        for piece in template
    )
