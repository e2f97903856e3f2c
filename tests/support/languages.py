"""The shipped languages, and how to tell whether what was said is wholly in one."""

import re
from functools import cache

from cardtable.chat.catalogue import read_entries
from cardtable.chat.languages import common_wording, own_name
from cardtable.chat.posts import Span
from cardtable.chat.times import deadline_text
from cardtable.games.pokermon.battle.showdown import table
from cardtable.plugin.wording_files import tables
from cardtable_workers.cli.translations import wording_packages

SHIPPED = ("es", "pt-BR", "de", "ru", "fa")
#: The names of weather, of Pokémon's counters and of the test's platform.
_OTHER_NAMES = "Rain Sun Snow Busted MC EC DC KOC UC CC test"
_DAY = 86_400


def words_in(text):
    return {word.lower() for word in re.findall(r"[A-Za-zÀ-ÿ]{2,}", text)}


@cache
def entries(package, language):
    """By key, the text of each of its lines, without facts, commands and code."""
    found = (entry for file in tables(package, language) for entry in read_entries(file, language))
    return {key: [_prose(line) for lines in forms.values() for line in lines] for key, forms in found}


def _prose(template):
    spans = (piece for piece in template if isinstance(piece, Span))
    return " ".join(span.text for span in spans if span.kind not in ("command", "code"))


@cache
def vocabulary(language):
    """Every word of its own wording and of Babel's, and the names that stay English."""
    own = (
        line
        for package in wording_packages()
        for lines in entries(package, language).values()
        for line in lines
    )
    dates = (deadline_text(day * _DAY, language, with_date=True) for day in range(366))
    names = (
        *(row["name"] for section in ("species", "battleForms", "moves") for row in table(section).values()),
        *(row[0] for row in table("abilities").values()),
        *table("natures"),
    )
    return words_in(
        " ".join(
            (
                *own,
                str(common_wording(language)),
                *dates,
                *map(own_name, ("en", *SHIPPED)),
                *names,
                _OTHER_NAMES,
            )
        )
    )


def prose_of(post):
    """All that a post says in words, but for commands, code and what users wrote."""
    lines = (*post.lines, *(post.file.instead if post.file else ()))
    for line in lines:
        yield " ".join(span.text for span in line.spans if span.kind in ("text", "bold", "italic", "time"))
    yield from (button.label for button in (*post.buttons, *post.extras))
    if picture := post.picture:
        yield from (picture.title, picture.caption, *(seat.note for seat in picture.seats))
        yield from (f"{row.label} {row.note}" for row in picture.rows)


def foreign_lines(heard, language, names=()):
    """What was said with a word that is not the language's, by that word."""
    known = vocabulary(language) | words_in(" ".join(names))
    return {word: text for each in heard for text in prose_of(each.post) for word in words_in(text) - known}
