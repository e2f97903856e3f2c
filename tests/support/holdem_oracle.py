"""Random hold'em and Omaha hands in the `replay` format, dealt and refereed by pokerkit."""

import random
import warnings

from pokerkit import Automation, Mode, NoLimitTexasHoldem, PotLimitOmahaHoldem

_AUTOMATIONS = tuple(
    set(Automation) - {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
)
_DECK = [rank + suit for rank in "23456789TJQKA" for suit in "shdc"]
# Every number of winners divides it, so that the two referees' rules for odd dollars never matter.
_UNIT = 2520
_BIG = 4 * _UNIT


def random_hands(game, count, seed):
    """Each hand with its `finish`, and lists of actions whose last is a raise that pokerkit forbids."""
    sampler = random.Random(seed)
    each = 4 if game == "omaha" else 2
    while count:
        seats = sampler.randint(2, 9)
        cards = sampler.sample(_DECK, each * seats + 5)
        hand = {
            "blinds": [_BIG // 2, _BIG],
            # pokerkit counts the ante towards the pot limit before the flop.
            "ante": sampler.choice([0, _BIG]) if each == 2 else 0,
            "stacks": [_UNIT * sampler.choice([9, 11, 14, 19, 30, 80, 200]) for _ in range(seats)],
            "hole": [cards[each * seat : each * (seat + 1)] for seat in range(seats)],
            "board": cards[-5:],
            "actions": [],
        }
        forbidden = _play_out(PotLimitOmahaHoldem if game == "omaha" else NoLimitTexasHoldem, hand, sampler)
        if forbidden is not None:
            count -= 1
            yield hand, forbidden


def _play_out(variant, hand, sampler):
    """None for a hand in which pokerkit's rules are known to differ."""
    # With two players, pokerkit seats the big blind first.
    seats = [1, 0] if len(hand["stacks"]) == 2 else list(range(len(hand["stacks"])))
    stacks = [hand["stacks"][seat] for seat in seats]
    state = variant.create_state(
        _AUTOMATIONS, False, [0, hand["ante"]], hand["blinds"], _BIG, stacks, len(seats), mode=Mode.TOURNAMENT
    )
    for seat in seats:
        state.deal_hole("".join(hand["hole"][seat]))
    board, actions, forbidden = iter(hand["board"]), hand["actions"], []
    while state.status:
        if state.actor_index is None:
            state.burn_card("??")
            state.deal_board("".join(next(board) for _ in range(state.board_dealing_count)))
            continue
        if _differs(state):
            return None
        seat = seats[state.actor_index]
        forbidden += [[*actions, [seat, "raise", total]] for total in _just_out_of_bounds(state)]
        actions.append([seat, *_move(state, sampler)])
    hand["finish"] = [state.stacks[position] for position in seats]
    return forbidden


def _differs(state):
    """It gives a turn to a player whom nobody can answer, and lets a short opening all-in reopen betting."""
    able = sum(bool(stack and active) for stack, active in zip(state.stacks, state.statuses, strict=True))
    return (able == 1 and not state.checking_or_calling_amount) or 0 < max(state.bets) < _BIG


def _just_out_of_bounds(state):
    price, actor = max(state.bets), state.actor_index
    reach = [
        bet + stack if active else 0
        for bet, stack, active in zip(state.bets, state.stacks, state.statuses, strict=True)
    ]
    if state.can_complete_bet_or_raise_to():
        return [
            state.min_completion_betting_or_raising_to_amount - 1,
            state.max_completion_betting_or_raising_to_amount + 1,
        ]
    # It also forbids a raise that nobody could answer, which here is only returned.
    return [reach[actor]] if sorted(reach)[-2] > price else []


def _move(state, sampler):
    luck = sampler.random()
    if luck < 0.2 and state.checking_or_calling_amount:
        state.fold()
        return "fold", None
    if luck > 0.7 and state.can_complete_bet_or_raise_to():
        # pokerkit lowers the minimum to what the others could call.
        least = max(state.bets) + max(_BIG, state.completion_betting_or_raising_amount)
        total = min(
            least + _UNIT * sampler.choice([0, 0, 1, 5, 200]),
            state.max_completion_betting_or_raising_to_amount,
        )
        state.complete_bet_or_raise_to(total)
        return "raise", total
    state.check_or_call()
    return "call", None


def replayed(history):
    """The last state. pokerkit would mend a missing fold or check, so the actions are counted too."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "There is no reason for this player to fold|A card being dealt")
        *_, state = history
    moves = [
        kind for kind in map(type, state.operations) if kind.__name__ in ("Folding", "CheckingOrCalling")
    ]
    assert len(moves) == sum(action.endswith((" f", " cc")) for action in history.actions)
    assert not state.status
    return state
