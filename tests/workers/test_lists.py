"""The allow-list of chats and the block-list of users, from the setting to Redis."""

import pytest

from tests.support.manual_service import ManualService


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
    service = ManualService(stack, allowed_chats=allowed)
    service.gateway.added_to(chat, "event")
    service.submit("ann", "!new blackjack", chat)
    assert bool(service.redis.keys("ct:*")) == heard
    assert len(service.texts(chat)) == 2 * heard


def test_an_allowed_group_stays_allowed_under_a_new_id_and_no_other_becomes_so(stack):
    service = ManualService(stack, allowed_chats="test:old")
    service.gateway.chat_moved("old", "new")
    service.gateway.chat_moved("stranger", "newcomer")
    assert (service.submit("ann", "!help", "new"), service.submit("ann", "!help", "newcomer")) == (
        True,
        False,
    )


@pytest.mark.parametrize(("allowed", "opened"), [("test:c", 1), ("test:c,test:private", 2)])
def test_players_get_their_cards_in_private_but_a_game_there_must_be_allowed(stack, allowed, opened):
    service = ManualService(stack, allowed_chats=allowed)
    service.deal()
    service.submit("ann", "cards", None)
    assert "your cards" in service.texts(None)[0]
    service.submit("cy", "new blackjack", None)
    assert len(service.texts(None)) == 1
    assert service.redis.hlen("ct:open") == opened


def test_a_blocked_user_is_ignored_everywhere_and_only_on_their_platform(stack):
    service = ManualService(stack, blocked_users="test:BOB,irc:ann")
    assert not service.submit("bob", "!new blackjack") and not service.submit("bob", "help", None)
    assert service.redis.keys("ct:*") == []
    assert service.submit("ann", "!new blackjack") and service.submit("bobby", "!join")
