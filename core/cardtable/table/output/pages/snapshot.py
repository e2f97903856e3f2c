"""The table as it stands: the part that everyone sees, and each viewer's own.

The first is made from the game's public view, and the second from that and the viewer's own.
"""

from cardtable.chat.renderer import Renderer
from cardtable.plugin import Choice, Option, Switch, Value, phrase
from cardtable.table.context import Context
from cardtable.table.model.chat import Chat
from cardtable.table.output import lobby
from cardtable.table.output.pages import parts
from cardtable.table.output.pages.commands import is_accepted, usable_commands
from cardtable.table.output.pages.parts import Json
from cardtable.table.parsing.options import all_options, with_defaults

#: Options that change only what a chat is sent.
_FOR_CHATS = ("pictures", "board")


def public_part(ctx: Context, words: Renderer) -> Json:
    table, match = ctx.table, ctx.table.match
    shown: Json = {
        "status": match.status if match else "over" if table.last else "none",
        "title": words.text(phrase("title")) if match else "",
        "tag": ctx.game_tag if match else table.last.tag if table.last else "",
        "turn": table.turn,
        "hand": -1,
        "paused": bool(match and match.paused),
        "money": parts.money_pattern(words),
        "question": [],
        "asked": [],
        "clock": None,
    }
    if ctx.playing:
        return shown | _game(ctx, words)
    if match:
        return shown | _lobby(ctx, words)
    return shown | {"scene": parts.scene_without_cards("", (), words)}


def own_part(ctx: Context, person: str, words: Renderer) -> Json:
    match = ctx.table.match
    seat = match.seat_of(Chat(person, "")) if match else None
    is_host = bool(match and match.host and match.host.id == person)
    shown: Json = {"seat": seat, "host": is_host, "can": usable_commands(ctx, seat, is_host=is_host)}
    if match and not ctx.playing and ctx.game.careers:
        shown["lobby"] = [
            parts.offer_of(offer, words) for offer in ctx.game.careers.lobby_offers(match.options)
        ]
    if seat is None or not ctx.playing or ctx.match.players[seat].gone:
        return shown
    game, running = ctx.game, ctx.running
    hand, scene = running.hand(seat)
    if scene:
        shown |= {"cards": parts.faces(scene.cards), "best": words.text(scene.best or scene.caption)}
    else:
        shown["hand"] = words.lines(hand)
    if ctx.match.paused or ctx.match.players[seat].away:
        return shown
    prompt = running.prompt()
    if prompt is None or seat not in prompt.seats:
        advance = game.advance_offers(running.view(seat), seat)
        return shown | {"advance": [parts.offer_of(offer, words) for offer in advance]}
    shown["offers"] = [parts.offer_of(offer, words) for offer in game.offers(running.view(), seat)]
    if picker := game.picker(running.view(), seat):
        shown["picker"] = parts.picker_of(picker, words)
    if prompt.optional and (banter := _banter_command(ctx, seat)):
        shown["banter"] = banter
    return shown


def _game(ctx: Context, words: Renderer) -> Json:
    match, game, running = ctx.match, ctx.game, ctx.running
    text, scene = game.describe_table(running.view())
    prompt, clock = running.prompt(), match.clock
    shown: Json = {"hand": game.hands_played(running.state)}
    if scene:
        shown["scene"] = parts.scene_of(scene, words, match.players)
    else:
        shown |= {"scene": parts.scene_without_cards("", match.players, words), "pitch": words.lines(text)}
    if match.waiting:
        shown["question"] = words.lines(lobby.while_waiting(game, match)[1], "prompt")
    elif prompt and not match.paused:
        asked = [seat for seat in prompt.seats if not match.players[seat].away]
        question = game.ask_briefly(running.view()) or game.ask(running.view())
        shown |= {"asked": asked, "question": words.lines(question, "prompt")}
    if clock:
        shown["clock"] = {"left": min(clock.length, max(0, clock.ends - ctx.now)), "length": clock.length}
    return shown


def _lobby(ctx: Context, words: Renderer) -> Json:
    match, game = ctx.match, ctx.game
    values = with_defaults(game, match.options)
    options = [option for name, option in all_options(game).items() if name not in _FOR_CHATS]
    return {
        "scene": parts.scene_without_cards(words.text(lobby.terms(game, match)), match.players, words),
        "most_seats": game.seats(match.options).most,
        "pitch": words.lines(phrase("pitch"))[:1],
        "options": [_option(option, values[option.name], words) for option in options],
    }


def _option(option: Option, value: Value, words: Renderer) -> Json:
    """A plug-in's options are labelled as they are typed."""

    def label(kind: str, name: str) -> str:
        keys = (f"table.web.{kind}.{name}", f"table.option.{kind}.{name}")
        return next((words.text(phrase(key)) for key in keys if key in words.catalogue), name)

    choices = option.choices if isinstance(option, Choice) else ("on", "off") * isinstance(option, Switch)
    return {
        "name": option.name,
        "label": label("label", option.name),
        "value": "" if option.name == "clock" and not value else option.show(value),
        "choices": [(choice, label("value", choice)) for choice in choices],
    }


def _banter_command(ctx: Context, seat: int) -> str:
    """The command that takes a player's own words, if the game would accept some now."""
    for command in ctx.game.commands:
        if command.free_text and is_accepted(ctx, seat, f"{command.name} words"):
            return command.name
    return ""
