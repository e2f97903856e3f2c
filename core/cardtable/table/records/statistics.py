"""Counts a game's figures. It counts in each of the table's chats from which someone played."""

from collections.abc import Sequence

from cardtable.plugin import Standing, Tally
from cardtable.table.context import Context
from cardtable.table.model.state import Match, Table
from cardtable.table.model.transaction import Count, Transaction
from cardtable.table.records.scoreboards import Seasons, Sheet, read_sheets

_MOST_AT_STAKE = 32


def enrol(transaction: Transaction, table: Table) -> None:
    """Brings the players' names up to date. A name on a scoreboard also notes where to erase its owner."""
    for scoreboard in _scoreboards(transaction, table):
        transaction.counts += (
            Count(scoreboard, player.person.id, "name", "set", player.given_name)
            for player in _match(table).players
            if player.person
        )


def count(transaction: Transaction, table: Table, tallies: Sequence[Tally]) -> None:
    match = _match(table)
    scoreboards: list[str] = []
    for tally in tallies:
        if person := match.players[tally.seat].person:
            scoreboards = scoreboards or _scoreboards(transaction, table)
            name = f"{match.game}:{tally.name}"
            transaction.counts += (
                Count(scoreboard, person.id, name, "best" if tally.best else "add", tally.amount)
                for scoreboard in scoreboards
            )


def count_result(
    transaction: Transaction, table: Table, standings: Sequence[Standing | None], *, early: bool
) -> None:
    """A game that ended early has no winner, and nor has a cash game, whose places are all 0."""
    enrol(transaction, table)
    cash = all(standing and standing.place == 0 for standing in standings)
    names = ("games", "cash_games") if cash else ("games",)
    count(transaction, table, [Tally(seat, name) for seat in range(len(standings)) for name in names])
    if early or cash:
        return
    winners = [seat for seat, standing in enumerate(standings) if standing and standing.place == 1]
    count(transaction, table, [Tally(seat, "wins") for seat in winners])
    places = {
        player.person.id: standing.place
        for player, standing in zip(_match(table).players, standings, strict=True)
        if player.person and standing
    }
    for scoreboard in _scoreboards(transaction, table) if len(places) > 1 else ():
        _rate(transaction, scoreboard, places)


def chat_on_record(ctx: Context) -> str:
    """A question that was passed on from a private chat is about the table's own chat."""
    chat, chats = ctx.request.chat, ctx.table.chats
    return chat.id if ctx.table.has_chat(chat) or not chats else chats[0].id


def _rate(transaction: Transaction, scoreboard: str, places: dict[str, int]) -> None:
    """Elo ratings move as if each pair of people had played."""
    sheets = read_sheets(transaction.reader, scoreboard, list(places))
    gains = {person: sheets.get(person, Sheet()).gain for person in places}
    for person, place in places.items():
        surprise = sum(
            (0.5 if place == theirs else place < theirs)
            - 1 / (1 + 10 ** ((gains[other] - gains[person]) / 400))
            for other, theirs in places.items()
        )
        change = round(_MOST_AT_STAKE * surprise / (len(places) - 1))
        transaction.counts.append(Count(scoreboard, person, "rating", "add", change))


def _scoreboards(transaction: Transaction, table: Table) -> list[str]:
    match = _match(table)
    played_from = {*match.played_from, *(player.chat for player in match.players if player.person)}
    scoreboards = []
    for chat in table.chats:
        if chat.id in played_from:
            seasons = None if chat.private else Seasons.of(transaction, chat.id)
            scoreboards += [chat.id, seasons.scoreboard(seasons.current)] if seasons else [chat.id]
    return list(dict.fromkeys(scoreboards))


def _match(table: Table) -> Match:
    assert table.match is not None
    return table.match
