"""A chat's records and its leaderboard. A game counts in every chat that sits at its table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cardtable.chat import Line
from cardtable.chat.catalogue import load_catalogue
from cardtable.plugin import Money, Phrase, Quote, Refusal, Standing, Tally, phrase
from cardtable.plugin.registry import AnyGame
from cardtable.table.context import Context
from cardtable.table.model.chat import Chat
from cardtable.table.model.draft import Text
from cardtable.table.model.state import Player, Table
from cardtable.table.model.transaction import Count, Transaction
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


def enrol(transaction: Transaction, table: Table) -> None:
    """Comes before a person's first figure in a chat, since it also notes where to erase them."""
    for player in _players(table):
        if player.person:
            names = (
                Count(chat.id, player.person.id, "name", "set", player.given_name) for chat in table.chats
            )
            transaction.counts += names


def count(transaction: Transaction, table: Table, tallies: Sequence[Tally]) -> None:
    match = table.match
    assert match is not None
    for tally in tallies:
        if person := match.players[tally.seat].person:
            name = f"{match.game}:{tally.name}"
            transaction.counts += (
                Count(chat.id, person.id, name, "best" if tally.best else "add", tally.amount)
                for chat in table.chats
            )


def count_result(
    transaction: Transaction, table: Table, standings: Sequence[Standing | None], *, early: bool
) -> None:
    """Elo ratings move as if each pair of people had played. A game that ended early has no winner."""
    count(transaction, table, [Tally(seat, "games") for seat in range(len(standings))])
    if early:
        return
    count(
        transaction,
        table,
        [Tally(seat, "wins") for seat, each in enumerate(standings) if each and each.place == 1],
    )
    places = {
        player.person.id: standing.place
        for player, standing in zip(_players(table), standings, strict=True)
        if player.person and standing
    }
    if len(places) < 2:
        return
    for chat in table.chats:
        sheets = _sheets(transaction.reader.statistics(chat.id))
        gains = {person: sheets.get(person, Sheet()).gain for person in places}
        for person, place in places.items():
            surprise = sum(
                (0.5 if place == theirs else place < theirs)
                - 1 / (1 + 10 ** ((gains[other] - gains[person]) / 400))
                for other, theirs in places.items()
            )
            change = round(_MOST_AT_STAKE * surprise / (len(places) - 1))
            transaction.counts.append(Count(chat.id, person, "rating", "add", change))


def show_stats(ctx: Context, text: str) -> None:
    sheets = _chat_sheets(ctx)
    sheet = _named(ctx, sheets, text) if text else sheets.get(ctx.request.sender.id)
    if sheet is None:
        raise Refusal("table.stats.none", who=Quote(text or ctx.request.sender_name, 32))
    lines = ctx.output.lines("table.stats.head", who=Quote(sheet.name), rating=FIRST_RATING + sheet.gain)
    for game in ctx.config.games.values():
        if figures := sheet.games.get(game.name):
            parts = [
                phrase(f"table.stats.{name}", count=figures.get(name, 0)) for name in _COUNTED_BY_THE_TABLE
            ]
            parts += [_figure(name, figures[name]) for name in _own_figures(game, figures)]
            lines += [
                ctx.output.text(phrase("table.stats.game", title=phrase("title"), figures=parts), game=game)
            ]
    ctx.output.answer(lines)


def show_top(ctx: Context, _: str) -> None:
    sheets = sorted(_chat_sheets(ctx).values(), key=lambda s: (-s.gain, -s.total("wins"), s.name))
    if not sheets:
        raise Refusal("table.stats.no_games")
    lines = ctx.output.lines("table.stats.top")
    for place, sheet in enumerate(sheets[:_LEADERS], 1):
        totals = {
            name: phrase(f"table.stats.{name}", count=sheet.total(name)) for name in _COUNTED_BY_THE_TABLE
        }
        rating = FIRST_RATING + sheet.gain
        lines += ctx.output.lines(
            "table.stats.leader", place=place, who=Quote(sheet.name), rating=rating, **totals
        )
    for game in ctx.config.games.values():
        lines += _records(ctx, game, sheets)
    ctx.output.answer(lines)


def chat_on_record(ctx: Context) -> str:
    """A question that was passed on from a private chat is about the table's own chat."""
    return ctx.request.chat.id if ctx.table.has_chat(ctx.request.chat) else ctx.table.id


def _records(ctx: Context, game: AnyGame, sheets: Sequence[Sheet]) -> list[Text | Line]:
    best: dict[str, tuple[int, str]] = {}
    for sheet in sheets:
        for name, amount in sheet.games.get(game.name, {}).items():
            if amount > best.get(name, (0, ""))[0]:
                best[name] = amount, sheet.name
    held = [
        phrase("table.stats.record", figure=_figure(name, best[name][0]), who=Quote(best[name][1]))
        for name in _own_figures(game, best)
    ]
    return (
        [ctx.output.text(phrase("table.stats.game", title=phrase("title"), figures=held), game=game)]
        if held
        else []
    )


def _own_figures(game: AnyGame, figures: Mapping[str, object]) -> list[str]:
    catalogue = load_catalogue(game.wording)
    return [
        name for name in sorted(figures) if name not in _COUNTED_BY_THE_TABLE and f"stat.{name}" in catalogue
    ]


def _figure(name: str, amount: int) -> Phrase:
    return phrase(f"stat.{name}", count=amount, dollars=Money(amount))


def _named(ctx: Context, sheets: Mapping[str, Sheet], text: str) -> Sheet | None:
    for mention in ctx.request.message.mentions:
        if mention.text and text.startswith(mention.text):
            return sheets.get(Chat.of_user(ctx.request.chat.platform, mention.user).id)
    if ctx.table.match:
        try:
            person = ctx.match.players[ctx.player_finder().find(text)[0]].person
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


def _chat_sheets(ctx: Context) -> dict[str, Sheet]:
    sheets = _sheets(ctx.transaction.committed().statistics(chat_on_record(ctx)))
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


def _players(table: Table) -> Sequence[Player]:
    return table.match.players if table.match else ()
