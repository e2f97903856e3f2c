"""A chat's records and its leaderboard. A game counts in every chat that sits at its table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cardtable.chat import Line
from cardtable.plugin import Money, Phrase, Quote, Refusal, Standing, Tally, phrase
from cardtable.plugin.registry import AnyGame
from cardtable.table.context import Context
from cardtable.table.model.chat import Chat
from cardtable.table.model.transaction import Count
from cardtable.table.parsing.names import PlayerFinder

FIRST_RATING = 1000
_MOST_AT_STAKE = 32
_LEADERS = 10
_COUNTED_BY_THE_TABLE = ("games", "wins")


@dataclass(slots=True)
class Sheet:
    """One person's figures in one chat, by game and name. `gain` is what their rating has moved."""

    name: str = ""
    gain: int = 0
    games: dict[str, dict[str, int]] = field(default_factory=dict)

    def total(self, figure: str) -> int:
        return sum(figures.get(figure, 0) for figures in self.games.values())


def enrol(sitting: Context) -> None:
    """Comes before a person's first figure in a chat, since it also notes where to erase them."""
    for player in sitting.match.players:
        if player.person:
            names = (
                Count(chat.id, player.person.id, "name", "set", player.given_name)
                for chat in sitting.table.chats
            )
            sitting.ledger.counts += names


def count(sitting: Context, tallies: Sequence[Tally]) -> None:
    match = sitting.match
    for tally in tallies:
        if person := match.players[tally.seat].person:
            name = f"{match.game}:{tally.name}"
            sitting.ledger.counts += (
                Count(chat.id, person.id, name, "best" if tally.best else "add", tally.amount)
                for chat in sitting.table.chats
            )


def count_result(sitting: Context, standings: Sequence[Standing | None], *, early: bool) -> None:
    """Elo ratings move as if each pair of people had played. A game that ended early has no winner."""
    count(sitting, [Tally(seat, "games") for seat in range(len(standings))])
    if early:
        return
    count(sitting, [Tally(seat, "wins") for seat, each in enumerate(standings) if each and each.place == 1])
    places = {
        player.person.id: standing.place
        for player, standing in zip(sitting.match.players, standings, strict=True)
        if player.person and standing
    }
    if len(places) < 2:
        return
    for chat in sitting.table.chats:
        sheets = _sheets(sitting.ledger.archive.statistics(chat.id))
        gains = {person: sheets.get(person, Sheet()).gain for person in places}
        for person, place in places.items():
            surprise = sum(
                (0.5 if place == theirs else place < theirs)
                - 1 / (1 + 10 ** ((gains[other] - gains[person]) / 400))
                for other, theirs in places.items()
            )
            change = round(_MOST_AT_STAKE * surprise / (len(places) - 1))
            sitting.ledger.counts.append(Count(chat.id, person, "rating", "add", change))


def show_stats(sitting: Context, text: str) -> None:
    sheets = _chat_sheets(sitting)
    sheet = _named(sitting, sheets, text) if text else sheets.get(sitting.sender.id)
    if sheet is None:
        raise Refusal("table.stats.none", who=Quote(text or sitting.sender_name, 32))
    lines = sitting.lines("table.stats.head", who=Quote(sheet.name), rating=FIRST_RATING + sheet.gain)
    for game in sitting.config.games.values():
        if figures := sheet.games.get(game.name):
            parts = [
                phrase(f"table.stats.{name}", count=figures.get(name, 0)) for name in _COUNTED_BY_THE_TABLE
            ]
            parts += [_figure(name, figures[name]) for name in _own_figures(sitting, game, figures)]
            lines += sitting.voice(game).lines(
                phrase("table.stats.game", title=phrase("title"), figures=parts)
            )
    sitting.answer(lines)


def show_top(sitting: Context, _: str) -> None:
    sheets = sorted(_chat_sheets(sitting).values(), key=lambda s: (-s.gain, -s.total("wins"), s.name))
    if not sheets:
        raise Refusal("table.stats.no_games")
    lines = sitting.lines("table.stats.top")
    for place, sheet in enumerate(sheets[:_LEADERS], 1):
        totals = {
            name: phrase(f"table.stats.{name}", count=sheet.total(name)) for name in _COUNTED_BY_THE_TABLE
        }
        rating = FIRST_RATING + sheet.gain
        lines += sitting.lines(
            "table.stats.leader", place=place, who=Quote(sheet.name), rating=rating, **totals
        )
    for game in sitting.config.games.values():
        lines += _records(sitting, game, sheets)
    sitting.answer(lines)


def chat_on_record(sitting: Context) -> str:
    """A question that was passed on from a private chat is about the table's own chat."""
    return sitting.chat.id if sitting.table.has_chat(sitting.chat) else sitting.table.id


def _records(sitting: Context, game: AnyGame, sheets: Sequence[Sheet]) -> list[Line]:
    best: dict[str, tuple[int, str]] = {}
    for sheet in sheets:
        for name, amount in sheet.games.get(game.name, {}).items():
            if amount > best.get(name, (0, ""))[0]:
                best[name] = amount, sheet.name
    held = [
        phrase("table.stats.record", figure=_figure(name, best[name][0]), who=Quote(best[name][1]))
        for name in _own_figures(sitting, game, best)
    ]
    return (
        sitting.voice(game).lines(phrase("table.stats.game", title=phrase("title"), figures=held))
        if held
        else []
    )


def _own_figures(sitting: Context, game: AnyGame, figures: Mapping[str, object]) -> list[str]:
    catalogue = sitting.voice(game).catalogue
    return [
        name for name in sorted(figures) if name not in _COUNTED_BY_THE_TABLE and f"stat.{name}" in catalogue
    ]


def _figure(name: str, amount: int) -> Phrase:
    return phrase(f"stat.{name}", count=amount, dollars=Money(amount))


def _named(sitting: Context, sheets: Mapping[str, Sheet], text: str) -> Sheet | None:
    for mention in sitting.message.mentions:
        if mention.text and text.startswith(mention.text):
            return sheets.get(Chat.of_user(sitting.chat.platform, mention.user).id)
    if sitting.table.match:
        try:
            person = sitting.match.players[sitting.roll().find(text)[0]].person
            return sheets.get(person.id) if person else None
        except Refusal:
            pass  # They may have played here before.
    known = [sheets[person] for person in sorted(sheets)]
    try:
        return known[PlayerFinder([sheet.name for sheet in known]).find(text)[0]]
    except Refusal as refusal:
        if refusal.phrase.key == "table.player.unclear":
            raise
        return None


def _chat_sheets(sitting: Context) -> dict[str, Sheet]:
    sheets = _sheets(sitting.ledger.committed().statistics(chat_on_record(sitting)))
    return {person: sheet for person, sheet in sheets.items() if sheet.total("games")}


def _sheets(stored: Mapping[str, str]) -> dict[str, Sheet]:
    sheets: dict[str, Sheet] = {}
    for key, value in stored.items():
        person, name = key.split(":", 1)
        sheet = sheets.setdefault(person, Sheet())
        if name == "name":
            sheet.name = value
        elif name == "rating":
            sheet.gain = int(value)
        else:
            game, figure = name.split(":", 1)
            sheet.games.setdefault(game, {})[figure] = int(value)
    return sheets
