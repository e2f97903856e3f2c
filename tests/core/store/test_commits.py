import pytest

from cardtable.games.blackjack import Blackjack
from cardtable.store.claims import exchange
from cardtable.store.formats import read_set_aside
from cardtable_workers import table_runner
from tests.support.manual_service import TABLE, ManualService


@pytest.fixture
def service(stack):
    return ManualService(stack)


def claim_and_work_out(service, count=1):
    reply = exchange(service.database, count)
    return [service.runner.work_out(claim, reply.now) for claim in reply.claims]


def test_a_leased_table_is_nobody_elses_until_two_seconds_have_passed(stack, service):
    service.submit("ann", "!new blackjack")
    reply = exchange(service.database, 1)
    assert service.redis.zscore("ct:leases", TABLE) == reply.now + 2000
    service.submit("ann", "!join")
    assert exchange(service.database, 1).claims == []
    stack.advance_clock(2)
    assert len(service.texts()) == 2


def test_a_worker_that_wakes_after_its_lease_commits_nothing(stack, service):
    service.submit(service.deal(), "!raise 10")
    late = claim_and_work_out(service)
    stack.advance_clock(2)
    assert len(service.texts()) == 1
    assert exchange(service.database, 0, late).committed == [0]
    assert service.texts() == []


def test_a_commit_is_worked_out_again_if_a_record_that_it_read_has_changed(service):
    for chat in "cd":
        service.submit("bob", "!new pokermon", chat)
    service.texts()
    for chat in "cd":
        service.submit("ann", "!join pikachu", chat)
    assert exchange(service.database, 0, claim_and_work_out(service, 2)).committed == [1, 0]
    service.work()
    assert sorted(post.aside for to, post in service.collect() if to.chat) == [False, True]


def test_commands_in_one_claim_see_what_earlier_ones_wrote(service):
    user = service.deal()
    for text in ("!fold", "!history"):
        service.submit(user, text)
    for text in ("!end", "!proof", "!stats"):
        service.submit("ann", text)
    _, history, _, proof, stats = service.texts()
    assert "Round 1" in history and "secret is" in proof and "1 game" in stats


def test_a_command_that_keeps_killing_workers_is_set_aside_and_the_next_is_played(stack, service):
    user = service.deal("blackjack clock=1h")
    service.submit(user, "!raise 13")
    service.submit(user, "!raise 10")
    for _ in range(5):
        assert exchange(service.database, 16).claims
        stack.advance_clock(2)
        service.database.run("sweep", "other", 0, 0)
    word, bet = service.texts()
    assert "set that command aside" in word and "bets $10" in bet
    (item,) = map(read_set_aside, service.redis.lrange("ct:aside", 0, -1))
    assert (item.table, item.reason) == (TABLE, "it keeps stopping workers") and "!raise 13" in item.stored


def test_rules_that_never_return_are_broken_into(stack, monkeypatch):
    def spin(*_):
        while True:
            pass

    game = Blackjack()
    service = ManualService(stack, {"blackjack": game})
    service.submit(service.deal(), "!raise 10")
    game.play = spin
    monkeypatch.setattr(table_runner, "_LONGEST_TABLE", 0.5)
    assert "set that command aside" in service.texts()[0]


@pytest.mark.parametrize("newer", ["table", "input", "rules", "game"])
def test_a_newer_format_or_an_unknown_game_stays_queued_and_holds_up_no_other_table(stack, service, newer):
    service.submit(service.deal(), "!raise 10")
    key, inbox = f"ct:table:{TABLE}", f"ct:inbox:{TABLE}"
    stored, waiting = service.redis.hgetall(key), service.redis.lindex(inbox, 0)
    if newer == "input":
        service.redis.lset(inbox, 0, "99" + waiting[1:])
    elif newer == "table":
        service.redis.hset(key, "format", "99")
    else:
        old, new = ('"version":1', '"version":99') if newer == "rules" else ('"blackjack"', '"bridge"')
        service.redis.hset(key, "table", stored["table"].replace(old, new))
    service.submit("ann", "!help", "d")
    assert len(service.texts("d")) == 1
    assert (service.redis.llen(inbox), service.redis.zrange("ct:parked", 0, -1)) == (1, [TABLE])
    service.redis.hset(key, mapping=stored)
    service.redis.lset(inbox, 0, waiting)
    stack.advance_clock(5)
    assert "bets $10" in service.texts()[0]


def test_a_live_table_never_expires_and_all_that_a_closed_one_leaves_does(service):
    service.deal("pokermon")
    assert service.redis.ttl(f"ct:table:{TABLE}") == -1
    service.submit("ann", "!end")
    service.texts()
    lasting = {key for key in service.redis.keys("ct:*") if service.redis.ttl(key) == -1}
    assert lasting == {"ct:counts", "ct:posts", "ct:platforms", "ct:workers", "ct:fresh:test"}
    (log,) = service.redis.keys("ct:log:*")
    assert 29 * 86400 < service.redis.ttl(log) <= 30 * 86400
