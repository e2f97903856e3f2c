"""Commands that only look: `status`, `cards`, `help`, `rules`, `history` and `proof`."""

import json
from collections.abc import Sequence

from cardtable.chat import Line
from cardtable.chat.parsing import split_command
from cardtable.plugin import Quote, Refusal, phrase
from cardtable.plugin.chance import commitment
from cardtable.table.context import Context
from cardtable.table.model.draft import Answer, Attachment, Text
from cardtable.table.model.stored_text import StoredText
from cardtable.table.output.prompts import standing_footer
from cardtable.table.output.rendering import can_render
from cardtable.table.parsing.options import all_options, find_game
from cardtable.table.parsing.vocabulary import Grammar, command_of, grammar, owner_of
from cardtable.table.records.statistics import chat_on_record


def grammar_for(ctx: Context) -> Grammar:
    """English, and the languages of the message's chat and sender."""
    request = ctx.request
    languages = sorted({ctx.languages.of(request.chat), ctx.languages.of(request.sender)} - {"en"})
    return grammar(ctx.config, ctx.game_if_any, tuple(languages))


def show_status(ctx: Context, _: str, greeting: str | None = None) -> None:
    match = ctx.match
    remark = ctx.output.lines(greeting) if greeting else []
    lines = [*remark]
    visual = None
    if ctx.playing:
        words, scene = ctx.game.describe_table(ctx.running.view())
        lines += [ctx.output.text(words)]
        visual = ctx.output.visual(scene)
        seat = match.seat_of(ctx.request.sender)
        if ctx.request.chat.private and seat is not None:
            lines += [ctx.output.text(ctx.running.hand(seat)[0])]
    else:
        lines += ctx.output.lines("table.status.lobby", title=phrase("title"), host=Quote(match.host_name))
    footer = standing_footer(ctx, public=False)
    ctx.output.reply = Answer(lines, footer, current=True, visual=visual, remark=remark)


def show_cards(ctx: Context, _: str) -> None:
    match, sender = ctx.table.match, ctx.request.sender
    seat = match.seat_of(sender) if match else None
    scene = None
    if seat is None:
        words = phrase("table.cards.no_seat")
    elif not ctx.playing:
        words = phrase("table.cards.not_dealt")
    else:
        words, scene = ctx.running.hand(seat)
    if ctx.request.message.popup and not ctx.request.chat.private:
        ctx.output.answer([ctx.output.text(words)], brief=True)
        return
    ctx.output.whisper(sender, words, scene)
    if match and seat is not None:
        # If this cannot be delivered either, they are owed the advice again.
        match.players[seat].advised = False


def show_help(ctx: Context, text: str) -> None:
    game = ctx.game_if_any
    if not text:
        lines = ctx.output.lines("table.help.intro")
        if game:
            commands = [phrase("table.hint.command", command=command.name) for command in game.commands]
            lines += ctx.output.lines("table.help.game", title=phrase("title"), commands=commands)
        ctx.output.answer(lines + ctx.output.lines("table.help.rest"))
        return
    name, _ = split_command(text.lstrip(f"{ctx.request.input.prefix}!/ "), grammar_for(ctx).vocabulary)
    if name is None:
        try:
            show_rules(ctx, text)
        except Refusal:
            raise Refusal("table.help.unknown", given=Quote(text, 30)) from None
    elif owner := owner_of(ctx.config, game, name):
        ctx.output.answer([ctx.output.text(phrase(f"help.{name}"), game=owner[0])])
    else:
        lines = ctx.output.lines(f"table.help.command.{name}")
        for each in ctx.config.games.values() if name == "new" else ():
            lines += ctx.output.lines("table.help.options", game=each.name, options=list(all_options(each)))
        ctx.output.answer(lines)


def show_rules(ctx: Context, text: str) -> None:
    games, last = ctx.config.games, ctx.table.last
    game = find_game(games, text)[0] or ctx.game_if_any or (games.get(last.game) if last else None)
    if game is None:
        choices = [phrase("table.hint.command", command=f"rules {name}") for name in games]
        raise Refusal("table.help.which_rules", choices=choices)
    ctx.output.answer([ctx.output.text(phrase("rules"), game=game)])


def show_history(ctx: Context, _: str) -> None:
    recaps = ctx.transaction.committed().history(chat_on_record(ctx))
    if not recaps:
        raise Refusal("table.history.none")
    lines = ctx.output.lines("table.history.head", count=len(recaps))
    for recap in recaps:
        lines += _recalled(ctx, recap.text, recap.lines)
    ctx.output.answer(lines)


def _recalled(ctx: Context, stored: StoredText | None, rendered: Sequence[Line]) -> Sequence[Text | Line]:
    """Format 1 kept words, not phrases. What a game has since lost the wording for is left out."""
    text = stored.text(ctx.config.games) if stored else None
    return [text] if text and can_render(text) else rendered


def look(ctx: Context, name: str, text: str) -> None:
    """One of the game's own `look` commands."""
    last = ctx.table.last
    if not ctx.playing and last and (name in last.answers or name in last.looks):
        ctx.output.answer(_recalled(ctx, last.answers.get(name), last.looks.get(name, ())))
    elif command_of(ctx.game, name) is None:
        raise Refusal("table.move.other_game", command=name, title=phrase("title"))
    elif not ctx.playing:
        raise Refusal("table.start.not_yet")
    else:
        ctx.output.answer([ctx.output.text(ctx.game.look(ctx.running.view(), name, text))])


def show_proof(ctx: Context, _: str) -> None:
    match, last = ctx.table.match, ctx.table.last
    pressed = ctx.request.message.game
    of_last = bool(pressed and last and last.log.startswith(pressed))
    if pressed and not of_last and not (match and commitment(match.secret).startswith(pressed)):
        raise Refusal("table.proof.older")
    if match and not of_last and (ctx.playing or not (last and last.log)):
        key = "table.proof.running" if match.options["proof"] else "table.proof.off"
        raise Refusal(key, sha256=commitment(match.secret))
    if last is None or not last.log:
        raise Refusal("table.proof.none")
    if not last.secret:
        raise Refusal("table.proof.off")
    log = ctx.transaction.committed().log(last.log)
    lines = ctx.output.lines("table.proof.secret", secret=last.secret, sha256=commitment(last.secret))
    if not log:
        ctx.output.answer(lines + ctx.output.lines("table.proof.expired"))
        return
    name = f"cardtable-{last.log}.jsonl"
    instead = ctx.output.lines("table.proof.no_files", table=ctx.table.id)
    file = Attachment(name, record_text(list(log), last.secret), tuple(instead))
    ctx.output.reply = Answer(lines + ctx.output.lines("table.proof.verify", file=name), file=file)


def record_text(log: list[str], secret: str) -> str:
    """The file that `cardtable verify` reads."""
    return "\n".join([*log, json.dumps({"secret": secret})]) + "\n"
