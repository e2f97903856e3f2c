"""The strong player: it weighs its chances against the price, and a battle against what it could cost."""

from math import prod

from cardtable.games.betting import percent, safe_bet
from cardtable.games.pokermon.computer.bets import raise_by, stay_in
from cardtable.games.pokermon.computer.match_ups import MatchUp, weigh
from cardtable.games.pokermon.computer.odds import Odds
from cardtable.games.pokermon.computer.rivals import Rival, read_rivals
from cardtable.games.pokermon.poker.challenges import binds, has_challenged_this_turn
from cardtable.games.pokermon.tournament import Tournament
from cardtable.plugin import Hint, Money, Move, Sampler, Seat, phrase

# Sizing up a match-up is the slow part of a decision, so each turn it looks at one of the likeliest targets.
_LIKELY_TARGETS = 2
# It expects to outplay the table, so its own stack is worth more to it than the same sum won.
_CAUTION, _PATIENCE = 0.3, 0.0025
# What a fully worn Pokémon is expected to cost it later, as a part of its stack.
_COST_OF_WEAR = 0.3
# It starts no battle that it is likely to lose.
_LEAST_CHANCE = 0.5
_VALUE_EDGE = 0.25
_BLUFFS = 0.5


def take_turn(own: Tournament, seat: int, sampler: Sampler) -> Move:
    return decide(own, seat, sampler).move


def accepts(own: Tournament, seat: int, sampler: Sampler) -> bool:
    return answer(own, seat, sampler).move.name == "accept"


def decide(own: Tournament, seat: int, sampler: Sampler) -> Hint:
    """A challenge or a bet, and why."""
    odds, rivals = Odds(own, seat, sampler), read_rivals(own, seat)
    targets = [rival for rival in rivals if binds(own.hand, seat, rival.seat)]
    targets.sort(key=lambda rival: (own.players[rival.seat].pokemon.hp, -own.stacks[rival.seat]))
    if targets and not has_challenged_this_turn(own.hand, seat):
        target = sampler.choice(targets[:_LIKELY_TARGETS])
        match = weigh(own.players[seat].pokemon, own.players[target.seat].pokemon, challenger=True)
        if match.wins > _LEAST_CHANCE and _battle_gain(own, seat, target, match, odds, rivals) > 0:
            words = phrase(
                "advice.challenge", number=target.seat + 1, who=Seat(target.seat), chance=percent(match.wins)
            )
            return Hint(Move("challenge", target=target.seat), words)
    return _bet(own, seat, odds, rivals, sampler)


def answer(own: Tournament, seat: int, sampler: Sampler) -> Hint:
    """Whether to take up a challenge that may be refused, and why."""
    rivals = read_rivals(own, seat)
    (challenger,) = (rival for rival in rivals if rival.seat == own.hand.challenges[-1].challenger)
    match = weigh(own.players[seat].pokemon, own.players[challenger.seat].pokemon, challenger=False)
    gain = _battle_gain(own, seat, challenger, match, Odds(own, seat, sampler), rivals)
    name = "accept" if gain > 0 else "refuse"
    return Hint(Move(name), phrase(f"advice.{name}", chance=percent(match.wins)))


def _bet(own: Tournament, seat: int, odds: Odds, rivals: list[Rival], sampler: Sampler) -> Hint:
    betting = own.hand.betting
    free = betting.can_check(seat)
    chance = odds.against(sum(rival.hands for rival in rivals))
    pot, cost = _pot_and_cost(own, seat, rivals, free=free)

    def because(move: Move, reason: str = "") -> Hint:
        words = phrase(
            f"advice.{reason if move.name == 'raise' else move.name}",
            chance=percent(chance),
            needed=percent(cost / pot),
            cost=Money(betting.call_cost(seat)),
            typed=str(move.amount),
        )
        return Hint(move, words)

    # Only the better hands call a raise.
    when_called = odds.against(sum(rival.hands + rival.folds for rival in rivals))
    even_share = 1 / (len(rivals) + 1)
    edge = (when_called - even_share) / (1 - even_share)
    all_fold = prod(rival.folds for rival in rivals)
    if edge > _VALUE_EDGE * (1 if betting.price <= betting.least_bet else 1.5):
        sticky = 1 - min(rival.folds for rival in rivals)
        return because(raise_by(betting, seat, 0.6 + 6 * (edge * sticky) ** 2), "value")
    unraised = betting.price <= (0 if own.hand.cycle else betting.least_bet)
    if unraised and all_fold > 0.3 and 3 * betting.pot < own.stacks[seat] and sampler.random() < _BLUFFS:
        return because(raise_by(betting, seat, 0.6), "bluff")
    return because(stay_in(betting, seat) if chance * pot > cost else safe_bet(betting, seat))


def _pot_and_cost(own: Tournament, seat: int, rivals: list[Rival], *, free: bool) -> tuple[float, float]:
    """What staying in could win, and what it costs once its caution is added."""
    betting = own.hand.betting
    cost = 0 if free else betting.call_cost(seat)
    pot = betting.pot + cost + sum(rival.adds for rival in rivals)
    if cost == own.stacks[seat]:
        pot = min(pot, sum(min(stake, betting.stakes[seat] + cost) for stake in betting.stakes) + cost)
    # Waiting for a better hand is cheap only while the blinds are small.
    caution = min(_CAUTION, _PATIENCE * (len(own.playing) - 1) * own.stacks[seat] / betting.least_bet)
    return max(1, pot), cost * (1 + caution * cost / max(1, own.stacks[seat]))


def _worth_of_staying(own: Tournament, seat: int, odds: Odds, rivals: list[Rival], *, free: bool) -> float:
    """The dollars that calling should bring, over folding."""
    pot, cost = _pot_and_cost(own, seat, rivals, free=free)
    return odds.against(sum(rival.hands for rival in rivals)) * pot - cost


def _battle_gain(
    own: Tournament, seat: int, foe: Rival, match: MatchUp, odds: Odds, rivals: list[Rival]
) -> float:
    """The dollars that a battle should bring, over playing on without one."""
    betting = own.hand.betting
    without = max(0, _worth_of_staying(own, seat, odds, rivals, free=betting.can_check(seat)))
    after_a_win = _worth_of_staying(
        own, seat, odds, [rival for rival in rivals if rival is not foe], free=True
    )
    at_risk = own.stacks[seat] * (match.falls * (1 + _CAUTION) + _COST_OF_WEAR * match.wear**2)
    return match.wins * after_a_win + match.knocks_out * own.stacks[foe.seat] - at_risk - without
