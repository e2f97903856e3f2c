"""`nextgame`: a ping for those who asked, when a lobby opens in their chat."""

from cardtable.plugin import Quote, Refusal, Seat, phrase
from cardtable.table.context import Context
from cardtable.table.model.chat import Chat
from cardtable.table.model.draft import Scope, Text
from cardtable.table.model.state import Follower, Match
from cardtable.table.output.posts import post_remark
from cardtable.table.records.players import note_following

MOST_FOLLOWERS = 50


def follow(ctx: Context, text: str) -> None:
    table, person = ctx.table, ctx.request.sender
    if ctx.request.chat.private or ctx.request.chat.id != table.id:
        raise Refusal("table.nextgame.group_only")
    word = text.lower().rstrip(".!")
    if word not in ("", "on", "off"):
        raise Refusal("table.nextgame.unclear", given=Quote(text, 30))
    drop(ctx, person)
    if word != "off":
        if len(table.followers) >= MOST_FOLLOWERS:
            raise Refusal("table.nextgame.full", most=MOST_FOLLOWERS)
        table.followers.append(Follower(person, ctx.request.sender_name))
        note_following(ctx.transaction, table.id, person, following=True)
    ctx.output.answer(ctx.output.lines(f"table.nextgame.{word or 'on'}"), brief=True)


def call(ctx: Context, match: Match) -> None:
    """Pings each follower once, if `match` is a lobby that they could join."""
    game = ctx.config.games.get(match.game)
    if game is None or match.solo or match.status != "lobby":
        return
    called = [each for each in ctx.table.followers if each.person != match.host]
    drop_all(ctx)
    if called:
        scope = Scope(game, tuple(each.name for each in called), tuple(each.person for each in called))
        words = phrase(
            "table.nextgame.open", who=[Seat(n) for n in range(len(called))], title=phrase("title")
        )
        post_remark(ctx, ctx.table.id, [Text(words, scope)])


def drop(ctx: Context, person: Chat) -> None:
    if any(each.person.id == person.id for each in ctx.table.followers):
        ctx.table.followers = [each for each in ctx.table.followers if each.person.id != person.id]
        note_following(ctx.transaction, ctx.table.id, person, following=False)


def drop_all(ctx: Context) -> None:
    for each in ctx.table.followers:
        drop(ctx, each.person)
