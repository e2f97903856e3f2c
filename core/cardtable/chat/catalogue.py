"""Keyed wording in one language. docs/languages.md says how to add one.

An entry is a template, a list of templates that take turns, or a table of plural forms chosen by the fact
`count`. The forms are Unicode's (`one`, `two`, `few`, `many`, `other`), with `zero` for exactly none
and `single` for exactly one.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from cardtable.chat.languages import PLURAL_FORMS, common_wording
from cardtable.chat.templates import Template, parse, slots
from cardtable.plugin.wording_files import languages_of, tables

__all__ = ["Catalogue", "Forms", "languages_of", "load_catalogue", "read_entries"]


class Forms(dict[str, tuple[Template, ...]]):
    """An entry's templates by plural form. English keeps its own plurals where it fills a gap."""

    language = "en"

    def facts(self) -> set[str]:
        named = {slot.fact for templates in self.values() for each in templates for slot in slots(each)}
        return named | ({"count"} if len(self) > 1 else set())


class Catalogue(dict[str, Forms]):
    """It does not change once it is loaded, and is equal only to itself, so it can be a cache's key."""

    language = "en"
    __eq__, __hash__ = object.__eq__, object.__hash__  # type: ignore[assignment]


@cache
def load_catalogue(packages: tuple[str, ...], language: str = "en") -> Catalogue:
    """The wording of `packages`, later ones winning. English fills any gap in a translation.

    It also stands in for an entry that needs a fact which English does not, since that may not be given.
    """
    catalogue = Catalogue()
    catalogue.language = language
    common = dict(read_entries(common_wording(language), language)) if language != "en" else {}
    for package in ("cardtable.plugin", *packages):
        for table in tables(package, "en", added=False):
            catalogue.update((key, common.get(key, forms)) for key, forms in read_entries(table, "en"))
        known = dict(catalogue)
        layers = [("en", tables(package, "en", own=False))]
        layers += [(language, tables(package, language))] if language != "en" else []
        for code, found in layers:
            for key, forms in (entry for table in found for entry in read_entries(table, code)):
                if key not in known or forms.facts() <= known[key].facts():
                    catalogue[key] = forms
    return catalogue


def read_entries(table: Mapping[str, Any], language: str, prefix: str = "") -> Iterator[tuple[str, Forms]]:
    """Each dotted key of a wording file, with its entry. What is not text is left out."""
    for name, entry in table.items():
        if prefix + name == "words":
            continue  # What players may type, which `plugin.words` reads.
        if isinstance(entry, dict) and not ("other" in entry and entry.keys() <= set(PLURAL_FORMS)):
            yield from read_entries(entry, language, f"{prefix}{name}.")
            continue
        texts = {
            form: [text] if not isinstance(text, list) else text
            for form, text in (entry if isinstance(entry, dict) else {"other": entry}).items()
        }
        if all(each and all(isinstance(text, str) for text in each) for each in texts.values()):
            forms = Forms((form, tuple(map(parse, each))) for form, each in texts.items())
            forms.language = language
            yield prefix + name, forms
