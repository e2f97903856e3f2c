"""pokerkit as a second referee, for hands in the `replay` format."""

import random

from pokerkit import Automation, Mode, NoLimitTexasHoldem

_AUTOMATIONS = tuple(
    set(Automation) - {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
)
_DECK = [rank + suit for rank in "23456789TJQKA" for suit in "shdc"]
# Every number of winners divides it, so that the two referees' rules for odd dollars never matter.
_UNIT = 2520


def pokerkit_finish(hand):
    state = _deal(hand)
    board = iter(hand["board"])
    for seat, name, amount in hand["actions"]:
        _turn_cards(state, board)
        assert _seats(hand)[state.actor_index] == seat
        _act(state, name, amount)
    _turn_cards(state, board)
    assert not state.status
    return [state.stacks[position] for position in _seats(hand)]


def random_hands(count, seed):
    """Hands of 2 to 9 seats with short stacks, in which pokerkit says whose turn it is and what is legal."""
    sampler = random.Random(seed)
    while count:
        seats = sampler.randint(2, 9)
        cards = sampler.sample(_DECK, 2 * seats + 5)
        hand = {
            "blinds": [_UNIT, 2 * _UNIT],
            "stacks": [_UNIT * sampler.choice([3, 8, 20, 50, 200, 200]) for _ in range(seats)],
            "hole": [cards[2 * seat : 2 * seat + 2] for seat in range(seats)],
            "board": cards[-5:],
            "actions": [],
        }
        if _play_out(hand, sampler):
            count -= 1
            yield hand


def _play_out(hand, sampler):
    """False if pokerkit gives a turn to a player whom nobody can answer and who owes nothing, unlike C5."""
    state, board = _deal(hand), iter(hand["board"])
    while _turn_cards(state, board):
        able = sum(bool(stack and active) for stack, active in zip(state.stacks, state.statuses, strict=True))
        if able == 1 and not state.checking_or_calling_amount:
            return False
        name, amount, luck = "call", None, sampler.random()
        if luck < 0.25 and state.checking_or_calling_amount:
            name = "fold"
        elif luck > 0.8 and state.can_complete_bet_or_raise_to():
            wanted = max(2 * max(state.bets), 2 * _UNIT) + _UNIT * sampler.choice([0, 1, 5, 40])
            least = state.min_completion_betting_or_raising_to_amount
            name, amount = "raise", min(max(wanted, least), state.max_completion_betting_or_raising_to_amount)
        hand["actions"].append([_seats(hand)[state.actor_index], name, amount])
        _act(state, name, amount)
    return True


def _seats(hand):
    """With two players, pokerkit seats the big blind first."""
    return [1, 0] if len(hand["stacks"]) == 2 else list(range(len(hand["stacks"])))


def _deal(hand):
    seats = _seats(hand)
    stacks = [hand["stacks"][seat] for seat in seats]
    state = NoLimitTexasHoldem.create_state(
        _AUTOMATIONS, True, 0, hand["blinds"], hand["blinds"][1], stacks, len(seats), mode=Mode.TOURNAMENT
    )
    for seat in seats:
        state.deal_hole("".join(hand["hole"][seat]))
    return state


def _turn_cards(state, board):
    """Whether the hand goes on."""
    while state.status and state.actor_index is None:
        state.burn_card("??")
        state.deal_board("".join(next(board) for _ in range(state.board_dealing_count)))
    return state.status


def _act(state, name, amount):
    if name == "raise":
        state.complete_bet_or_raise_to(amount)
    elif name == "fold":
        state.fold()
    else:
        state.check_or_call()
