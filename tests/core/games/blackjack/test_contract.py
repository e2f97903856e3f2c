import pytest

from cardtable.games.blackjack.cards import OVER, Hand
from tests.support.blackjack import GAME
from tests.support.blackjack_contract import BlackjackContract
from tests.support.tables import Room, mover, seated


class TestBlackjack(BlackjackContract):
    @pytest.mark.parametrize("dealer", ["stoic", "teasing"])
    @pytest.mark.parametrize("seed", ["a", "b", "c"])
    def test_a_bust_and_a_good_hand_give_the_same_public_posts_up_to_the_reveal(self, dealer, seed):
        (bust, bust_posts), (good, good_posts) = (
            hit_and_bet(hole, dealer, seed) for hole in ((13, 12), (2, 3))
        )
        assert bust.strength == OVER != good.strength
        assert bust_posts[:-1] == good_posts[:-1]
        assert "bust" in bust_posts[-1].text
        assert "bust" not in good_posts[-1].text


def hit_and_bet(hole, dealer, seed):
    """A round at a real table whose first player holds `hole`. Returns that hand and all that others got."""
    room = seated("ann", "bob", "cy", game=f"blackjack dealer={dealer}", room=Room(seed))
    first, name = mover(room), room.table_of().id
    stored, saved = room.stored[name]
    state = GAME.load(saved, GAME.version)
    seat = state.order[0]
    state.hands = tuple(Hand(hole) if other == seat else hand for other, hand in enumerate(state.hands))
    room.stored[name] = stored, GAME.save(state)
    moves = "check, check, check, hit, stand, stand, stand, status, bet 20 grins, fold, call"
    for move in moves.split(", "):
        room.say(first, "!cards")
        room.say(mover(room), f"!{move}")
    hand = GAME.load(room.stored[name][1], GAME.version).hands[seat]
    return hand, [heard for heard in room.heard if heard.user != first]
