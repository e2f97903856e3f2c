import pytest

from cardtable.chat import plain_text
from cardtable.games.blackjack import Blackjack
from cardtable.store.claims import exchange, sweep, wait_for_work
from cardtable.store.commits import commit_of
from cardtable.store.formats import read_set_aside
from cardtable.store.reader import RedisReader
from cardtable.table.model.chat import Chat
from cardtable.table.model.transaction import Count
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


@pytest.mark.parametrize("where", ["table", "player", "input"])
def test_a_field_that_this_release_does_not_know_is_never_dropped(stack, service, where):
    service.submit(service.deal(), "!raise 10")
    key, inbox = f"ct:table:{TABLE}", f"ct:inbox:{TABLE}"
    if where == "input":
        service.redis.lset(inbox, 0, service.redis.lindex(inbox, 0).replace('"text":', '"new":1,"text":'))
    else:
        anchor = '"id":' if where == "table" else '"given_name":'
        service.redis.hset(
            key, "table", service.redis.hget(key, "table").replace(anchor, f'"new":1,{anchor}', 1)
        )
    before = service.redis.hgetall(key), service.redis.lrange(inbox, 0, -1)
    assert service.texts() == []
    assert (service.redis.hgetall(key), service.redis.lrange(inbox, 0, -1)) == before


def reasons_set_aside(service):
    return [read_set_aside(item).reason for item in service.redis.lrange("ct:aside", 0, -1)]


@pytest.mark.parametrize("value", [True, 1.5, "many", 2**63])
def test_a_bad_count_sets_its_command_aside_and_writes_nothing_else(service, monkeypatch, value):
    def with_a_bad_count(claim, outcome):
        if outcome.transaction.moves:
            outcome.transaction.counts.append(Count(TABLE, "someone", "x", "add", value))
        return commit_of(claim, outcome)

    mover = service.deal()
    before = service.redis.hget(f"ct:table:{TABLE}", "game")
    monkeypatch.setattr(table_runner, "commit_of", with_a_bad_count)
    for text in ("!rules", "!raise 10", "!status"):
        service.submit(mover, text)
    assert ["set that command aside" in text for text in service.texts()] == [False, True, False]
    assert service.redis.hget(f"ct:table:{TABLE}", "game") == before


@pytest.mark.parametrize("damage", ["history", "log", "figure", "lane"])
def test_a_key_that_cannot_be_written_sets_the_command_aside_and_holds_up_no_other_chat(service, damage):
    mover = service.deal()
    (log,) = service.redis.keys("ct:log:*")
    if damage == "figure":
        # The same hand at another table shows which figures it counts.
        service.submit(service.deal(chat="twin"), "!fold", "twin")
        service.texts()
        twin = f"ct:stats:{Chat.of_group('test', 'twin').id}"
        names = {field.partition(":")[2] for field in service.redis.hkeys(twin)}
        people = (Chat.of_user("test", name).id for name in ("ann", "bob"))
        service.redis.hset(
            key := f"ct:stats:{TABLE}", mapping={f"{p}:{n}": "x" for p in people for n in names}
        )
    else:
        key = {"history": f"ct:history:{TABLE}", "log": log, "lane": f"ct:out:{TABLE}"}[damage]
        service.redis.set(key, "something else")
    before = service.redis.hget(f"ct:table:{TABLE}", "game")
    service.submit(mover, "!fold")
    service.submit("cy", "!help", "d")
    service.work()
    posts = [(to.chat, plain_text(post.lines)) for to, post in service.collect()]
    assert [chat for chat, text in posts if "set that command aside" in text] == ["c"] * (damage != "lane")
    assert [chat for chat, _ in posts].count("d") == 1
    (reason,) = reasons_set_aside(service)
    assert key in reason and service.redis.hget(f"ct:table:{TABLE}", "game") == before

    service.redis.delete(key)
    service.submit(mover, "!fold")
    assert "folds" in service.texts()[0]


@pytest.mark.parametrize("kind", ["table", "inbox", "player"])
def test_a_key_of_the_wrong_type_stops_no_adapter_and_no_other_chat(service, kind):
    owner = Chat.of_user("test", "ann").id if kind == "player" else TABLE
    service.redis.set(f"ct:{kind}:{owner}", "something else")
    service.submit("ann", "!new pokermon")
    service.submit("cy", "!help", "d")
    assert len(service.texts("d")) == 1
    assert service.redis.zcard("ct:ready") == 0


def test_a_worker_that_leaves_passes_on_the_wake_up_that_it_took(service):
    service.submit("ann", "!help")
    assert wait_for_work(service.database, 1) and not wait_for_work(service.database, 0.01)
    exchange(service.database, 0)
    assert wait_for_work(service.database, 1)
    # One that was killed cannot, so the next sweep does.
    sweep(service.database, "other", beat=False, was_down=False)
    assert wait_for_work(service.database, 1)


def test_outages_of_the_service_and_of_a_platform_are_merged(stack, service):
    service.deal()
    service.gateway.disconnected()
    stack.advance_clock(10)
    sweep(service.database, "worker", beat=True, was_down=True)
    stack.advance_clock(10)
    service.gateway.connected()
    reader = RedisReader(service.database)
    ((start, end),) = reader.attendance(reader.table(TABLE)[0]).outages["test"]
    assert 20_000 <= end - start < 40_000
