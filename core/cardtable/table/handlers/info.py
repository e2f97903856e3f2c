"""Commands that only look: `status`, `cards`, `help`, `rules`, `history` and `proof`."""

import json
from collections.abc import Sequence

from cardtable.chat import Line
from cardtable.chat.parsing import split_command
from cardtable.plugin import Phrase, Quote, Refusal, Scene, Stream, phrase
from cardtable.plugin.chance import commitment
from cardtable.plugin.registry import AnyGame
from cardtable.table.context import Context
from cardtable.table.handlers.meaning.grammar import grammar_for
from cardtable.table.model.draft import Answer, Attachment, Text, Visual
from cardtable.table.model.stored_text import StoredText
from cardtable.table.output.prompts import standing_footer
from cardtable.table.output.rendering import can_render
from cardtable.table.parsing.options import all_options, find_game
from cardtable.table.parsing.vocabulary import command_of, owner_of
from cardtable.table.records.statistics import chat_on_record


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
    if _tell_sender(ctx, words, scene) and match and seat is not None:
        # If this cannot be delivered either, they are owed the advice again.
        match.players[seat].advised = False


def _tell_sender(ctx: Context, words: Phrase, scene: Scene | None = None) -> bool:
    """For their eyes only: in the pop-up of a button in a group, or else in private. Says if it was that."""
    if ctx.request.message.popup and not ctx.request.chat.private:
        ctx.output.answer([ctx.output.text(words)], brief=True)
        return False
    ctx.output.whisper(ctx.request.sender, words, scene)
    return True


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
    games, last, words = ctx.config.games, ctx.table.last, text.lower().split()
    topic = next((word for word in words if any(word in each.topics for each in games.values())), "")
    named = find_game(games, " ".join(word for word in words if word != topic))[0]
    game = named or ctx.game_if_any or (games.get(last.game) if last else None)
    if topic:
        _explain(ctx, next(each for each in (game, *games.values()) if each and topic in each.topics), topic)
        return
    if game is None:
        choices = [phrase("table.hint.command", command=f"rules {name}") for name in games]
        raise Refusal("table.help.which_rules", choices=choices)
    ctx.output.answer([ctx.output.text(phrase("rules"), game=game)])


def _explain(ctx: Context, game: AnyGame, topic: str) -> None:
    words, scene = game.explain(topic)
    wanted = ctx.table.match is None or ctx.match.options["pictures"]
    visual = Visual(scene, ctx.output.scope(game)) if scene and wanted else None
    ctx.output.reply = Answer([ctx.output.text(words, game=game)], visual=visual)


def show_hint(ctx: Context, _: str) -> None:
    """The same position always gets the same hint, from a stream that no deal or computer player draws on."""
    match = ctx.match
    if not ctx.playing:
        raise Refusal("table.start.not_yet")
    seat = match.seat_of(ctx.request.sender)
    others = (player for number, player in enumerate(match.players) if number != seat)
    if seat is None or not all(player.level for player in others):
        raise Refusal("table.hint_move.alone")
    if seat not in ctx.running.people_asked():
        raise Refusal("table.move.not_asked")
    chance = Stream(bytes.fromhex(match.seed), f"hints/{match.trail.seal}")
    hint = ctx.game.hint(ctx.running.view(seat), seat, chance)
    if hint is None:
        raise Refusal("table.hint_move.none", title=phrase("title"))
    _tell_sender(ctx, hint.words)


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
    match, pressed = ctx.table.match, ctx.request.message.game
    named = ctx.table.finished(pressed)
    last = named or ctx.table.last
    if pressed and not named and not (match and commitment(match.secret).startswith(pressed)):
        raise Refusal("table.proof.older")
    if match and not named and (ctx.playing or not (last and last.log)):
        key = "table.proof.running" if match.options["proof"] else "table.proof.off"
        raise Refusal(key, sha256=commitment(match.secret))
    if last is None or not last.log:
        raise Refusal("table.proof.none")
    if not last.secret:
        raise Refusal("table.proof.off")
    log = ctx.transaction.committed().log(last.log)
    lines = ctx.output.lines("table.proof.secret", secret=last.secret, sha256=commitment(last.secret))
    for secret in last.later_secrets:
        lines += ctx.output.lines("table.proof.later", secret=secret, sha256=commitment(secret))
    if not log:
        ctx.output.answer(lines + ctx.output.lines("table.proof.expired"))
        return
    name = f"cardtable-{last.log}.jsonl"
    instead = ctx.output.lines("table.proof.no_files", table=ctx.table.id)
    file = Attachment(name, record_text(list(log), last.secret, last.later_secrets), tuple(instead))
    ctx.output.reply = Answer(lines + ctx.output.lines("table.proof.verify", file=name), file=file)


def record_text(log: list[str], secret: str, later: Sequence[str] = ()) -> str:
    """The file that `cardtable verify` reads."""
    secrets = {"secret": secret, **({"later": list(later)} if later else {})}
    return "\n".join([*log, json.dumps(secrets)]) + "\n"
