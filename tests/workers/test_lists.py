"""The allow-list of chats and the block-list of users, from the setting to Redis."""

import pytest

from tests.support.desk import Desk


@pytest.mark.parametrize(
    ("allowed", "chat", "heard"),
    [
        ("test:#Cards, irc:#other", "#cards", True),
        ("test:#cards, irc:#other", "#other", False),
        ("test:-100", "-100/7", True),
        ("test:-100", "-1001", False),
        ("test:-100/7", "-100/8", False),
        ("test:*", "any", True),
        ("irc:*", "any", False),
    ],
)
def test_the_bot_deals_only_in_allowed_chats(stack, allowed, chat, heard):
    desk = Desk(stack, allowed_chats=allowed)
    desk.gateway.added_to(chat, "event")
    desk.submit("ann", "!new blackjack", chat)
    assert bool(desk.redis.keys("ct:*")) == heard
    assert len(desk.texts(chat)) == 2 * heard


def test_an_allowed_group_stays_allowed_under_a_new_id_and_no_other_becomes_so(stack):
    desk = Desk(stack, allowed_chats="test:old")
    desk.gateway.chat_moved("old", "new")
    desk.gateway.chat_moved("stranger", "newcomer")
    assert (desk.submit("ann", "!help", "new"), desk.submit("ann", "!help", "newcomer")) == (True, False)


@pytest.mark.parametrize(("allowed", "opened"), [("test:c", 1), ("test:c,test:private", 2)])
def test_players_get_their_cards_in_private_but_a_game_there_must_be_allowed(stack, allowed, opened):
    desk = Desk(stack, allowed_chats=allowed)
    desk.deal()
    desk.submit("ann", "cards", None)
    assert "your cards" in desk.texts(None)[0]
    desk.submit("cy", "new blackjack", None)
    assert len(desk.texts(None)) == 1
    assert desk.redis.hlen("ct:open") == opened


def test_a_blocked_user_is_ignored_everywhere_and_only_on_their_platform(stack):
    desk = Desk(stack, blocked_users="test:BOB,irc:ann")
    assert not desk.submit("bob", "!new blackjack") and not desk.submit("bob", "help", None)
    assert desk.redis.keys("ct:*") == []
    assert desk.submit("ann", "!new blackjack") and desk.submit("bobby", "!join")
