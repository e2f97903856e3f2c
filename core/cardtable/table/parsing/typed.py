"""Splits a message into its command and the text after it, in whatever language it was typed."""

from dataclasses import dataclass, field

from cardtable.chat.parsing import Said, without_emphasis
from cardtable.plugin.amounts import leading_amount, starts_with_amount
from cardtable.plugin.words import Words
from cardtable.table.parsing.vocabulary import TABLE_COMMANDS, Grammar

#: Stands for the name of a bare number's command, which only the table that plays the game knows.
NUMBER = ""
_MOST_ARGUMENTS = 4
_MOST_FILLERS = 4


@dataclass(frozen=True, slots=True)
class Typed:
    """`names` are the commands that it may be: none for talk, and several for a word with two meanings."""

    said: Said
    grammar: Grammar
    names: tuple[str, ...]
    text: str

    @property
    def name(self) -> str | None:
        return self.names[0] if self.names else None


@dataclass(frozen=True, slots=True)
class Arguments:
    """The text after a command, with its first words in the English that games read."""

    text: str
    _as_typed: dict[str, str] = field(default_factory=dict)

    def as_typed(self, rest: str) -> str:
        """What a game left unread, in the sender's own words."""
        return self._as_typed.get(rest, rest)


_NO_ARGUMENTS = Arguments("")


def read(said: Said, grammar: Grammar) -> Typed:
    """Fillers may come before a move, as in "ok, I fold", but not before anything that changes the table."""
    names, text = grammar.split(said.line)
    if names:
        return Typed(said, grammar, names, text)
    if said.is_number:
        return Typed(said, grammar, (NUMBER,), said.line)
    for line in after_fillers(said.line, grammar.words):
        names, text = grammar.split(line)
        if names and all(name not in TABLE_COMMANDS or TABLE_COMMANDS[name].looks for name in names):
            return Typed(said, grammar, names, text)
    return Typed(said, grammar, (), said.line)


def after_fillers(line: str, words: Words) -> list[str]:
    """The line without its first filler, without its first two, and so on."""
    lines: list[str] = []
    while len(lines) < _MOST_FILLERS and (rest := words.skip("fillers", line)) != line:
        line = rest.lstrip(" ,.!…،")
        lines.append(line)
    return lines


def in_english(command: str, text: str, words: Words) -> Arguments:
    """Puts the words that `command` is known to take into English, up to the first that it is not.

    Raises `Refusal` for an amount that cannot be read.
    """
    if not text:
        return _NO_ARGUMENTS
    plain = without_emphasis(text)
    if starts_with_amount(plain) or words.argument(command, plain)[0]:
        text = plain
    english: list[str] = []
    typed = [text]
    while len(english) < _MOST_ARGUMENTS and command in words.after:
        word, rest = words.argument(command, typed[-1])
        count, _, after = typed[-1].partition(" ")
        if command in TABLE_COMMANDS and count.isdecimal() and words.argument(command, after)[0]:
            word, rest = count, after  # As in "addbot 2 strong".
        if word is None or rest[:1] in ("=", "/"):
            break
        english.append(word)
        typed.append(rest)
    tail = _with_plain_unit(typed[-1], words)
    rests = {" ".join([*english[at:], tail]).strip(): typed[at] for at in range(len(typed))}
    return Arguments(next(iter(rests)), rests)


def _with_plain_unit(text: str, words: Words) -> str:
    """An amount with another language's unit, such as "2к" or "200 dólares", as bare digits."""
    if not starts_with_amount(text):
        return text
    unit = text.lstrip("$0123456789.,' \u00a0\u202f").lstrip()
    while unit[:1].isdecimal():
        unit = unit[1:].lstrip(".,٬٫ ")
    if words.skip("thousands", unit) == words.skip("currency", unit):
        return text
    dollars, rest = leading_amount(text, words)
    # Without its unit, "2 dollars 300" would read as one number.
    return text if starts_with_amount(rest) else f"${dollars} {rest}".strip()
