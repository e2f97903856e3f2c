"""`set`: changes the options of an open lobby, by words or by a menu."""

import re
from collections.abc import Iterator
from contextlib import suppress

from cardtable.plugin import (
    Choice,
    Offer,
    Option,
    Options,
    Quote,
    Refusal,
    Seat,
    Switch,
    Value,
    Whole,
    phrase,
)
from cardtable.table.context import Context
from cardtable.table.handlers.admin import require_authority
from cardtable.table.handlers.setup import second_table
from cardtable.table.model.checks import check_values
from cardtable.table.model.draft import Footer
from cardtable.table.output import lobby
from cardtable.table.parsing.options import all_options, is_quick, option_words, read_options, with_defaults
from cardtable.table.play import seating

_ON_THE_MENU = ("mode", "seats", "stack", "clock", "pace", "bots")
#: In seconds, by whether the pace is slow.
_CLOCKS = {False: (30, 60, 90, 180, 300), True: (3600, 12 * 3600, 86400, 3 * 86400, 7 * 86400)}
_SHARES_OF_THE_USUAL = (0.5, 1, 2, 5, 10)
_MOST_CHOICES = 9


def change(ctx: Context, text: str) -> None:
    """With no words it offers the options, and with only an option's name that option's values."""
    if ctx.playing:
        raise Refusal("table.set.started")
    require_authority(ctx)
    known = all_options(ctx.game)
    words = option_words(_with_equals(text, known))
    if not words:
        _offer_options(ctx, known)
    elif len(words) == 1 and words[0].lower() in known:
        _offer_values(ctx, known[words[0].lower()])
    else:
        _apply(ctx, _changed_by(ctx, words))


def _with_equals(text: str, known: dict[str, Option]) -> str:
    """`seats 6 clock to 30 seconds` as `seats=6 clock=30seconds`. Two numbers are never run together."""
    names = "|".join(map(re.escape, known))
    text = re.sub(rf"(?i)(?<!\S)({names})\s+(?:to\s+)?(?=[^\s=])", r"\1=", text)
    return re.sub(
        r"(?i)(clock\s*=\s*\d+)\s+(?=(?:[smhd]|secs?|mins?|seconds?|minutes?|hours?|days?)\b)", r"\1", text
    )


def _changed_by(ctx: Context, words: list[str]) -> dict[str, Value]:
    """The options that `new` would give for all that was chosen so far, and then `words`."""
    game, known = ctx.game, all_options(ctx.game)
    options = with_defaults(game, ctx.match.options)
    quick = is_quick(game, options)
    usual = {**with_defaults(game, game.quick if quick else {}), **game.defaults(options)}
    chosen = [f"{name}={known[name].show(value)}" for name, value in options.items() if value != usual[name]]
    changed = read_options(game, ["quick" if quick else "classic", *chosen, *words])
    if changed["pace"] != options["pace"] and not any(word.lower().startswith("clock") for word in words):
        # A clock that suited one pace does not suit the other.
        changed["clock"] = known["clock"].default
    if game.seats(changed).most < len(ctx.match.players):
        raise Refusal("table.set.too_few_seats", count=len(ctx.match.players))
    return changed


def _apply(ctx: Context, options: dict[str, Value]) -> None:
    match, game = ctx.match, ctx.game
    check_values(options)
    before, match.options = with_defaults(game, match.options), options
    if options == before:
        raise Refusal("table.set.same")
    second_table.require_own_pace(ctx, slow=match.slow)
    known = all_options(game)
    changes = [f"{name}={known[name].show(new)}" for name, new in options.items() if new != before[name]]
    shown = [each for each in changes if options["clock"] or not each.startswith("clock=")]
    ctx.output.say("table.set.changed", who=Quote(ctx.request.sender_name), options=shown)
    ctx.output.announce(lobby.terms(game, match), restated=True)
    if options["proof"] != before["proof"]:
        ctx.output.announce(lobby.seal(match), restated=True)
    for seat, player in enumerate(match.players):
        if player.level and options["bots"] != before["bots"]:
            player.level = seating.LEVELS[str(options["bots"])]
        if any(options[option.name] != before[option.name] for option in game.options):
            _equip_again(ctx, seat, before)
    seating.seats_changed(ctx)


def _equip_again(ctx: Context, seat: int, before: Options) -> None:
    """Everyone keeps their seat, and what they brought if the new options allow it."""
    player = ctx.match.players[seat]
    try:
        seating.admit(ctx, player, player.badge, before)
    except Refusal:
        return  # This game's badge is not what is typed after `join`.
    try:
        seating.equip(ctx, seat, player.badge or player.asked_for)
    except Refusal as refusal:
        if player.person and player.badge:
            raise Refusal("table.set.unfit", who=Seat(seat), reason=refusal.phrase) from None
        seating.equip(ctx, seat, "")
        if player.person:
            ctx.output.say("table.set.usual_entry", who=Seat(seat))


def _offer_options(ctx: Context, known: dict[str, Option]) -> None:
    offers = [
        Offer(f"set {name}", phrase(f"table.option.label.{name}")) for name in _ON_THE_MENU if name in known
    ]
    lines = [ctx.output.text(lobby.terms(ctx.game, ctx.match))]
    lines += [ctx.output.text(phrase("table.set.which", options=list(known)))]
    ctx.output.answer(lines, Footer(buttons=tuple(map(ctx.output.action, offers))))


def _offer_values(ctx: Context, option: Option) -> None:
    commands = {}
    for value in _candidates(ctx, option):
        with suppress(Refusal):
            word = f"{option.name}={option.show(value)}"
            _changed_by(ctx, [word])
            commands[f"set {word}"] = lobby.value_label(option, value)
    if not commands:
        raise Refusal(
            "table.set.type_it",
            name=option.name,
            example=option.show(ctx.match.options.get(option.name, option.default)),
        )
    buttons = [ctx.output.button(label, command) for command, label in commands.items()]
    buttons.append(ctx.output.button(phrase("table.button.back"), "set"))
    hints = ctx.output.hints([phrase("table.hint.command", command=command) for command in commands])
    ctx.output.answer(
        ctx.output.lines("table.set.value", name=option.name), Footer(hints=hints, buttons=tuple(buttons))
    )


def _candidates(ctx: Context, option: Option) -> Iterator[Value]:
    if option.name == "clock":
        yield from _CLOCKS[ctx.match.slow]
    elif isinstance(option, Choice):
        yield from option.choices
    elif isinstance(option, Switch):
        yield from (True, False)
    elif isinstance(option, Whole) and option.most - option.least < _MOST_CHOICES:
        yield from range(option.least, option.most + 1)
    elif isinstance(option, Whole):
        usual = int(ctx.game.defaults(ctx.match.options).get(option.name, option.default))
        yield from (int(usual * share) for share in _SHARES_OF_THE_USUAL)
