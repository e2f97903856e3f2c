"""`stats`, `top` and `season`: a chat's records, at a cost that does not grow with its past players."""

from collections.abc import Sequence
from contextlib import suppress

from cardtable.chat import clean
from cardtable.chat.cleaning import LONGEST_NAME
from cardtable.plugin import Fact, Quote, Refusal, phrase
from cardtable.plugin.registry import AnyGame
from cardtable.table.context import Context
from cardtable.table.handlers.meaning.grammar import grammar_for
from cardtable.table.model.chat import Chat
from cardtable.table.parsing.names import PlayerFinder, search_key
from cardtable.table.parsing.options import find_game
from cardtable.table.records import leaderboards
from cardtable.table.records.leaderboards import LEADERS
from cardtable.table.records.scoreboards import FIRST_RATING, Seasons, Sheet, read_sheets, topics_of
from cardtable.table.records.statistics import chat_on_record

#: How far down each topic's lists a forum's leaderboard looks.
_TOPIC_LEADERS = 100


def show_stats(ctx: Context, text: str) -> None:
    reader, seasons = ctx.transaction.committed(), Seasons.of(ctx.transaction, chat_on_record(ctx))
    person = _named(ctx, text) if text else ctx.request.sender.id
    sheet = read_sheets(reader, seasons.chat, [person]).get(person) if person else None
    if person is None or sheet is None:
        raise Refusal("table.stats.none", who=Quote(text or ctx.request.sender_name, LONGEST_NAME))
    lines = ctx.output.lines("table.stats.head", who=Quote(sheet.name), rating=FIRST_RATING + sheet.gain)
    lines += leaderboards.personal(ctx.output, ctx.config.games.values(), sheet)
    if seasons.current > 1 and (
        now := read_sheets(reader, seasons.scoreboard(seasons.current), [person]).get(person)
    ):
        totals = {name: phrase(f"table.stats.{name}", count=now.total(name)) for name in ("games", "wins")}
        season = _title(seasons, seasons.current)
        lines += ctx.output.lines("table.season.own", season=season, rating=FIRST_RATING + now.gain, **totals)
    ctx.output.answer(lines)


def show_top(ctx: Context, text: str) -> None:
    """`top [all] [topics] [GAME]`."""
    words = text.split()
    all_time, together = "all" in words, "topics" in words
    game = find_game(ctx.config.games, " ".join(word for word in words if word not in ("all", "topics")))[0]
    games = [game] if game else list(ctx.config.games.values())
    seasons = Seasons.of(ctx.transaction, chat_on_record(ctx))
    if together:
        sheets = _of_forum(ctx, all_time)
    else:
        sheets = list(
            _leaders(ctx, seasons.chat if all_time else seasons.scoreboard(seasons.current)).values()
        )
    if all_time and not game:
        if not sheets:
            raise Refusal("table.stats.no_games")
        head = ctx.output.lines("table.stats.top_forum" if together else "table.stats.top")
        ctx.output.answer(head + leaderboards.overall(ctx.output, games, sheets))
        return
    span = "all_time" if all_time else "topics" if together else ""
    title = phrase(f"table.season.{span}") if span else _title(seasons, seasons.current)
    _show(ctx, games, sheets, title, "table.season.empty" if seasons.current > 1 and not span else "")


def season(ctx: Context, text: str) -> None:
    """`season` lists them, `season N` shows one, and `season new [NAME]` starts the next."""
    seasons = Seasons.of(ctx.transaction, chat_on_record(ctx))
    word, rest = grammar_for(ctx).words.argument("season", text)
    if word == "new":
        _start_season(ctx, seasons, clean(rest, LONGEST_NAME))
    elif text:
        number = _number_of(seasons, text)
        sheets = list(_leaders(ctx, seasons.scoreboard(number)).values())
        missing = "table.season.empty" if number == seasons.current else "table.season.gone"
        _show(ctx, list(ctx.config.games.values()), sheets, _title(seasons, number), missing)
    else:
        earlier = [_title(seasons, number) for number in sorted(seasons.names)[:-1]]
        now = _title(seasons, seasons.current)
        ctx.output.answer(
            ctx.output.lines("table.season.list", season=now, count=len(earlier), earlier=earlier)
        )


def note_topic(ctx: Context) -> None:
    """Makes a topic known to its forum's leaderboard."""
    if ctx.request.message.forum:
        topics_of(ctx.transaction, ctx.request.chat, ctx.request.message.forum)


def _start_season(ctx: Context, seasons: Seasons, name: str) -> None:
    if ctx.request.chat.private or not ctx.request.message.admin:
        raise Refusal("table.season.admin_only")
    old, sheets = seasons.current, _leaders(ctx, seasons.scoreboard(seasons.current))
    if not sheets:
        if not name:
            raise Refusal("table.season.empty", season=_title(seasons, old))
        seasons.named(old, name).save(ctx.transaction)
        ctx.output.answer(ctx.output.lines("table.season.renamed", number=old, name=Quote(name)))
        return
    after = seasons.named(old + 1, name)
    after.save(ctx.transaction)
    if old == 1:
        for person, sheet in sheets.items():
            ctx.transaction.counts += sheet.counts(after.scoreboard(old), person)
    lines = ctx.output.lines("table.season.over", season=_title(after, old))
    lines += leaderboards.crowns(ctx.output, ctx.config.games.values(), list(sheets.values()))
    lines += ctx.output.lines("table.season.begun", season=_title(after, old + 1), number=str(old))
    ctx.output.answer(lines)


def _show(ctx: Context, games: Sequence[AnyGame], sheets: Sequence[Sheet], title: Fact, missing: str) -> None:
    lines = leaderboards.by_game(ctx.output, games, sheets, title)
    if not lines:
        raise Refusal(missing or "table.stats.no_games", season=title)
    ctx.output.answer(lines)


def _leaders(ctx: Context, scoreboard: str) -> dict[str, Sheet]:
    return read_sheets(ctx.transaction.committed(), scoreboard, leaders=LEADERS)


def _of_forum(ctx: Context, all_time: bool) -> list[Sheet]:
    """Whoever is near the top in any topic is looked up in them all."""
    if not ctx.request.message.forum:
        raise Refusal("table.season.no_forum")
    reader = ctx.transaction.committed()
    topics = topics_of(ctx.transaction, ctx.request.chat, ctx.request.message.forum)
    seasons = [Seasons.of(ctx.transaction, topic) for topic in topics]
    scoreboards = [each.chat if all_time else each.scoreboard(each.current) for each in seasons]
    people = {
        person
        for scoreboard in scoreboards
        for person in read_sheets(reader, scoreboard, leaders=_TOPIC_LEADERS)
    }
    return leaderboards.added_up(
        read_sheets(reader, scoreboard, sorted(people)) for scoreboard in scoreboards
    )


def _title(seasons: Seasons, number: int) -> Fact:
    name = seasons.names[number]
    if seasons.current == 1 and not name:
        return phrase("table.season.only")
    return phrase("table.season.named" if name else "table.season.numbered", number=number, name=Quote(name))


def _number_of(seasons: Seasons, text: str) -> int:
    key = search_key(text)
    if key.isdecimal() and len(key) < 9 and int(key) in seasons.names:
        return int(key)
    named = [number for number, name in seasons.names.items() if name and search_key(name) == key]
    if not named:
        raise Refusal("table.season.unknown", given=Quote(text, LONGEST_NAME))
    return max(named)


def _named(ctx: Context, text: str) -> str | None:
    """The id of the person meant. A whole name, even a past player's, beats the start of one at the table."""
    for mention in ctx.request.message.mentions:
        if mention.text and text.startswith(mention.text):
            return Chat.of_user(ctx.request.chat.platform, mention.user).id
    players = ctx.match.players if ctx.table.match else []
    sheets = read_sheets(ctx.transaction.committed(), chat_on_record(ctx), name=search_key(text))
    people = sorted(sheets)
    past = PlayerFinder([sheets[person].name for person in people])
    if players and (ctx.player_finder().whole(text) or not past.whole(text)):
        with suppress(Refusal):
            person = players[ctx.player_finder().find(text)[0]].person
            return person.id if person else None
    fits = past.whole(text) or past.started(text)
    if len(fits) > 1:
        names = [Quote(past.names[each]) for each in fits[:LEADERS]]
        raise Refusal("table.stats.unclear", given=Quote(text, LONGEST_NAME), players=names)
    return people[fits[0]] if fits else None
