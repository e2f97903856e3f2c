"""The strong player: it weighs its chances against the price, and a battle against what it could cost."""

from math import prod

from cardtable.games.betting import safe_bet
from cardtable.games.pokermon.computer.bets import raise_by, stay_in
from cardtable.games.pokermon.computer.match_ups import weigh
from cardtable.games.pokermon.computer.odds import Odds
from cardtable.games.pokermon.computer.rivals import Rival, read_rivals
from cardtable.games.pokermon.poker.challenges import binds
from cardtable.games.pokermon.tournament import Tournament
from cardtable.plugin import Move, Sampler

# Sizing up a match-up is the slow part of a decision, so each turn it looks at one of the likeliest targets.
_LIKELY_TARGETS = 2
# It expects to outplay the table, so its own stack is worth more to it than the same sum won.
_CAUTION = 0.3
# What a fully worn Pokémon is expected to cost it later, as a part of its stack.
_COST_OF_WEAR = 0.3
_VALUE_EDGE = 0.25
_BLUFFS = 0.5


def take_turn(own: Tournament, seat: int, sampler: Sampler) -> Move:
    odds, rivals = Odds(own, seat, sampler), read_rivals(own, seat)
    targets = [rival for rival in rivals if binds(own.hand, seat, rival.seat)]
    targets.sort(key=lambda rival: (own.players[rival.seat].pokemon.hp, -own.stacks[rival.seat]))
    if targets:
        target = sampler.choice(targets[:_LIKELY_TARGETS])
        if _battle_gain(own, seat, target, odds, rivals) > 0:
            return Move("challenge", target=target.seat)
    return _bet(own, seat, odds, rivals, sampler)


def accepts(own: Tournament, seat: int, sampler: Sampler) -> bool:
    rivals = read_rivals(own, seat)
    (challenger,) = (rival for rival in rivals if rival.seat == own.hand.challenges[-1].challenger)
    return _battle_gain(own, seat, challenger, Odds(own, seat, sampler), rivals) > 0


def _bet(own: Tournament, seat: int, odds: Odds, rivals: list[Rival], sampler: Sampler) -> Move:
    betting = own.hand.betting
    # Only the better hands call a raise.
    when_called = odds.against(sum(rival.hands + rival.folds for rival in rivals))
    even_share = 1 / (len(rivals) + 1)
    edge = (when_called - even_share) / (1 - even_share)
    all_fold = prod(rival.folds for rival in rivals)
    if edge > _VALUE_EDGE * (1 if betting.price <= betting.least_bet else 1.5):
        sticky = 1 - min(rival.folds for rival in rivals)
        return raise_by(betting, seat, 0.6 + 6 * (edge * sticky) ** 2)
    unraised = betting.price <= (0 if own.hand.cycle else betting.least_bet)
    if unraised and all_fold > 0.3 and 3 * betting.pot < own.stacks[seat] and sampler.random() < _BLUFFS:
        return raise_by(betting, seat, 0.6)
    if _worth_of_staying(own, seat, odds, rivals, free=betting.can_check(seat)) > 0:
        return stay_in(betting, seat)
    return safe_bet(betting, seat)


def _worth_of_staying(own: Tournament, seat: int, odds: Odds, rivals: list[Rival], *, free: bool) -> float:
    """The dollars that calling should bring, over folding."""
    betting = own.hand.betting
    cost = 0 if free else betting.call_cost(seat)
    pot = betting.pot + cost + sum(rival.adds for rival in rivals)
    if cost == own.stacks[seat]:
        pot = min(pot, sum(min(stake, betting.stakes[seat] + cost) for stake in betting.stakes) + cost)
    chance = odds.against(sum(rival.hands for rival in rivals))
    return chance * pot - cost * (1 + _CAUTION * cost / max(1, own.stacks[seat]))


def _battle_gain(own: Tournament, seat: int, foe: Rival, odds: Odds, rivals: list[Rival]) -> float:
    """The dollars that a battle should bring, over playing on without one."""
    betting = own.hand.betting
    match = weigh(own.players[seat].pokemon, own.players[foe.seat].pokemon, challenger=not own.invited)
    without = max(0, _worth_of_staying(own, seat, odds, rivals, free=betting.can_check(seat)))
    after_a_win = _worth_of_staying(
        own, seat, odds, [rival for rival in rivals if rival is not foe], free=True
    )
    at_risk = own.stacks[seat] * (match.falls * (1 + _CAUTION) + _COST_OF_WEAR * match.wear**2)
    return match.wins * after_a_win + match.knocks_out * own.stacks[foe.seat] - at_risk - without
