"""The strong player."""

from cardtable.games.betting import safe_bet
from cardtable.games.pokermon.computer.bets import raise_by, stay_in
from cardtable.games.pokermon.computer.odds import Odds
from cardtable.games.pokermon.tournament import Tournament
from cardtable.plugin import Move, Sampler


def take_turn(own: Tournament, seat: int, sampler: Sampler) -> Move:
    betting = own.hand.betting
    chance = Odds(own, seat, sampler).against(len(betting.in_hand) - 1)
    if chance > 0.7:
        return raise_by(betting, seat, 1)
    cost = betting.call_cost(seat)
    return stay_in(betting, seat) if chance * (betting.pot + cost) > cost else safe_bet(betting, seat)


def accepts(own: Tournament, seat: int, sampler: Sampler) -> bool:
    return False
