"""What a board or a private nudge says, apart from the hand's events."""

from collections.abc import Sequence
from dataclasses import replace

from cardtable.chat import Line, Post, Span
from cardtable.chat.times import deadline_text
from cardtable.plugin import Fact, Quote, Seat, phrase
from cardtable.plugin.chance import commitment
from cardtable.table.context import Context
from cardtable.table.model.chat import Chat
from cardtable.table.model.draft import Action, Answer, Draft, Footer, Visual
from cardtable.table.model.lengths import in_words
from cardtable.table.model.state import HOUR, SECOND
from cardtable.table.output import lobby
from cardtable.table.output.composer import Composer
from cardtable.table.output.pages.links import link_buttons, link_line


def head(out: Composer, chat: Chat) -> tuple[list[Line], Visual | None]:
    """The lobby's terms, or the table as `status` shows it. A private chat also sees its own cards."""
    ctx = out.ctx
    link = () if chat.platform in ctx.table.popups else link_line(ctx, chat)
    if not ctx.playing:
        return _lines(out, chat, [*lobby.introduction(ctx.game, ctx.match), link]), None
    words, scene = ctx.game.describe_table(ctx.running.view())
    lines = _lines(out, chat, [words, link])
    if chat.private and (seat := ctx.match.seat_of(chat)) is not None:
        lines += _lines(out, chat, [ctx.running.hand(seat)[0]])
    return lines, ctx.output.visual(scene)


def title(out: Composer, chat: Chat, head: Sequence[Line], drafts: Sequence[Draft]) -> tuple[Line, ...]:
    """What will head the record: the line that announced the hand, or else the board's own first."""
    news = (draft for draft in drafts if draft.audience is None and draft.text.kind == "news")
    announced = out.lines(chat, news) if out.ctx.table.boards[chat.id].marked else ()
    return tuple((announced or head)[:1])


def lobby_record(out: Composer, chat: Chat) -> tuple[Line, ...]:
    """What stays of a lobby once its game has begun. The seal is what a proof is checked against."""
    game, match = out.ctx.game, out.ctx.match
    proof = "solo" if match.options["proof"] else "off"
    seal = phrase(f"table.lobby.proof.{proof}", sha256=commitment(match.secret))
    seats = [lobby.seated(match, seat) for seat in range(len(match.players))]
    parts = [lobby.opening(match), phrase("pitch"), lobby.terms(game, match), seal]
    return tuple(_lines(out, chat, [*parts, phrase("table.board.players", players=seats)]))


def remark(out: Composer, chat: Chat, answer: Answer) -> list[Line]:
    """A refusal or a menu, for someone who typed. A menu's buttons become words to type."""
    lines = out.words(chat).lines([*answer.lines, *answer.footer.question, *answer.footer.hints])
    if lines and not answer.footer.asked:
        lead = _lines(out, chat, [phrase("table.board.remark", who=Quote(out.ctx.request.sender_name))])
        lines[0] = Line("news", (*lead[0].spans, *lines[0].spans))
    return [Line("news", line.spans) for line in lines]


def ending(out: Composer, chat: Chat, footer: Footer, remark: Sequence[Line] = ()) -> Post:
    """All that follows the events: marks, the question, its deadline, how to answer, and the buttons."""
    ctx = out.ctx
    post = out.post(
        chat, [*_marks(out, chat), *remark], footer._replace(question=footer.brief or footer.question)
    )
    clock = ctx.match.clock
    if not (footer.asked and clock):
        return post
    deadline = clock.ends // SECOND
    time = Span("time", deadline_text(deadline, post.language, with_date=clock.length > 12 * HOUR))
    length = clock.ends - ctx.request.at if ctx.output.reminder else clock.length
    more: list[Fact] = [phrase("table.board.until", length=in_words(length), time=time)]
    # A platform with real buttons leaves out the words to type, but an amount has no button.
    if post.buttons and chat.platform in ctx.table.popups and (hint := _amount_hint(ctx)):
        more.append(phrase("table.board.amount", how=hint))
    asking = [line for line in post.lines if line.kind != "hint"]
    lines = (*asking, *_lines(out, chat, more, prompt=True), *post.lines[len(asking) :])
    return replace(post, lines=lines, deadline=deadline)


def extras(out: Composer, chat: Chat, drafts: Sequence[Draft]) -> list[Action]:
    return [
        *(action for draft in drafts for action in draft.extras),
        *out.extras(chat),
        *link_buttons(out.ctx, chat),
    ]


def _marks(out: Composer, chat: Chat) -> list[Line]:
    """Who is away, and who cannot be messaged in private, unless a pop-up shows them their cards."""
    players = list(enumerate(out.ctx.match.players))
    away = [Seat(seat) for seat, player in players if player.away and not player.gone]
    by_advice: dict[str, list[Fact]] = {}
    for seat, player in players if chat.platform not in out.ctx.table.popups else ():
        if player.unreachable and player.chat == chat.id and not player.gone:
            by_advice.setdefault(player.advice, []).append(Seat(seat))
    marks = [phrase("table.board.unreachable", who=who, advice=advice) for advice, who in by_advice.items()]
    return _lines(out, chat, [*marks, phrase("table.board.away", who=away)] if away else marks)


def _amount_hint(ctx: Context) -> Fact | None:
    for seat in ctx.running.people_asked()[:1]:
        for offer in ctx.game.offers(ctx.running.view(), seat):
            if offer.amounts or offer.command.partition(" ")[0] == ctx.game.number_command:
                return offer.hint
    return None


def _lines(out: Composer, chat: Chat, phrases: Sequence[Fact], *, prompt: bool = False) -> list[Line]:
    texts = [out.ctx.output.text(words, "prompt" if prompt else "news") for words in phrases]
    return out.words(chat).lines(texts)
