"""What Babel knows of a language: its names, plurals, numbers, lists and lengths of time."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from babel import Locale, UnknownLocaleError

from cardtable.chat.cleaning import fold

#: The forms for one exact count, in any language. Russian's `one` is for 21 too.
EXACT_FORMS = {0: "zero", 1: "single"}
PLURAL_FORMS = (*EXACT_FORMS.values(), "one", "two", "few", "many", "other")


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


@cache
def is_right_to_left(language: str) -> bool:
    return locale_of(language).text_direction == "rtl"


@lru_cache(maxsize=4096)
def plural_form(count: int, language: str) -> str:
    if language == "en":
        return "one" if count == 1 else "other"
    return locale_of(language).plural_form(count)


@cache
def plural_forms(language: str) -> dict[str, list[int]]:
    """The forms that ordinary counts take, each with the counts up to 200 that take it."""
    forms: dict[str, list[int]] = {}
    for count in range(1, 201):
        forms.setdefault(plural_form(count, language), []).append(count)
    return forms


@lru_cache(maxsize=4096)
def number_text(number: float, language: str) -> str:
    """In Western digits, as cards and commands are, and grouped in the language's own way."""
    if language == "en":
        return f"{round(number, 3):,}".removesuffix(".0")
    from babel.numbers import format_decimal

    return format_decimal(number, locale=locale_of(language)).replace("\u200e", "")


def common_wording(language: str) -> dict[str, Any]:
    """The entries that a translation need not write, though it may."""
    from babel.lists import format_list
    from babel.units import format_unit

    locale = locale_of(language)
    _, comma, _, _ = format_list(["|"] * 3, locale=locale).split("|")
    _, either, _ = format_list(["|"] * 2, style="or", locale=locale).split("|")
    _, both, _ = format_list(["|"] * 2, locale=locale).split("|")
    samples = {"other": 100} | {form: counts[0] for form, counts in plural_forms(language).items()}
    lengths = {
        f"{unit}s": {
            form: format_unit(count, f"duration-{unit}", locale=locale).replace(str(count), "{count}")
            for form, count in samples.items()
        }
        for unit in ("second", "minute", "hour", "day")
    }
    return {"list": {"comma": comma, "and": both, "or": either}, "table": {"time": lengths}}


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
