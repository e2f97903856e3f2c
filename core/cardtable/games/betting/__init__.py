"""Betting cycles and pots, for any game that has them. docs/betting.md gives the rules.

A game keeps a `Betting` in its state, and changes only a `copy()` of it:

    betting = Betting.deal_in(stacks, order)
    betting.post_ante(seat, 2)               # or post_blind
    betting.open_cycle(first=order[0])
    events = play_bet(betting, seat, move)   # until `betting.turn` is None
    for pot in pots(betting): ...            # unless `betting.last_player` is not None

Add `BETTING_COMMANDS` to the game's commands and this package to its wording, and show players only
`betting.seen_by(seat)`, since advance moves are private.
"""

from cardtable.games.betting.commands import BETTING_COMMANDS, BETTING_MOVES, read_bet
from cardtable.games.betting.cycle import Advance, Betting
from cardtable.games.betting.length import describe_length
from cardtable.games.betting.offers import advance_offers, bet_offers, describe_price, percent, safe_bet
from cardtable.games.betting.places import places_at_the_end, places_going_out
from cardtable.games.betting.pots import Pot, pot_sizes, pots, split_in_order, split_rounding_up
from cardtable.games.betting.turns import fold_out_of_turn, play_bet, require_turn

__all__ = [
    "BETTING_COMMANDS", "BETTING_MOVES", "Advance", "Betting", "Pot", "advance_offers", "bet_offers",
    "describe_length", "describe_price", "fold_out_of_turn", "percent", "places_at_the_end",
    "places_going_out", "play_bet", "pot_sizes", "pots", "read_bet", "require_turn", "safe_bet",
    "split_in_order", "split_rounding_up",
]  # fmt: skip
