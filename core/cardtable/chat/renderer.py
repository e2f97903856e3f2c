"""Puts phrases into words."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from operator import attrgetter
from typing import NamedTuple

from cardtable.chat.catalogue import Catalogue, Forms
from cardtable.chat.cleaning import clean
from cardtable.chat.direction import isolated, right_to_left, unmarked
from cardtable.chat.languages import EXACT_FORMS, is_right_to_left, number_text, plural_form
from cardtable.chat.posts import Line, LineKind, Picture, PictureRow, PictureSeat, Span, SpanKind
from cardtable.chat.templates import BREAK, Literal, Slot, Template
from cardtable.plugin import Card, Fact, Money, Phrase, Quote, Scene, Seat

_JOINTS = {"dots": " · ", "space": " "}
#: Digits are grouped as in the language that has this key, so that they match the words around them.
_MONEY = "format.money"
_USERS_WORDS = ("name", "mention", "quote")
_LEAD = Span("text", "· ")
# The same spans come up in every post, and finding one costs less than making it.
_span = lru_cache(maxsize=4096)(Span)
_text_of = attrgetter("text")


class _Entry(NamedTuple):
    """`only` is the template, if there is no choice to make, and `spans` all of it, if it has no slots."""

    forms: Forms
    only: Template | None
    spans: tuple[Span, ...] | None


class _Phrasebook(dict[str, _Entry]):
    """A catalogue in some voices, with what every table that speaks so would work out again."""

    def __init__(self, catalogue: Catalogue, voices: Sequence[str]) -> None:
        self._catalogue, self.voices = catalogue, voices
        self.right_to_left = is_right_to_left(catalogue.language)
        self.money = lru_cache(maxsize=4096)(self._money)
        self.joint = cache(self._joint)

    def __missing__(self, key: str) -> _Entry:
        voiced = (self._catalogue.get(f"{voice}.{key}") for voice in self.voices)
        forms = next(filter(None, voiced), None) or self._catalogue[key]
        only = forms["other"][0] if len(forms) == len(forms["other"]) == 1 else None
        spans = tuple(piece for piece in only or () if isinstance(piece, Span))
        entry = self[key] = _Entry(forms, only, spans if spans == only else None)
        return entry

    def _money(self, style: SpanKind, dollars: int) -> Span:
        forms = self._catalogue[_MONEY]
        amount = number_text(dollars, forms.language)
        text = "".join(piece.text if isinstance(piece, Span) else amount for piece in forms["other"][0])
        return Span(style, isolated(text) if self.right_to_left else text)

    def _joint(self, joint: str, before_card: bool, last: bool, style: SpanKind) -> Span:
        if joint == "lines":
            return BREAK
        if joint in _JOINTS or (not joint and before_card):
            return Span(style, _JOINTS.get(joint, " "))
        pieces = self[f"list.{joint if last and joint in ('and', 'or') else 'comma'}"].forms["other"][0]
        return Span(style, "".join([piece.text for piece in pieces if isinstance(piece, Span)]))


_phrasebook = lru_cache(maxsize=256)(_Phrasebook)


class Renderer:
    """Speaks for one table. A mention's `user` is the seat's number, until the post is addressed.

    Where a key has several lines they take turns, starting from `offset`. `said` counts only what was
    said in public, so that the choice of a public line never depends on a private one.
    """

    def __init__(
        self,
        catalogue: Catalogue,
        names: Sequence[str] = (),
        voices: Sequence[str] = (),
        said: dict[str, int] | None = None,
        offset: int = 0,
    ) -> None:
        self.catalogue = catalogue
        self.language = catalogue.language
        self.names = names
        self.voices = voices
        self.said = {} if said is None else said
        self.offset = offset
        #: How many it has made so far.
        self.mentions = 0

    @property
    def voices(self) -> Sequence[str]:
        return self._book.voices

    @voices.setter
    def voices(self, voices: Sequence[str]) -> None:
        self._book = _phrasebook(self.catalogue, tuple(voices))

    def lines(self, fact: Fact, kind: LineKind = "news", *, public: bool = False) -> list[Line]:
        spans: list[Span] = []
        self._fact(fact, spans, "text", "", False, public)
        spans.append(BREAK)
        lines = []
        start = 0
        for end, span in enumerate(spans):
            if span is BREAK:
                if end > start:
                    first = spans[start]
                    # At the start of a line, a name such as "!fold" would be a command to some bot.
                    risky = first.kind in _USERS_WORDS and not first.text[:1].isalnum()
                    lines.append(Line(kind, (_LEAD, *spans[start:end]) if risky else tuple(spans[start:end])))
                start = end + 1
        if self._book.right_to_left:
            return [Line(kind, right_to_left(line.spans)) for line in lines]
        return lines

    def text(self, fact: Fact) -> str:
        """The bare words, for a label or a picture."""
        spans: list[Span] = []
        self._fact(fact, spans, "text", "", False, False)
        return "".join(map(_text_of, right_to_left(spans) if self._book.right_to_left and spans else spans))

    def picture(self, scene: Scene) -> Picture:
        seats = tuple(
            PictureSeat(
                number=seat.seat + 1,
                name=self.names[seat.seat],
                stack=self.text(Money(seat.stack)),
                cards=tuple(card.face for card in seat.cards),
                note=self.text(seat.note),
                mood=seat.mood,
                gauge=seat.gauge,
            )
            for seat in scene.seats
        )
        rows = tuple(
            PictureRow(self.text(row.label), tuple(c.face for c in row.cards), self.text(row.note), row.spare)
            for row in scene.rows
        )
        cards = tuple(card.face for card in scene.cards)
        return Picture(self.text(scene.title), seats, cards, self.text(scene.caption), self.language, rows)

    def _fact(
        self, fact: Fact, out: list[Span], style: SpanKind, joint: str, alert: bool, public: bool
    ) -> None:
        """The commonest kinds come first."""
        if isinstance(fact, Phrase):
            forms, only, spans = self._book[fact.key]
            if spans is not None and style == "text":
                out += spans
            else:
                self._fill(only or self._choose(forms, fact, public), fact.facts, out, style, public)
        elif isinstance(fact, Seat):
            name = self.names[fact.number]
            self.mentions += alert
            out.append(_span("mention", name, str(fact.number)) if alert else _span("name", name))
        elif isinstance(fact, str):
            if fact:
                out.append(_span(style, isolated(fact) if self._book.right_to_left else fact))
        elif isinstance(fact, Card):
            out.append(_span("card", fact.face))
        elif isinstance(fact, (int, float)):
            out.append(_span(style, number_text(fact, self.catalogue[_MONEY].language)))
        elif isinstance(fact, Money):
            out.append(self._book.money(style, fact.dollars))
        elif isinstance(fact, Quote):
            out.append(Span("quote", clean(fact.text, fact.limit) or "…"))
        elif isinstance(fact, Span):
            self.mentions += bool(fact.user)
            out.append(fact)
        else:
            last = len(fact) - 1
            for position, item in enumerate(fact):
                if position:
                    out.append(self._book.joint(joint, isinstance(item, Card), position == last, style))
                self._fact(item, out, style, "", alert, public)

    def _fill(
        self, template: Template, facts: Mapping[str, Fact], out: list[Span], style: SpanKind, public: bool
    ) -> None:
        for piece in template:
            if type(piece) is Span:
                plain = style == "text" or piece.kind != "text" or piece is BREAK
                out.append(piece if plain else _span(style, piece.text))
            elif type(piece) is Slot:
                name, own, joint, mention = piece
                fact = facts[name]
                if own == "text":
                    own = style
                if type(fact) is Money:
                    out.append(self._book.money(own, fact.dollars))
                else:
                    self._fact(fact, out, own, joint, mention, public)
            elif type(piece) is Literal:
                parts: list[Span] = []
                self._fill(piece.parts, facts, parts, "text", public)
                text = "".join(map(_text_of, parts))
                out.append(_span(piece.style, unmarked(text) if self._book.right_to_left else text))

    def _choose(self, forms: Forms, phrase: Phrase, public: bool) -> Template:
        templates = forms["other"]
        if len(forms) > 1:
            count = phrase.facts["count"]
            if isinstance(count, int):
                exact = forms.get(EXACT_FORMS.get(count, ""))
                templates = exact or forms.get(plural_form(count, forms.language), templates)
        if len(templates) == 1:
            return templates[0]
        times = self.said.get(phrase.key, 0)
        if public:
            self.said[phrase.key] = (times + 1) % len(templates)
        return templates[(self.offset + times) % len(templates)]
