"""Where there is a board, only the player who is needed gets a ping, and it goes when the turn passes."""

from dataclasses import replace
from typing import Literal

from cardtable.chat import Line, Live, Post
from cardtable.plugin import Prompt, Seat, phrase
from cardtable.table.context import Context
from cardtable.table.model.board import Nudge
from cardtable.table.model.chat import Chat
from cardtable.table.model.draft import Answer, Footer
from cardtable.table.model.pages import in_view
from cardtable.table.output import board_parts, notes
from cardtable.table.output.composer import Composer
from cardtable.table.output.prompts import turn_footer


def publish(out: Composer) -> None:
    """Works out which nudges should stand now, and sends or withdraws the difference."""
    ctx = out.ctx
    table = ctx.table
    opened = opened_menu(ctx)
    wanted = _wanted(ctx, ctx.request.sender if opened else None)
    told = {nudge.to.id for nudge in table.nudges if nudge not in wanted and _withdraw(out, nudge)}
    if ctx.hand_ended or ctx.output.farewell:
        _tell_followers(out, told)
    for nudge, seat in wanted.items():
        own_menu = opened if opened and nudge.person == ctx.request.sender.id else None
        if own_menu or nudge not in table.nudges or ctx.output.reminder:
            _send(out, nudge, seat, own_menu, "resend" if nudge in table.nudges else "show")
    table.nudges = list(wanted)


def note_where_moved(ctx: Context) -> None:
    """Someone who plays from their private chat is asked there at once, and hears there how hands end."""
    request, match = ctx.request, ctx.table.match
    if match and request.input.kind == "message" and (seat := match.seat_of(request.sender)) is not None:
        apart = request.chat.private and not ctx.table.has_chat(request.chat)
        match.players[seat].in_private = apart and not request.input.visit


def opened_menu(ctx: Context) -> Answer | None:
    """The menu that the player on the clock has just opened, if their nudge is the place for it.

    Where there are pop-ups, the adapter has better ways.
    """
    given, reply = ctx.request.input, ctx.output.reply
    if not (reply and reply.footer.asked and given.message and given.chat) or given.visit:
        return None
    if reply.current or reply.stays or given.popups:
        return None
    if not ctx.table.has_board(given.chat.platform) or ctx.match.clock is None:
        return None
    sender = ctx.request.sender
    is_asked = ctx.match.seat_of(sender) in ctx.running.people_asked()
    return reply if is_asked and can_hear_in_private(ctx, sender) and not ctx.table.has_chat(sender) else None


def can_hear_in_private(ctx: Context, person: Chat) -> bool:
    """Only a player's private chat has been tried."""
    match = ctx.table.match
    seat = match.seat_of(person) if match else None
    return match is not None and seat is not None and not match.players[seat].unreachable


def _wanted(ctx: Context, asking: Chat | None) -> dict[Nudge, int]:
    table, match = ctx.table, ctx.table.match
    if match is None or match.clock is None:
        return {}
    in_private = asking or any(player.in_private for player in match.players)
    if not (match.slow or match.clock.nudged or in_private or table.nudges):
        return {}
    prompt, wanted = ctx.running.prompt(), {}
    for seat in ctx.running.people_asked():
        player = match.players[seat]
        person = player.person
        assert person is not None and prompt is not None
        if not table.has_board(person.platform) or (in_view(table.pages, person) and person != asking):
            continue
        due = match.clock.nudged or (match.slow and _is_needed(prompt))
        own_chat = next((chat for chat in table.chats if chat.id == player.chat), None)
        to = own_chat if player.unreachable else person
        if to and to.platform == person.platform:
            nudge = Nudge(f"{ctx.game_tag}-turn-{table.turn}-{seat}", to, person.id)
            if due or nudge in table.nudges or (to.private and (player.in_private or person == asking)):
                wanted[nudge] = seat
    return wanted


def _is_needed(prompt: Prompt) -> bool:
    """Banter can pass unnoticed."""
    return prompt.clock != "short" or not prompt.optional


def _send(
    out: Composer, nudge: Nudge, seat: int, opened: Answer | None, action: Literal["show", "resend"]
) -> None:
    ctx, to = out.ctx, nudge.to
    words, view = out.words(to), ctx.running.view()
    if to.private and not ctx.table.has_chat(to):
        footer = opened.footer if opened else turn_footer(ctx, [seat], ctx.game.offers(view, seat))
        post = board_parts.ending(out, to, footer, words.lines(opened.lines if opened else ()))
        head, visual = board_parts.head(out, to)
        reminder = words.lines([ctx.output.reminder]) if ctx.output.reminder else []
        lines = notes.paragraphs(
            [*out.which_table(to), *reminder, *head], _last_moves(out, to, seat), post.lines
        )
        post = replace(post, lines=lines, picture=words.picture(visual))
    else:
        text = ctx.output.reminder or ctx.output.text(phrase("table.board.nudge", who=Seat(seat)))
        post = Post("", tuple(words.lines([text], to.platform)), aside=True, language=words.language)
    out.send(to, replace(post, live=Live(nudge.key, action), reply_to=None))


def _withdraw(out: Composer, nudge: Nudge) -> bool:
    """A private one stays as a word of what came of the turn. Returns whether it has this input's news."""
    ctx, to = out.ctx, nudge.to
    if to.id in ctx.transaction.erased or not (to.private or ctx.table.has_chat(to)):
        return False
    lines = _news(out, to) if to.private and not ctx.table.has_chat(to) else []
    fits, rest = notes.split(lines, 900)
    language = out.words(to).language
    live = Live(nudge.key, "close" if lines else "delete")
    post = Post("", tuple(fits), aside=True, live=live, quiet=True, language=language, game=ctx.game_tag)
    out.send(to, post)
    if rest:
        out.send(to, Post("", tuple(rest), aside=True, quiet=True, language=language))
    return bool(lines)


def _tell_followers(out: Composer, told: set[str]) -> None:
    ctx = out.ctx
    for player in ctx.last_match.players if ctx.last_match else ():
        person = player.person
        if not (player.in_private and person) or player.gone or person.id in told:
            continue
        if person.platform in ctx.table.editing and not in_view(ctx.table.pages, person):
            lines = [*out.which_table(person), *_news(out, person)]
            out.send(person, replace(out.post(person, lines, Footer()), aside=True, quiet=True))


def _news(out: Composer, to: Chat) -> list[Line]:
    drafts = out.ctx.output.drafts
    return out.lines(
        to, (d for d in drafts if d.audience is None and d.text.kind == "news" and not d.restated)
    )


def _last_moves(out: Composer, to: Chat, seat: int) -> list[Line]:
    """As their group's board has them, if it is in their language."""
    table = out.ctx.table
    group = next((chat for chat in table.chats if chat.id == out.ctx.match.players[seat].chat), None)
    if (
        group is None
        or group.private
        or group.id not in table.boards
        or out.words(group) is not out.words(to)
    ):
        return []
    return list(notes.without_alerts(notes.lines_of(table.boards[group.id].notes)))
