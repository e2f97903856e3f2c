"""Decides who hears what: in private, in each chat's stream or on its board, and as an answer."""

from collections.abc import Sequence
from dataclasses import replace

from cardtable.chat import Line, Post, Turn
from cardtable.table.context import Context
from cardtable.table.model.chat import Chat
from cardtable.table.model.draft import Answer, Footer, Text
from cardtable.table.model.pages import in_view
from cardtable.table.output import board, nudges
from cardtable.table.output.composer import Composer, alerting
from cardtable.table.output.pages.links import link_line
from cardtable.table.output.prompts import standing_footer


def publish(ctx: Context) -> None:
    """Call it once, at the end of each input.

    Private posts go first, so that a player has their cards by the time they are asked to bet.
    """
    out, output, table = Composer(ctx), ctx.output, ctx.table
    chats = table.chats
    # In the order of telling, on which the choice among a key's lines depends.
    heard = [
        draft.audience
        for draft in output.drafts
        if (to := draft.audience or next(iter(chats), None)) and out.words(to).has_words(draft.text)
    ]
    is_news = output.asks or None in heard
    if table.editing and is_news:
        nudges.note_where_moved(ctx)
    own_tables = {chat.id for chat in chats} if is_news else set()
    for person in dict.fromkeys(heard):
        if person and person.id not in own_tables:
            _post_private(out, person)
    footer = output.farewell or standing_footer(ctx, public=True) if is_news else None
    answered = False
    for chat in chats:
        if board.is_shown_in(table, chat):
            answered |= board.publish(out, chat, footer)
        elif footer and (ctx.hand_ended or not board.is_left_to_pages(ctx, chat)):
            _post_public(out, chat, footer)
    if table.editing or table.boards:
        board.forget_lost_chats(table)
        nudges.publish(out)
    if is_news and chats:
        out.words(chats[0]).keep_count()
        ctx.languages.keep_copies()
    _answer(out, on_board=answered)


def post_remark(ctx: Context, chat_id: str, lines: Sequence[Text | Line]) -> None:
    """A word for one of the table's chats, which leaves the prompt standing and does not repeat it."""
    for chat in ctx.table.chats:
        if chat.id == chat_id:
            out = Composer(ctx)
            body = out.words(chat).lines(lines, alerting(chat))
            out.send(chat, replace(out.post(chat, body, Footer()), aside=True))


def post_goodbye(ctx: Context, chat: Chat, lines: Sequence[Text | Line]) -> None:
    """The last word for a chat that is leaving the table."""
    out = Composer(ctx)
    words = out.words(chat)
    board.take_down(out, chat)
    cause = out.cause(chat) if ctx.request.typed_in(chat) else None
    out.send(chat, Post("", tuple(words.lines(lines)), cause, "over", language=words.language))


def _post_private(out: Composer, person: Chat) -> None:
    ctx, words = out.ctx, out.words(person)
    table = ctx.table
    asked_for = ctx.request.is_from(person) and not ctx.request.input.visit
    # Without My cards, someone who closed the page in mid-hand would have no cards in the chat.
    if in_view(table.pages, person) and person.platform in table.popups and not asked_for:
        return
    edited = table.has_board(person.platform) and ctx.match.seat_of(person) is not None
    drafts = [
        each for each in ctx.output.drafts if each.audience == person and not (edited and each.restated)
    ]
    if drafts:
        post = Post(
            "",
            (*out.which_table(person), *out.lines(person, drafts)),
            out.cause(person),
            extras=out.buttons(person, (action for draft in drafts for action in draft.extras)),
            picture=words.picture(next((draft.visual for draft in reversed(drafts) if draft.visual), None)),
            quiet=edited,
            language=words.language,
        )
        out.send(person, post)


def _post_public(out: Composer, chat: Chat, footer: Footer) -> None:
    """At a table in a private chat, the player's own lines stand among the public ones."""
    output = out.ctx.output
    drafts = [draft for draft in output.drafts if draft.audience is None or draft.audience == chat]
    lines = out.lines(chat, drafts, alerting(chat))
    if out.ctx.opened:
        lines += out.words(chat).lines([output.text(link_line(out.ctx, chat))])
    extras = [action for draft in drafts for action in draft.extras] + out.extras(chat)
    visuals = {draft.audience: draft.visual for draft in drafts if draft.visual}
    visual = (visuals.get(None) or visuals.get(chat)) if visuals else None
    # They were alerted when the question was first put.
    post = out.post(
        chat, lines, footer, alerting(chat) if output.asks else None, extras=extras, visual=visual
    )
    if post.lines:
        if heading := out.which_game(chat):
            post = replace(post, lines=(*heading, *post.lines))
        out.send(chat, post, clock=out.ctx.table.clocks if output.starts_clock else 0)


def _answer(out: Composer, *, on_board: bool) -> None:
    """`on_board` says that the sender's own chat has the answer already."""
    ctx = out.ctx
    given, reply = ctx.request.input, ctx.output.reply
    if given.visit:
        return  # Their page gets it.
    popup = given.message is not None and given.message.popup and not ctx.output.passed_on
    if ctx.table.editing and nudges.opened_menu(ctx):
        return
    if reply and not on_board and not (popup and reply.brief):
        _post_answer(out, ctx.request.chat, reply)
    elif reply and on_board and not reply.current and nudges.can_hear_in_private(ctx, ctx.request.sender):
        _post_answer(out, ctx.request.sender, reply)
    if popup:
        _post_popup(out)


def _post_answer(out: Composer, chat: Chat, answer: Answer) -> None:
    ctx, footer, words = out.ctx, answer.footer, out.words(chat)
    current = answer.current and ctx.table.has_chat(chat)
    quiet = ctx.table.has_board(chat.platform) and not chat.private
    post = replace(
        out.post(chat, words.lines(answer.lines), footer),
        extras=out.buttons(chat, out.extras(chat) if current or (footer.asked and footer.question) else ()),
        aside=not current,
        picture=words.picture(answer.visual),
        file=words.file(answer.file),
        quiet=quiet,
    )
    if quiet and post.buttons and not post.prompt and ctx.request.message.popup:
        # With a prompt it is a menu for the one who pressed, and so makes no public message.
        post = replace(post, prompt=Turn(ctx.table.turn, (ctx.request.message.user,)))
    out.send(chat, post)


def _post_popup(out: Composer) -> None:
    request, output = out.ctx.request, out.ctx.output
    sender, words = request.sender, out.words(request.sender)
    drafts = [draft for draft in output.drafts if draft.audience == sender and not request.chat.private]
    lines = out.lines(sender, drafts)
    if output.reply and output.reply.brief:
        lines += words.lines(output.reply.lines)
    post = Post("", tuple(lines), request.message.id, aside=True, language=words.language)
    out.send(sender, post, popup=True)
