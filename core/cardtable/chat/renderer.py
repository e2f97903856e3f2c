"""Puts phrases into words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from cardtable.chat.catalogue import Catalogue, Forms
from cardtable.chat.cleaning import clean
from cardtable.chat.direction import isolated, right_to_left, unmarked
from cardtable.chat.languages import EXACT_FORMS, is_right_to_left, number_text, plural_form
from cardtable.chat.posts import Line, LineKind, Picture, PictureRow, PictureSeat, Span, SpanKind
from cardtable.chat.templates import BREAK, Slot, Template
from cardtable.plugin import Card, Fact, Money, Phrase, Quote, Scene, Seat

_JOINTS = {"dots": " · ", "space": " "}
#: Digits are grouped as in the language that has this key, so that they match the words around them.
_MONEY = "format.money"
_USERS_WORDS = ("name", "mention", "quote")
_LEAD = Span("text", "· ")
# The same spans come up in every post, and finding one costs less than making it.
_span = lru_cache(maxsize=4096)(Span)


@lru_cache(maxsize=4096)
def _money(style: SpanKind, dollars: int, template: Template, language: str, right_to_left: bool) -> Span:
    amount = number_text(dollars, language)
    text = "".join(piece.text if isinstance(piece, Span) else amount for piece in template)
    return Span(style, isolated(text) if right_to_left else text)


@dataclass(slots=True)
class Renderer:
    """Speaks for one table. A mention's `user` is the seat's number, until the post is addressed.

    Where a key has several lines they take turns, starting from `offset`. `said` counts only what was
    said in public, so that the choice of a public line never depends on a private one.
    """

    catalogue: Catalogue
    names: Sequence[str] = ()
    voices: Sequence[str] = ()
    said: dict[str, int] = field(default_factory=dict)
    offset: int = 0
    language: str = field(init=False)
    _right_to_left: bool = field(init=False)

    def __post_init__(self) -> None:
        self.language = self.catalogue.language
        self._right_to_left = is_right_to_left(self.language)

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
        if self._right_to_left:
            return [Line(kind, right_to_left(line.spans)) for line in lines]
        return lines

    def text(self, fact: Fact) -> str:
        """The bare words, for a label or a picture."""
        spans: list[Span] = []
        self._fact(fact, spans, "text", "", False, False)
        return "".join(
            [span.text for span in (right_to_left(spans) if self._right_to_left and spans else spans)]
        )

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
        if isinstance(fact, Phrase):
            self._fill(self._template(fact, public), fact.facts, out, style, public)
        elif isinstance(fact, Money):
            money = self.catalogue[_MONEY]
            out.append(_money(style, fact.dollars, money["other"][0], money.language, self._right_to_left))
        elif isinstance(fact, Seat):
            name = self.names[fact.number]
            out.append(Span("mention", name, str(fact.number)) if alert else Span("name", name))
        elif isinstance(fact, str):
            if fact:
                out.append(Span(style, isolated(fact) if self._right_to_left else fact))
        elif isinstance(fact, int):
            out.append(Span(style, number_text(fact, self.catalogue[_MONEY].language)))
        elif isinstance(fact, Card):
            out.append(_span("card", fact.face))
        elif isinstance(fact, Quote):
            out.append(Span("quote", clean(fact.text, fact.limit) or "…"))
        elif isinstance(fact, Span):
            out.append(fact)
        else:
            for position, item in enumerate(fact):
                if position:
                    out.append(self._joint(joint, item, position == len(fact) - 1, style))
                self._fact(item, out, style, "", alert, public)

    def _joint(self, joint: str, item: Fact, last: bool, style: SpanKind) -> Span:
        if joint == "lines":
            return BREAK
        if last and joint in ("and", "or"):
            return self._fixed(f"list.{joint}", style)
        if joint in _JOINTS or (not joint and isinstance(item, Card)):
            return _span(style, _JOINTS.get(joint, " "))
        return self._fixed("list.comma", style)

    def _fixed(self, key: str, style: SpanKind) -> Span:
        pieces = self._forms(key)["other"][0]
        return _span(style, "".join([piece.text for piece in pieces if isinstance(piece, Span)]))

    def _fill(
        self, template: Template, facts: Mapping[str, Fact], out: list[Span], style: SpanKind, public: bool
    ) -> None:
        for piece in template:
            if isinstance(piece, Span):
                plain = style == "text" or piece.kind != "text" or piece is BREAK
                out.append(piece if plain else _span(style, piece.text))
            elif isinstance(piece, Slot):
                own = style if piece.style == "text" else piece.style
                self._fact(facts[piece.fact], out, own, piece.joint, piece.mention, public)
            else:
                parts: list[Span] = []
                self._fill(piece.parts, facts, parts, "text", public)
                text = "".join([part.text for part in parts])
                out.append(Span(piece.style, unmarked(text) if self._right_to_left else text))

    def _template(self, phrase: Phrase, public: bool) -> Template:
        forms = self._forms(phrase.key)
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

    def _forms(self, key: str) -> Forms:
        for voice in self.voices:
            if forms := self.catalogue.get(f"{voice}.{key}"):
                return forms
        return self.catalogue[key]
