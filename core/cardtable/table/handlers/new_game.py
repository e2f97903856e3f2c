"""Opens a table: the offer of games, `new`, `play` and `again`."""

from cardtable.chat import Button, Line
from cardtable.plugin import Fact, Quote, Refusal, Value, phrase
from cardtable.plugin.chance import commitment
from cardtable.plugin.registry import AnyGame
from cardtable.table.context import Context
from cardtable.table.handlers import links, lobby
from cardtable.table.handlers.info import show_status
from cardtable.table.model.draft import Draft, Footer
from cardtable.table.model.state import Match
from cardtable.table.parsing.options import find_game, is_quick, read_options, unusual, with_defaults
from cardtable.table.play import steps
from cardtable.table.play.timing import in_words, lobby_life, turn_length
from cardtable.table.records.players import note_presence, require_room

_SOLO_SEATS = 4


def offer_games(sitting: Context, greeting: str = "table.offer.choose", *, solo: bool = False) -> None:
    verb = "play" if solo or sitting.chat.private else "new"
    lines = sitting.lines(greeting)
    buttons: list[Button] = []
    hints: list[Fact] = []
    for game in sitting.config.games.values():
        voice = sitting.voice(game)
        presets: list[Fact] = []
        for preset in ("quick", "classic") if game.quick else ("only",):
            options = with_defaults(game, game.quick if preset == "quick" else {})
            implied = preset in ("only", "quick" if verb == "play" else "classic")
            command = f"{verb} {game.name}" if implied else f"{verb} {game.name} {preset}"
            buttons.append(
                Button(voice.text(phrase(f"table.offer.button.{preset}", title=phrase("title"))), command)
            )
            hints.append(phrase("table.hint.command", command=command))
            length = game.usual_length(options) or phrase("table.offer.unknown_length")
            presets.append(phrase(f"table.offer.{preset}", length=length))
        lines += voice.lines(phrase("table.offer.game", title=phrase("title"), presets=presets))
    hint: list[Line] = sitting.voice().lines(phrase("table.hint.line", hints=hints), "hint")
    sitting.answer(lines, Footer(hints=hint, buttons=tuple(buttons)))


def new(sitting: Context, text: str) -> None:
    _require_idle(sitting)
    game, words = find_game(sitting.config.games, text)
    if game is None:
        offer_games(sitting)
        return
    sitting.topic = game
    _open(sitting, game, read_options(game, words))
    links.drop_guests(sitting)
    _announce_lobby(sitting)


def play(sitting: Context, text: str) -> None:
    game, words = find_game(sitting.config.games, text)
    unfinished = sitting.table.match if _is_ones_own(sitting) else None
    if unfinished is None:
        _require_idle(sitting)
    if game is None:
        offer_games(sitting, solo=True)
        return
    if unfinished and sitting.playing:
        same = unfinished.game == game.name and not words
        show_status(sitting, "", greeting="table.status.resumed" if same else "table.status.unfinished")
        return
    sitting.topic = game
    options = read_options(game, words, solo=True)
    if unfinished:
        sitting.topic = sitting.game
        steps.end_early(sitting)
        sitting.speech = Draft()
        sitting.topic = game
        sitting.say("table.over.replaced")
    _play_solo(sitting, game, options)


def again(sitting: Context, _: str) -> None:
    _require_idle(sitting)
    last = sitting.table.last
    if last is None or last.game not in sitting.config.games:
        offer_games(sitting, "table.offer.no_last")
        return
    game = sitting.topic = sitting.config.games[last.game]
    options = with_defaults(game, last.options)
    if last.solo and sitting.chat.private:
        _play_solo(sitting, game, options)
    else:
        _open(sitting, game, options)
        _announce_lobby(sitting)


def _play_solo(sitting: Context, game: AnyGame, options: dict[str, Value]) -> None:
    _open(sitting, game, options)
    links.drop_guests(sitting)
    sitting.match.solo = True
    seats = game.seats(options)
    size = seats.most if seats.start_when_full else max(seats.least, min(seats.most, _SOLO_SEATS))
    sitting.say("table.lobby.solo", title=phrase("title"))
    _describe(sitting)
    lobby.seat_sender(sitting, "")
    lobby.seat_computers(sitting, size - 1, None)
    steps.begin(sitting)


def _open(sitting: Context, game: AnyGame, options: dict[str, Value]) -> None:
    if sitting.input.guest:
        raise Refusal("table.limit.guest")
    require_room(sitting, sitting.sender)
    secret = sitting.config.draw_secret()
    match = Match(
        game.name, game.version, options, secret, sitting.sender, sitting.sender_name, sitting.chat.id
    )
    match.first_line = int(commitment(secret)[:3], 16)
    match.look_at = sitting.now + lobby_life(match)
    sitting.table.match = match
    note_presence(sitting, sitting.sender, "at")


def _announce_lobby(sitting: Context) -> None:
    sitting.say("table.lobby.opened", host=Quote(sitting.match.host_name), title=phrase("title"))
    _describe(sitting)


def _describe(sitting: Context) -> None:
    match, game = sitting.match, sitting.game
    sitting.say("pitch")
    terms: list[Fact] = [phrase("table.lobby.quick")] if is_quick(game, match.options) else []
    terms.append(phrase("table.lobby.clock", time=in_words(turn_length(match))))
    if length := game.usual_length(match.options):
        terms.append(phrase("table.lobby.length", length=length))
    if options := unusual(game, match.options):
        terms.append(phrase("table.lobby.options", options=options))
    sitting.say("table.lobby.terms", terms=terms)
    proof = "off" if not match.options["proof"] else "solo" if match.solo else "on"
    sitting.say(f"table.lobby.proof.{proof}", sha256=commitment(match.secret))


def _is_ones_own(sitting: Context) -> bool:
    return sitting.chat.private and sitting.table.chats == [sitting.chat]


def _require_idle(sitting: Context) -> None:
    if sitting.table.match:
        raise Refusal(f"table.busy.{sitting.match.status}", title=phrase("title"))
