import pytest

from cardtable.store.gateway import Unavailable
from tests.support.manual_service import TABLE, ManualService


@pytest.fixture
def service(stack):
    return ManualService(stack)


def test_a_chat_remembers_its_last_1000_ids_in_six_kilobytes(service):
    service.redis.config_set("appendfsync", "no")
    assert all(service.submit("ann", "!x", name=f"id{n}") for n in range(1100))
    assert not any(service.submit("ann", "!x", name=f"id{n}") for n in range(100, 1100))
    assert service.redis.memory_usage(f"ct:seen:{TABLE}") < 6_500


def test_the_limit_on_commands_gives_one_refusal_and_spares_other_users(stack):
    service = ManualService(stack, command_limit=20)
    assert [service.submit("ann", "!top") for _ in range(25)] == [True] * 21 + [False] * 4
    assert service.submit("bob", "!top")
    assert ["too many commands" in text for text in service.texts()] == [False] * 20 + [True, False]


def test_one_job_waits_however_many_commands_do_and_it_carries_nothing(service):
    for chat in "abc":
        service.submit("ann", "!new blackjack", chat)
    (job,) = service.redis.lrange("rq:queue:cardtable", 0, -1)
    assert service.redis.hget(f"rq:job:{job}", "description") == "cardtable_workers.jobs.drain()"


def test_a_batch_comes_back_unchanged_until_it_is_settled(service):
    outbox = service.gateway.outbox
    for text in ("!new blackjack", "!rules"):
        service.submit("ann", text)
    service.work()
    first = outbox.take(TABLE, 10)
    service.submit("ann", "!help", name="m2")
    service.work()
    assert outbox.take(TABLE, 10) == first and len(first.batch.posts) == 2
    assert [outbox.settle([first]), outbox.settle([first])] == [True, True]
    assert [post.reply_to for post in outbox.take(TABLE, 10).batch.posts] == ["m2"]


def test_one_process_holds_a_platforms_lease_and_only_it_gets_posts(stack, service):
    second = stack.gateway("test")
    service.submit("ann", "!help", name="m2")
    service.work()
    service.redis.persist("ct:adapter:test")
    assert not second.hold_lease(online=True)
    assert second.outbox.take_all(10) == []
    service.gateway.leave()
    assert second.hold_lease(online=True)
    assert len(second.outbox.take_all(10)) == 1


def test_field_case_4_a_table_its_waiting_posts_and_its_statistics_follow_a_chat(service):
    user = service.deal()
    service.submit(user, "!raise 10")
    service.work()
    for old, new in [("c", "d"), ("c", "d"), ("d", "e")]:
        service.gateway.chat_moved(old, new)
    service.submit("ann", "!end", "e", name="m0")
    service.submit("ann", "!stats", "e")
    bet, *moves, end, stats = service.texts("e")
    assert ["carries on here" in text and "your bet" in text for text in moves] == [True, True]
    assert "bets $10" in bet and "Final places" in end and "1 game" in stats


def test_after_an_outage_a_waiting_table_repeats_its_prompt(service):
    user = service.deal()
    service.gateway.repeat_prompts()
    (again,) = service.texts()
    assert "starts again" in again and f"{user.title()}, your bet" in again


def test_with_redis_away_nothing_is_acknowledged(stack, service):
    stack.redis.kill()
    with pytest.raises(Unavailable):
        service.submit("ann", "!help", name="m2")


def test_a_chat_that_moved_is_allowed_only_if_one_of_its_addresses_is_listed(stack):
    for old, new in (("first", "second"), ("second", "third")):
        ManualService(stack).gateway.chat_moved(old, new)
    lets_in = {
        listed: ManualService(stack, allowed_chats=f"test:{listed}").submit("ann", "!top", "third")
        for listed in ("first", "second", "third", "another")
    }
    assert lets_in == {"first": True, "second": True, "third": True, "another": False}
