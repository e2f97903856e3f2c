"""The indexes behind `top` and `stats`, on real Redis."""

import random

import pytest

from cardtable.store.reader import RedisReader
from cardtable.table.model.chat import Chat
from tests.support.manual_service import TABLE, ManualService

STATS = f"ct:stats:{TABLE}"


@pytest.fixture
def service(stack):
    return ManualService(stack)


def old_statistics(service, count, first=0):
    """As format 1 stored them, with no indexes."""
    chance, fields = random.Random(first), {"format": "1"}
    for number in range(first, first + count):
        person = Chat.of_user("test", f"p{number}").id
        figures = {"games": 50, "wins": chance.randrange(40), "biggest_pot": chance.randrange(10**6)}
        fields |= {f"{person}:name": f"Pát {number}", f"{person}:rating": number * 7 % 1013 - 500}
        fields |= {f"{person}:blackjack:{name}": value for name, value in figures.items()}
    service.redis.hset(STATS, mapping=fields)
    service.redis.expire(STATS, 86400)


def ask(service, text, user="ann", **more):
    service.submit(user, text, **more)
    return service.texts(more.get("chat", "c"))[-1]


def win(service):
    service.deal()
    ask(service, "!leave", "bob")


def test_the_indexes_give_the_answers_that_reading_everyone_does(service, monkeypatch):
    old_statistics(service, 300)
    win(service)
    questions = ["!top", "!top all", "!stats pat 17", "!stats", "!stats nobody"]
    ask(service, "!top")
    indexed = [
        ask(service, text, f"asker{n}" if text != "!stats" else "ann") for n, text in enumerate(questions)
    ]
    monkeypatch.setattr(RedisReader, "excerpt", lambda reader, board, *_: reader.statistics(board))
    assert [
        ask(service, text, f"asker{n}" if text != "!stats" else "ann") for n, text in enumerate(questions)
    ] == indexed
    assert indexed[2].startswith("Pát 17 in this chat") and "1 win" in indexed[3]


def test_what_is_read_does_not_grow_with_past_players(service):
    old_statistics(service, 1000)
    reader = RedisReader(service.database)
    assert len(reader.excerpt(TABLE, (), "", 10)) == 5000
    win(service)
    assert len(reader.excerpt(TABLE, (), "", 10)) <= 25 * 5
    assert len(reader.excerpt(TABLE, (), "pat", 0)) <= 12 * 5
    assert all(service.redis.ttl(key) > 0 for key in service.redis.keys("ct:stats:*"))


@pytest.mark.parametrize("damage", ["an older worker", "a key of the wrong type"])
def test_indexes_that_are_out_of_date_are_built_again(service, damage):
    win(service)
    old_statistics(service, 1, first=144)
    if damage == "a key of the wrong type":
        service.redis.set(f"{STATS}:ranks", "x")
    win(service)
    assert "1. Pát 144" in ask(service, "!top all")


def test_forget_erases_a_person_from_every_season_and_index(service):
    win(service)
    ask(service, "!season new", admin=True)
    win(service)
    for text in ("forget", "forget yes"):
        ask(service, text, chat=None)
    ann = Chat.of_user("test", "ann").id
    for key in service.redis.keys("ct:stats:*"):
        held = (
            service.redis.hgetall(key)
            if service.redis.type(key) == "hash"
            else service.redis.zrange(key, 0, -1)
        )
        assert ann not in str(held) and "ann" not in str(held).lower(), key
    for text in ("!top", "!top all", "!season 1"):
        assert "1. Bob" in ask(service, text, "bob")
