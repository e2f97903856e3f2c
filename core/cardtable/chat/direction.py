"""Right-to-left lines, in which names, cards, amounts and commands must keep their own order."""

from collections.abc import Sequence

from cardtable.chat.posts import Span

_LEFT_TO_RIGHT, _EITHER_WAY, _END, _RIGHT_TO_LEFT_LINE = "\u2066", "\u2068", "\u2069", "\u200f"
_MARKS = dict.fromkeys(map(ord, (_LEFT_TO_RIGHT, _EITHER_WAY, _END, _RIGHT_TO_LEFT_LINE)))
_OPENERS = {
    **dict.fromkeys(("name", "mention", "quote"), _EITHER_WAY),
    **dict.fromkeys(("card", "command", "code", "time"), _LEFT_TO_RIGHT),
}


def isolated(text: str) -> str:
    """It takes the direction of its own first letter, or with none runs left to right."""
    # An app may take all up to the next space for a part of a link.
    return f"{_EITHER_WAY}{text}{' ' * ('://' in text)}{_END}"


def unmarked(text: str) -> str:
    return text.translate(_MARKS)


def right_to_left(spans: Sequence[Span]) -> tuple[Span, ...]:
    """The marks are spans of their own, so that a command or a mention stays as it must be typed."""
    marked = [Span("text", _RIGHT_TO_LEFT_LINE)]
    for position, span in enumerate(spans):
        if span.kind not in _OPENERS:
            marked.append(span)
        elif span.kind == "card" and position > 1 and _is_card_and_space(spans[position - 2 : position]):
            # A row of cards is one run, so the board reads in the order in which it was dealt.
            marked[-2:] = (marked[-1], span, marked[-2])
        else:
            marked += (Span("text", _OPENERS[span.kind]), span, Span("text", _END))
    return tuple(marked)


def _is_card_and_space(spans: Sequence[Span]) -> bool:
    return spans[0].kind == "card" and spans[1].text == " " and spans[1].kind not in _OPENERS
