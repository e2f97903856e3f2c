"""The easy player: it looks at its own cards, likes to see a flop, and battles on a whim."""

from cardtable.games.betting import safe_bet
from cardtable.games.poker.cards import JOKERS, RANKS
from cardtable.games.poker.evaluator import CATEGORIES, card_set, category, score
from cardtable.games.pokermon.battle import best_moves
from cardtable.games.pokermon.computer.bets import raise_by, stay_in
from cardtable.games.pokermon.poker.challenges import binds
from cardtable.games.pokermon.poker.hand import Hand
from cardtable.games.pokermon.tournament import Battle, Tournament
from cardtable.plugin import Move, Sampler, Stream

_HIGH = RANKS.index("T")
# By how much it likes its cards: how often it raises, and the most of its stack that it will call with.
_RAISES = (0.0, 0.15, 0.6)
_CALLS = (0.04, 0.3, 1.0)


def take_turn(own: Tournament, seat: int, sampler: Sampler) -> Move:
    betting = own.hand.betting
    liking = _liking(own.hand, seat)
    targets = [other for other in betting.in_hand if other != seat and binds(own.hand, seat, other)]
    if targets and not liking and _healthy(own, seat) and sampler.random() < 0.08:
        return Move("challenge", target=sampler.choice(targets))
    if betting.price <= betting.least_bet and sampler.random() < _RAISES[liking]:
        return raise_by(betting, seat, 0.5)
    blind_or_less = liking and betting.price <= betting.least_bet
    if blind_or_less or betting.call_cost(seat) <= _CALLS[liking] * betting.most(seat):
        return stay_in(betting, seat)
    return safe_bet(betting, seat)


def accepts(own: Tournament, seat: int, sampler: Sampler) -> bool:
    return _healthy(own, seat) and sampler.random() < 0.5


def choose_orders(battle: Battle, chance: Stream) -> str:
    """Three of the good attacks that a prompt would list, with no thought for the foe's orders."""
    picks = best_moves(*battle.sides)
    return " ~ ".join(chance.choice(picks).name for _ in range(3))


def _healthy(own: Tournament, seat: int) -> bool:
    pokemon = own.players[seat].pokemon
    return pokemon.hp >= 0.8 * pokemon.max_hp


def _liking(hand: Hand, seat: int) -> int:
    """From 0 to 2."""
    hole = hand.hole[seat]
    if hand.turned:
        return min(2, CATEGORIES.index(category(score(card_set(hole + hand.turned)))))
    if hole[0] % 13 == hole[1] % 13 or any(card in JOKERS for card in hole):
        return 2
    return sum(card % 13 >= _HIGH for card in hole)
