import pytest

from cardtable.games.blackjack import Blackjack
from cardtable.store.claims import exchange
from cardtable.store.formats import read_set_aside
from cardtable_workers import table_runner
from tests.support.desk import TABLE, Desk


@pytest.fixture
def desk(stack):
    return Desk(stack)


def claim_and_work_out(desk, count=1):
    reply = exchange(desk.database, count)
    return [desk.runner.work_out(claim, reply.now) for claim in reply.claims]


def test_a_leased_table_is_nobody_elses_until_two_seconds_have_passed(stack, desk):
    desk.submit("ann", "!new blackjack")
    reply = exchange(desk.database, 1)
    assert desk.redis.zscore("ct:leases", TABLE) == reply.now + 2000
    desk.submit("ann", "!join")
    assert exchange(desk.database, 1).claims == []
    stack.advance_clock(2)
    assert len(desk.texts()) == 2


def test_a_worker_that_wakes_after_its_lease_commits_nothing(stack, desk):
    desk.submit(desk.deal(), "!raise 10")
    late = claim_and_work_out(desk)
    stack.advance_clock(2)
    assert len(desk.texts()) == 1
    assert exchange(desk.database, 0, late).committed == [0]
    assert desk.texts() == []


def test_a_commit_is_worked_out_again_if_a_record_that_it_read_has_changed(desk):
    for chat in "cd":
        desk.submit("bob", "!new pokermon", chat)
    desk.texts()
    for chat in "cd":
        desk.submit("ann", "!join pikachu", chat)
    assert exchange(desk.database, 0, claim_and_work_out(desk, 2)).committed == [1, 0]
    desk.work()
    assert sorted(post.aside for to, post in desk.collect() if to.chat) == [False, True]


def test_commands_in_one_claim_see_what_earlier_ones_wrote(desk):
    user = desk.deal()
    for text in ("!fold", "!history"):
        desk.submit(user, text)
    for text in ("!end", "!proof", "!stats"):
        desk.submit("ann", text)
    _, history, _, proof, stats = desk.texts()
    assert "Round 1" in history and "secret is" in proof and "1 game" in stats


def test_a_command_that_keeps_killing_workers_is_set_aside_and_the_next_is_played(stack, desk):
    user = desk.deal("blackjack clock=1h")
    desk.submit(user, "!raise 13")
    desk.submit(user, "!raise 10")
    for _ in range(5):
        assert exchange(desk.database, 16).claims
        stack.advance_clock(2)
        desk.database.run("sweep", "other", 0, 0)
    word, bet = desk.texts()
    assert "set that command aside" in word and "bets $10" in bet
    (item,) = map(read_set_aside, desk.redis.lrange("ct:aside", 0, -1))
    assert (item.table, item.reason) == (TABLE, "it keeps stopping workers") and "!raise 13" in item.stored


def test_rules_that_never_return_are_broken_into(stack, monkeypatch):
    def spin(*_):
        while True:
            pass

    game = Blackjack()
    desk = Desk(stack, {"blackjack": game})
    desk.submit(desk.deal(), "!raise 10")
    game.play = spin
    monkeypatch.setattr(table_runner, "_LONGEST_TABLE", 0.5)
    assert "set that command aside" in desk.texts()[0]


@pytest.mark.parametrize("newer", ["table", "input", "rules", "game"])
def test_a_newer_format_or_an_unknown_game_stays_queued_and_holds_up_no_other_table(stack, desk, newer):
    desk.submit(desk.deal(), "!raise 10")
    key, inbox = f"ct:table:{TABLE}", f"ct:inbox:{TABLE}"
    stored, waiting = desk.redis.hgetall(key), desk.redis.lindex(inbox, 0)
    if newer == "input":
        desk.redis.lset(inbox, 0, "2" + waiting[1:])
    elif newer == "table":
        desk.redis.hset(key, "format", "2")
    else:
        old, new = ('"version":1', '"version":99') if newer == "rules" else ('"blackjack"', '"bridge"')
        desk.redis.hset(key, "table", stored["table"].replace(old, new))
    desk.submit("ann", "!help", "d")
    assert len(desk.texts("d")) == 1
    assert (desk.redis.llen(inbox), desk.redis.zrange("ct:parked", 0, -1)) == (1, [TABLE])
    desk.redis.hset(key, mapping=stored)
    desk.redis.lset(inbox, 0, waiting)
    stack.advance_clock(5)
    assert "bets $10" in desk.texts()[0]


def test_a_live_table_never_expires_and_all_that_a_closed_one_leaves_does(desk):
    desk.deal("pokermon")
    assert desk.redis.ttl(f"ct:table:{TABLE}") == -1
    desk.submit("ann", "!end")
    desk.texts()
    lasting = {key for key in desk.redis.keys("ct:*") if desk.redis.ttl(key) == -1}
    assert lasting == {"ct:counts", "ct:posts", "ct:platforms", "ct:workers", "ct:fresh:test"}
    (log,) = desk.redis.keys("ct:log:*")
    assert 29 * 86400 < desk.redis.ttl(log) <= 30 * 86400
