"""Spans and cards as styled text. Nothing here is parsed as markup."""

import re
from collections.abc import Iterable

from rich.text import Text

from cardtable.chat import Line
from cardtable_adapters.wording import Wording

_STYLES = {
    "bold": "bold",
    "italic": "italic",
    "code": "cyan",
    "command": "bold cyan",
    "name": "bold",
    "mention": "bold yellow",
    "quote": "italic",
}
# Escape codes start with a control character, and an override would reorder the line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\ud800-\udfff]")
# A right-to-left language sets these around names and amounts. Most terminals would show them as boxes.
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u2066-\u2069]")


def words(key: str, language: str = "en") -> str:
    """What the terminal says for itself. Its own commands, such as `quit`, are in English too."""
    return _DIRECTION_MARKS.sub("", Wording(__package__).text(f"terminal.{key}", language))


def safe(text: str, style: str = "") -> Text:
    return Text.assemble((_UNSAFE.sub(" ", _DIRECTION_MARKS.sub("", text)), style))


def line_text(line: Line, *, quote_commands: bool, language: str = "en") -> Text:
    """With neither colour nor quotation marks, "end closes it" would not read as a command."""
    text = Text(style="italic" if line.kind == "flavour" else "")
    for span in line.spans:
        shown = f'"{span.text}"' if quote_commands and span.kind == "command" else span.text
        style = _STYLES.get(span.kind, "")
        text.append(_card(shown, language) if span.kind == "card" else safe(shown, style))
    return text


def broken_at_dots(text: Text, width: int) -> Text:
    """A list that is too wide breaks between its items, so that no board or move is split."""
    if text.cell_len <= width:
        return text
    rows: list[Text] = []
    for item in text.split(" · "):
        if rows and rows[-1].cell_len + 3 + item.cell_len <= width:
            rows[-1] += Text(" · ") + item
        else:
            rows.append(item)
    return Text("\n").join(rows)


def cards_text(faces: Iterable[str], language: str = "en") -> Text:
    return Text(" ").join(_card(face, language) for face in faces)


def _card(face: str, language: str) -> Text:
    """The brackets have the paper's colour, so they show only where there is no colour."""
    paper, ink = "grey100", "grey0"
    if face == "?":
        paper, ink = "dodger_blue3", "grey100"
    elif face == "🃏":
        # Terminals disagree about the width of this character, and draw it too small to read.
        face, ink = words("joker", language), "purple4"
    elif "♥" in face or "♦" in face:
        ink = "red3"
    edge = f"{paper} on {paper}"
    return Text.assemble(("[", edge), safe(face, f"bold {ink} on {paper}"), ("]", edge))
