"""Which languages there are, and which of them a code or a name means."""

from collections.abc import Iterable
from functools import cache

from babel import Locale, UnknownLocaleError

from cardtable.chat.cleaning import fold


@cache
def locale_of(language: str) -> Locale:
    """The rules for its plurals and numbers. A language that Babel does not know has those of English."""
    try:
        return Locale.parse(language.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        return Locale("en")


def own_name(language: str) -> str:
    """What the language calls itself, such as Deutsch."""
    locale = locale_of(language)
    name = locale.display_name if locale.language == _base(language) else None
    return name[0].upper() + name[1:] if name else language


def is_right_to_left(language: str) -> bool:
    return locale_of(language).text_direction == "rtl"


def nearest(code: str, languages: Iterable[str]) -> str | None:
    """The one of `languages` that suits an app's code: `pt-br` and `pt` both find `pt-BR`."""
    code = code.replace("_", "-").lower()
    fits = [each for each in languages if _base(each) == _base(code)]
    return min(fits, key=lambda each: (each.lower() != code, "-" in each), default=None)


def find_language(text: str, languages: Iterable[str]) -> str | None:
    """By its code, its own name or its English name."""
    languages, given = list(languages), fold(text)
    for each in languages:
        locale = locale_of(each)
        names = (own_name(each), locale.language_name, locale.english_name, locale.get_language_name("en"))
        if given in (fold(name) for name in names if name):
            return each
    return nearest(text, languages)


def _base(code: str) -> str:
    return code.replace("_", "-").partition("-")[0].lower()
