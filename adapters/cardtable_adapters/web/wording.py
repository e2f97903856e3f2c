"""The page's own text, which the browser fills with facts."""

from functools import cache

from cardtable.chat.catalogue import languages_of, load_catalogue
from cardtable.chat.languages import nearest, own_name
from cardtable.chat.posts import Span
from cardtable.chat.templates import Slot, Template

_PACKAGE = "cardtable_adapters.web"
_PREFIX = "page."


def languages() -> dict[str, str]:
    """By code, each language's name for itself."""
    return {code: own_name(code) for code in languages_of(_PACKAGE)}


def choose_language(wanted: str, usual: str = "en") -> str:
    """The first that we have of a browser's list, such as `pt-PT,de`, or else the operator's, or English."""
    found = (nearest(code, languages_of(_PACKAGE)) for code in (*wanted.split(","), usual))
    return next(filter(None, found), "en")


@cache
def page_words(language: str) -> dict[str, dict[str, str]]:
    """By key, the text of each plural form."""
    return {
        key.removeprefix(_PREFIX): {form: _as_text(templates[0]) for form, templates in forms.items()}
        for key, forms in load_catalogue((_PACKAGE,), language).items()
        if key.startswith(_PREFIX)
    }


def _as_text(template: Template) -> str:
    """Its facts stay in braces, and it loses any styles."""
    return "".join(
        f"{{{piece.fact}}}"
        if isinstance(piece, Slot)
        else (
            "!" * (piece.kind == "command") + piece.text if isinstance(piece, Span) else _as_text(piece.parts)
        )
        for piece in template
    )
