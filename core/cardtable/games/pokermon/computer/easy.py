"""The easy player: it looks at its own cards, likes to see a flop, and battles on a whim."""

from cardtable.games.betting import safe_bet
from cardtable.games.poker.cards import JOKERS, RANKS
from cardtable.games.poker.evaluator import CATEGORIES, card_set, category, score
from cardtable.games.pokermon.battle import best_moves, computer_orders, may_follow
from cardtable.games.pokermon.computer.bets import raise_by, stay_in
from cardtable.games.pokermon.poker.challenges import binds, has_challenged_this_turn
from cardtable.games.pokermon.poker.hand import Hand
from cardtable.games.pokermon.tournament import Battle, Tournament
from cardtable.plugin import Move, Sampler, Stream

_HIGH = RANKS.index("T")
# By how much it likes its cards: how often it raises, and the most of its stack that it will call with.
_RAISES = (0.0, 0.15, 0.6)
_CALLS = (0.04, 0.3, 1.0)
_CALLS_A_BULLY = (0.04, 1.0, 1.0)
_WHIMS, _POUNCES = 0.08, 0.5
_BADLY_HURT = 30
# It gives thought to its orders once this many of the foe's best blows would knock it out.
_THINKS_BELOW = 4


def take_turn(own: Tournament, seat: int, sampler: Sampler) -> Move:
    betting = own.hand.betting
    liking = _liking(own.hand, seat)
    if (target := _target(own, seat, liking, sampler)) is not None:
        return Move("challenge", target=target)
    if betting.price <= betting.least_bet and sampler.random() < _RAISES[liking]:
        return raise_by(betting, seat, 0.5)
    blind_or_less = liking and betting.price <= betting.least_bet
    limits = _CALLS_A_BULLY if _faces_a_bully(own, seat) else _CALLS
    if blind_or_less or betting.call_cost(seat) <= limits[liking] * betting.most(seat):
        return stay_in(betting, seat)
    return safe_bet(betting, seat)


def accepts(own: Tournament, seat: int, sampler: Sampler) -> bool:
    return _healthy(own, seat) and sampler.random() < 0.5


def choose_orders(battle: Battle, chance: Stream) -> str:
    """Three of the good attacks that a prompt would list. It stops to think only when it must."""
    own, foe = battle.sides
    picks = [pick.name for pick in best_moves(own, foe)]
    if own.hp <= _THINKS_BELOW * best_moves(foe, own)[0].damage:
        return computer_orders(own, foe, chance, against=battle.seen)
    chosen: list[str] = []
    for _ in range(3):
        chosen.append(chance.choice([name for name in picks if may_follow(chosen, name)] or ["Struggle"]))
    return " ~ ".join(chosen)


def _target(own: Tournament, seat: int, liking: int, sampler: Sampler) -> int | None:
    """Whom it challenges: anyone on a whim, and gladly one whose Pokémon is badly hurt."""
    hand = own.hand
    targets = [other for other in hand.betting.in_hand if other != seat and binds(hand, seat, other)]
    if not targets or not _healthy(own, seat) or has_challenged_this_turn(hand, seat):
        return None
    weakest = min(targets, key=lambda other: own.players[other].pokemon.hp)
    if own.players[weakest].pokemon.hp <= _BADLY_HURT and sampler.random() < _POUNCES:
        return weakest
    return sampler.choice(targets) if not liking and sampler.random() < _WHIMS else None


def _faces_a_bully(own: Tournament, seat: int) -> bool:
    """Whether the price was set by someone who raises on most turns."""
    betting = own.hand.betting
    at_the_price = [
        other for other in betting.in_hand if other != seat and betting.bets[other] == betting.price
    ]
    return any(
        2 * own.players[other].habits.raises > sum(own.players[other].habits) + 1 for other in at_the_price
    )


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
