"""The ways in which a simulated player may play."""

from typing import Any, Literal, TypeAlias, get_args

from cardtable.plugin import Move, Stream
from cardtable.plugin.registry import AnyGame
from cardtable.simulation.pressing import press_any, read_line

Style: TypeAlias = Literal["strong", "easy", "caller", "random", "shove", "maniac"]
STYLES: tuple[Style, ...] = get_args(Style)


def choose(game: AnyGame, state: Any, seat: int, style: Style, chance: Stream) -> Move:
    """`random` presses any button. The other three that ignore their cards play as `easy` outside betting.

    `shove` bets all that it may and `maniac` raises the pot. Otherwise they check or call, as `caller` does.
    """
    if style == "strong" or style == "easy":
        return game.computer_move(game.view(state, seat), seat, style, chance)
    public = game.view(state, None)
    seats = len(game.standings(state))
    offers = game.offers(public, seat)
    if style == "random":
        return press_any(game, public, seat, offers, seats, chance.sampler())

    def offered(*words: str) -> list[Move]:
        commands = [offer.command for offer in offers if offer.command.partition(" ")[0] in words]
        return [read_line(game, public, seat, command, seats) for command in commands]

    if style != "caller" and (raises := sorted(offered("raise", "bet", "allin"), key=_amount)):
        if style == "shove":
            return raises[-1]
        pot = _amount(read_line(game, public, seat, "raise pot", seats))
        return next((move for move in raises if _amount(move) >= pot), raises[-1])
    calls = offered("check", "call")
    return calls[0] if calls else choose(game, state, seat, "easy", chance)


def _amount(move: Move) -> int:
    return move.amount or 0
