"""The ways in which a simulated player may play."""

from typing import Any, Literal, TypeAlias, get_args

from cardtable.plugin import Move, Stream
from cardtable.plugin.registry import AnyGame
from cardtable.simulation.pressing import press_any, read_line

Style: TypeAlias = Literal["strong", "easy", "caller", "random"]
STYLES: tuple[Style, ...] = get_args(Style)


def choose(game: AnyGame, state: Any, seat: int, style: Style, chance: Stream) -> Move:
    """`random` presses any button. `caller` checks or calls, and where it cannot, plays as `easy` does."""
    if style == "strong" or style == "easy":
        return game.computer_move(game.view(state, seat), seat, style, chance)
    public = game.view(state, None)
    seats = len(game.standings(state))
    offers = game.offers(public, seat)
    if style == "random":
        return press_any(game, public, seat, offers, seats, chance.sampler())
    for offer in offers:
        if offer.command.partition(" ")[0] in ("check", "call"):
            return read_line(game, public, seat, offer.command, seats)
    return choose(game, state, seat, "easy", chance)
