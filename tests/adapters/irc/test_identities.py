"""Field case 9, and its kin."""

import pytest

from cardtable_adapters.adapter import Unreachable
from tests.support.irc_servers import PASSWORD
from tests.support.processes import wait_for


def seat(bot, client):
    bot.service.seated.add(user := bot.id_of(client))
    return user


def restart(bot, witness, meanwhile=lambda: None):
    bot.stop()
    wait_for(lambda: not witness.is_on("cardtable"), "the bot to quit")
    result = meanwhile()
    bot.start()
    return result


def assert_cards_reach(bot, user, owner, *others):
    bot.send(user, "Your cards: A K")
    assert owner.hear_private() == "Your cards: A K"
    for other in others:
        other.do()
        assert other.private == []


def assert_cards_are_withheld(bot, user, stranger):
    with pytest.raises(Unreachable, match="I can't find you on IRC"):
        bot.send(user, "Your cards: A K")
    stranger.do()
    assert stranger.private == []


@pytest.mark.parametrize("strangers_user", ["eve", "ann"])
@pytest.mark.parametrize("restarted", [False, True])
def test_a_guest_keeps_her_seat_when_a_stranger_takes_her_old_nick(
    ngircd, start_bot, strangers_user, restarted
):
    bot = start_bot(ngircd)
    ann = ngircd.client("ann", "#cards")
    user = seat(bot, ann)
    if restarted:
        restart(bot, ann)
    ann.rename("annie")
    stranger = ngircd.client("ann", "#cards", user=strangers_user)
    assert bot.id_of(stranger) != user
    assert_cards_reach(bot, user, ann, stranger)
    assert bot.id_of(ann) == user


def test_a_nick_that_changed_hands_while_the_bot_was_away_gets_no_cards(ngircd, start_bot):
    bot = start_bot(ngircd)
    ann = ngircd.client("ann", "#cards")
    user = seat(bot, ann)
    stranger = restart(bot, ann, lambda: ann.rename("annie") or ngircd.client("ann", "#cards", user="eve"))
    assert_cards_are_withheld(bot, user, stranger)
    assert bot.id_of(stranger) != user
    assert bot.id_of(ann) == user
    assert_cards_reach(bot, user, ann, stranger)


def test_a_seat_is_held_at_quit_for_the_same_user_and_host(ngircd, start_bot):
    bot = start_bot(ngircd)
    ann = ngircd.client("ann", "#cards")
    user = seat(bot, ann)
    ann.quit()
    stranger = ngircd.client("ann", "#cards", user="eve")
    assert bot.id_of(stranger) != user
    assert_cards_are_withheld(bot, user, stranger)
    ann = ngircd.client("ann_", "#cards", user="ann")
    assert bot.id_of(ann) == user
    assert bot.service.calls[-1] == f"reachable {user}"
    assert_cards_reach(bot, user, ann, stranger)


def test_a_player_who_comes_back_is_reported_as_reachable(ngircd, start_bot):
    bot = start_bot(ngircd)
    ann = ngircd.client("ann", "#cards")
    user = seat(bot, ann)
    ann.quit()
    ngircd.client("ANN", "#cards")
    bot.await_call(f"reachable {user}")


def test_guests_who_share_a_user_and_host_are_different_players(ngircd, start_bot):
    bot = start_bot(ngircd)
    ann, bob, cy = (ngircd.client(nick, "#cards", user="web") for nick in ("ann", "bob", "cy"))
    users = [seat(bot, ann), seat(bot, bob)]
    ann.do("PART #cards")
    users.append(seat(bot, cy))
    assert len(set(users)) == 3
    ann.quit()
    bob.rename("ann")
    assert bot.id_of(bob) == users[1]
    assert_cards_are_withheld(bot, users[0], bob)


def test_a_guest_regains_her_seat_with_the_nick_of_her_dead_connection(ngircd, start_bot):
    bot = start_bot(ngircd)
    ghost = ngircd.client("ann", "#cards")
    user = seat(bot, ghost)
    ann = ngircd.client("ann_", "#cards", user="ann")
    assert bot.id_of(ann) != user
    ghost.quit()
    ann.rename("ann")
    assert bot.id_of(ann) == user


def test_nicks_that_only_another_case_mapping_would_equate_are_two_players(ngircd, start_bot):
    bot = start_bot(ngircd)
    square, curly = (ngircd.client(nick, "#cards", user="web") for nick in ("a[1]", "a{1}"))
    user = seat(bot, square)
    assert bot.id_of(curly) != user
    assert_cards_reach(bot, user, square, curly)


def test_an_account_is_the_player_under_any_nick_and_host(inspircd, start_bot):
    bot = start_bot(inspircd)
    ann = inspircd.client("Ann[1]", "#cards", account=True, user="ann")
    assert seat(bot, ann) == "account:ann{1}"
    ann.rename("annie")
    stranger = inspircd.client("ann{1}", "#cards", user="ann")
    assert bot.id_of(stranger).startswith("guest")
    assert_cards_reach(bot, "account:ann{1}", ann, stranger)
    ann.quit()
    stranger.rename("annie")
    assert_cards_are_withheld(bot, "account:ann{1}", stranger)
    phone = inspircd.client("phone", "#cards", account="Ann[1]")
    bot.await_call("reachable account:ann{1}", times=2)
    assert_cards_reach(bot, "account:ann{1}", phone, stranger)


def test_a_guest_who_logs_in_keeps_the_seat_and_is_the_account_after_the_game(inspircd, start_bot):
    inspircd.register("bob")
    bot = start_bot(inspircd)
    bob = inspircd.client("bob", "#cards")
    user = seat(bot, bob)
    bob.ask_nickserv(f"IDENTIFY {PASSWORD}")
    assert bot.id_of(bob) == user
    assert_cards_reach(bot, user, bob)
    bot.service.seated.clear()
    assert bot.id_of(bob) == "account:bob"


def test_a_guest_is_followed_to_a_new_host(inspircd, start_bot):
    bot = start_bot(inspircd)
    ann = inspircd.client("ann", "#cards")
    user = seat(bot, ann)
    inspircd.cloak("ann", "cloak.test")
    assert bot.id_of(ann) == user
    assert_cards_reach(bot, user, ann)
