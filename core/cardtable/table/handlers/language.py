"""`language`: a chat's language, or in private a person's own."""

from cardtable.chat.catalogue import languages_of
from cardtable.chat.languages import find_language, own_name
from cardtable.plugin import Offer, Quote, Refusal, phrase
from cardtable.table.context import Context
from cardtable.table.model.chat import Chat
from cardtable.table.model.config import WORDING
from cardtable.table.model.draft import Footer
from cardtable.table.model.inputs import Input
from cardtable.table.model.pages import WEB
from cardtable.table.records.players import tables_of


def language(ctx: Context, text: str) -> None:
    """It runs at the table whose game the chat is in, if any, since that decides who may choose."""
    # Guests read only their own pages, so their chat has no language to set.
    chat = ctx.request.sender if ctx.request.chat.platform == WEB else ctx.request.chat
    available = languages_of(WORDING)
    if not text:
        offers = [_offer(code) for code in available]
        buttons = tuple(ctx.output.action(offer) for offer in offers)
        hints = ctx.output.hints([offer.hint for offer in offers if offer.hint])
        key = "table.language.own" if chat.private else "table.language.chat"
        lines = ctx.output.lines(key, language=own_name(ctx.languages.of(chat)))
        ctx.output.answer(lines, Footer(hints=hints, buttons=buttons))
        return
    chosen = find_language(text.strip(" .!"), available)
    if chosen is None:
        choices = [phrase("table.language.choice", code=code, language=own_name(code)) for code in available]
        raise Refusal("table.language.unknown", given=Quote(text, 30), choices=choices)
    if not chat.private:
        _require_a_say(ctx)
    set_language(ctx, chat, chosen)
    key = "table.language.own_set" if chat.private else "table.language.chat_set"
    ctx.output.answer(ctx.output.lines(key, language=own_name(chosen)))


def set_language(ctx: Context, chat: Chat, code: str) -> None:
    """It also tells the other tables that the chat or the person is at."""
    ctx.languages.choose(chat, code)
    for table in {chat.id, *(tables_of(ctx.transaction, chat) if chat.private else ())} - {ctx.table.id}:
        ctx.transaction.notify(table, Input("language", chat))
    ctx.output.redraw = ctx.table.has_chat(chat)


def on_change(ctx: Context) -> None:
    """Word from another table that a chat or a player here has chosen a language."""
    ctx.languages.reread(ctx.request.chat)
    ctx.output.redraw = ctx.table.has_chat(ctx.request.chat)


def _offer(code: str) -> Offer:
    command = f"language {code}"
    label = phrase("table.language.button", language=own_name(code))
    return Offer(command, label, phrase("table.hint.command", command=command))


def _require_a_say(ctx: Context) -> None:
    request, match = ctx.request, ctx.table.match
    if match and not (request.message.admin or match.host == request.sender):
        raise Refusal("table.language.host_only", host=Quote(match.host_name))
