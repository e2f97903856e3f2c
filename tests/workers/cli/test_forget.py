import pytest

from cardtable.games.blackjack import Blackjack
from cardtable.store.formats import read_recap
from cardtable.table.model.chat import Chat
from tests.support.manual_service import TABLE

#: The service names her by her id.
ZELDA = "zelda4711"
HASH = Chat.of_user("test", ZELDA).id
_READS = {"string": ["GET"], "hash": ["HGETALL"], "list": ["LRANGE", 0, -1], "zset": ["ZRANGE", 0, -1]}


def keys_holding(service, words):
    redis, found = service.database.connect(decode_responses=False), set()
    for key in redis.scan_iter():
        command, *more = (_READS | {"set": ["SMEMBERS"]})[redis.type(key).decode()]
        held = redis.execute_command(command, key, *more)
        if key.startswith(b"ct:history:"):
            held = [read_recap(item.decode()) for item in held]
        if words in str([key, held]).lower():
            found.add(key.decode())
    return found


def say(service, *lines, chat="c"):
    for user, text in lines:
        service.submit(user, text, chat)
        service.work()


def open_game(service, game, chat):
    say(service, (ZELDA, f"!new {game}"), *((user, "!join") for user in (ZELDA, "ann", "bob")), chat=chat)
    say(service, (ZELDA, "!luck clover"), ("ann", "!start"), chat=chat)


def win_a_hand(service, chat):
    others = {"ann", "bob"}
    while others:
        (user,) = [post.prompt.users for to, post in service.collect() if post.prompt and to.chat == chat][-1]
        say(service, (user, "!call" if user == ZELDA else "!fold"), chat=chat)
        others.discard(user)


@pytest.fixture
def known(service, monkeypatch):
    """Zelda has been everywhere that keeps anything."""
    for chat, game in [("over", "pokermon"), ("c", "pokermon"), ("left", "blackjack banter=off")]:
        open_game(service, game, chat)
        win_a_hand(service, chat)
    say(service, (ZELDA, "!end"), chat="over")
    say(service, (ZELDA, "!leave"), (ZELDA, "!leave yes"), chat="left")
    say(service, (ZELDA, "!new pokermon"), chat="hosted")
    say(service, ("ann", "!new blackjack"), (ZELDA, "!join"), ("ann", f"!kick {ZELDA}"), chat="kicked")
    say(service, (ZELDA, "!link WRONGONE"), chat="guess")
    say(service, (ZELDA, "team"), (ZELDA, "play blackjack"), chat=None)
    with monkeypatch.context() as patch:
        patch.setattr(Blackjack, "seats", None)
        say(service, (ZELDA, "!new blackjack"), chat="broken")
    service.gateway.remember("seen", f"{ZELDA}@host", ZELDA)
    service.gateway.remember_about(ZELDA, f"username:{ZELDA}", ZELDA)
    service.collect()
    kinds = {key.split(":")[1] for key in keys_holding(service, ZELDA)}
    assert kinds == {"table", "stats", "history", "aside", "note", "notes"}
    return service


def assert_erased(service):
    while service.texts() or not service.gateway.settled():
        pass
    # A real adapter empties this bell as it delivers.
    service.redis.delete("ct:fresh:test")
    assert keys_holding(service, ZELDA) == set()
    for key in keys_holding(service, HASH):
        assert key.split(":")[1] in ("table", "seen", "sent"), key
        assert key.startswith("ct:sent:") or 0 < service.redis.ttl(key) <= 3600, service.redis.hgetall(key)


def test_the_operator_erases_a_person_from_all_of_redis_and_its_disk(known, cardtable):
    files = known.stack.redis.private.folder

    def on_disk():
        return any(ZELDA.encode() in path.read_bytes().lower() for path in files.rglob("*.aof*"))

    known.redis.config_set("rdbcompression", "no")
    assert on_disk()
    result = cardtable(f"forget test {ZELDA}")
    assert (result.status, result.out.splitlines()[0]) == (0, f"Erased test:{ZELDA}.")
    assert_erased(known)
    assert not on_disk()
    assert "Nothing is kept" in cardtable(f"forget test {ZELDA}").out

    report = cardtable(f"tables show {TABLE} --json").json
    assert (report["status"], report["host"]) == ("playing", "test:ann")
    assert [seat["user"] for seat in report["seats"]] == [None, "test:ann", "test:bob"]
    known.submit("ann", "!top", "over")
    assert "Ann" in known.texts("over")[0]


def test_a_player_erases_themselves_as_fully(known):
    say(known, (ZELDA, "forget"), (ZELDA, "forget yes"), chat=None)
    assert_erased(known)


def test_a_stranger_or_an_unknown_platform_changes_nothing(service, cardtable):
    service.deal()
    before = set(service.redis.keys("ct:table:*"))
    assert cardtable("forget test nobody")[:1] == (0,)
    wrong = cardtable("forget telegarm ann")
    assert wrong.status == 2 and "There is no platform 'telegarm'. There are: irc," in wrong.err
    assert (set(service.redis.keys("ct:table:*")), service.texts()) == (before, [])


@pytest.mark.parametrize("first", ["the erasure", "the move"])
def test_field_case_41_nothing_remains_if_an_opponent_moves_just_as_a_player_confirms(service, first):
    open_game(service, "blackjack banter=off", "c")
    say(service, (ZELDA, "forget"), chat=None)
    others = {"ann", "bob"}
    while True:
        (mover,) = [post.prompt.users for to, post in service.collect() if post.prompt and to.chat][-1]
        if others == {mover}:
            break
        say(service, (mover, "!call" if mover == ZELDA else "!fold"))
        others.discard(mover)
    # The next fold gives her the hand, which writes her statistics and her name in the history.
    steps = [(ZELDA, "forget yes", None), (mover, "!fold", "c")]
    for user, text, chat in steps if first == "the erasure" else reversed(steps):
        service.submit(user, text, chat)
    assert_erased(service)
    (log,) = service.redis.keys("ct:log:*")
    assert "".join(service.redis.lrange(log, 0, -1)).count('"fold"') == 2
