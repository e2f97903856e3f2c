"""Who gets a seat and its cards, judged by the frames on the socket."""

import time
from itertools import count

import pytest

from cardtable.chat import Message, plain_text
from cardtable.store.reader import RedisReader
from cardtable.table.model.chat import Chat
from cardtable.table.model.page_keys import Address, Role, chat_key
from tests.support.processes import wait_for
from tests.support.web import Socket, in_step, init_data, link_in

pytestmark = pytest.mark.xdist_group("web")

_ids = count(1)


class Group:
    """A Telegram group in which two people are playing, with no adapter but the test."""

    def __init__(self, site):
        self.site, self.gateway = site, site.stack.gateway("telegram")
        self.chat, self.ann, self.bob = (str(next(_ids)) for _ in range(3))
        for user, text in (
            (self.ann, "new holdem"),
            (self.ann, "join"),
            (self.bob, "join"),
            (self.ann, "start"),
        ):
            self.say(user, text)
        self.personal_link(self.ann)
        chat = Chat.of_group("telegram", self.chat)
        table, _ = RedisReader(site.stack.database).table(chat.id)
        self.watch, self.app = (
            str(Address(chat_key(table.page_secret, chat, role), table.id))
            for role in (Role.WATCHER, Role.MEMBER)
        )

    def say(self, user, text, *, private=False):
        self.gateway.submit(
            Message(str(next(_ids)), None if private else self.chat, user, f"!{text}", f"U{user}")
        )

    def personal_link(self, user):
        def read():
            delivery = self.gateway.outbox.take(Chat.of_user("telegram", user).id, 1)
            if delivery:
                self.gateway.outbox.settle([delivery])
                text = plain_text(delivery.batch.posts[0].lines)
                return "#link=" in text and link_in(text)
            return None

        self.say(user, "web")
        return wait_for(read, "the link")

    def seat(self, user):
        answer, cookie = self.site.post("link", {"proof": self.personal_link(user)})
        return Socket(self.site, answer["address"], cookie).opened()


@pytest.fixture
def group(site):
    return Group(site)


def assert_only_watches(group, socket):
    """It is sent a whole hand's betting, and can make no move."""
    players = [group.seat(group.ann), group.seat(group.bob)]
    hidden = [face for player in players for face in player.you["cards"]]
    socket.opened()
    for text in ("join", "fold", "cards", "end"):
        socket.command(text)
    while len(players[0].table["scene"]["cards"]) < 5:
        mover = in_step(players)[0]
        mover.move(mover.you["offers"][0]["command"])
    socket.until(lambda: len(socket.table["scene"]["cards"]) == 5)
    assert socket.you is None and len(socket.table["scene"]["seats"]) == 2
    assert len(hidden) == 4 and not [face for face in hidden if face in "".join(socket.raw)]
    assert not [face for face in hidden[:2] if face in "".join(players[1].raw)]


def test_a_watcher_gets_no_seat_and_no_hidden_card(site, group):
    assert_only_watches(group, Socket(site, group.watch))


def test_nor_does_the_members_link_without_a_session(site, group):
    assert_only_watches(group, Socket(site, group.app))


def test_nor_does_a_guests_cookie_under_a_players_name(site, group):
    cookie = site.guest("Mallory").replace("cardtable_guest", "cardtable_player")
    assert_only_watches(group, Socket(site, group.app, cookie))


def test_nor_does_the_cookie_of_a_player_from_another_chat(site, group):
    other = Group(site)
    assert_only_watches(group, Socket(site, group.watch, other.seat(other.ann).cookie))


def test_nor_does_a_made_up_token_with_a_players_id(site, group):
    token = Chat.of_user("telegram", group.ann).id + "0" * 48
    assert_only_watches(group, Socket(site, group.app, f"cardtable_player={token}", token=token))


def test_a_personal_link_works_once_and_only_by_a_post(site, group):
    link = group.personal_link(group.bob)
    assert site.request(f"link?proof={link}")[0] == 405
    answer, cookie = site.post("link", {"proof": link})
    assert Socket(site, answer["address"], cookie).opened().you["seat"] == 1
    assert site.post("link", {"proof": link}) == ({"refused": "spent_link"}, "")


def test_a_personal_link_lasts_ten_minutes(site, group):
    link = group.personal_link(group.bob)
    site.stack.advance_clock(601)
    assert site.post("link", {"proof": link}) == ({"refused": "spent_link"}, "")


def test_no_token_is_in_redis_or_in_a_log(site, group):
    session = group.seat(group.bob).cookie.partition("=")[2][20:]
    guest = site.guests_table("holdem", "Ann", "Bob")[0]
    redis = site.stack.database.redis
    stored = repr([redis.hgetall(key) for key in redis.scan_iter("ct:*", _type="hash")])
    logs = site.web.log + site.worker.log
    for secret in (session, guest.cookie.partition("=")[2][20:], guest.address[1:25]):
        assert secret not in stored + logs


def test_forget_ends_a_session_and_an_unspent_link(site, group):
    socket, link = group.seat(group.bob), group.personal_link(group.bob)
    group.say(group.bob, "forget", private=True)
    group.say(group.bob, "forget yes", private=True)
    assert socket.refusal() == "moved"
    assert Socket(site, socket.address, socket.cookie).opened().you is None
    assert site.post("link", {"proof": link})[0] == {"refused": "spent_link"}
    assert f"U{group.bob}" not in Socket(site, group.watch).opened().news


def test_a_guest_can_erase_themselves(site):
    ann, bob, _ = site.guests_table("holdem", "Annabel", "Bob", "Cy")
    site.post("forget", cookie=ann.cookie)
    bob.until(lambda: "leaves the table" in bob.news)
    assert "Annabel" not in "".join(Socket(site, bob.address).opened().raw)
    assert site.post("tables", cookie=ann.cookie)[0] == {"refused": "signed_out"}


def test_the_mini_app_gives_a_telegram_player_their_seat(site, group):
    answer, _ = site.post("telegram", {"proof": init_data(group.bob, group.app)})
    socket = Socket(site, answer["address"], token=answer["token"]).opened()
    assert socket.you["seat"] == 1 and socket.you["cards"] == group.seat(group.bob).you["cards"]


@pytest.mark.parametrize(
    "spoiled",
    [
        lambda: init_data("7", "x", token="2:another-bot"),
        lambda: init_data("7", "x").replace("%3A+7", "%3A+8"),
        lambda: init_data("7", "x").partition("&hash=")[0],
        lambda: init_data("7", "x", at=time.time() - 700),
        lambda: init_data("7", "x", at=time.time() + 700),
        lambda: "hash=é&user",
        lambda: "",
    ],
    ids=["another bot's", "another user", "unsigned", "stale", "from the future", "garbled", "empty"],
)
def test_forged_or_stale_init_data_gives_no_session(site, spoiled):
    assert site.post("telegram", {"proof": spoiled()}) == ({"refused": "telegram"}, "")


def test_link_joins_a_guests_table_to_a_chats(site, group):
    host = group.seat(group.ann)
    code = host.answer("link").split("link ")[1].split()[0]
    cookie = site.guest("Guest")
    address = site.post("tables", cookie=cookie)[0]["address"]
    first = Socket(site, address, cookie).opened()
    first.command(f"link {code}")
    assert first.refusal() == "moved"
    guest = Socket(site, address, cookie).opened()
    guest.command("join")
    assert guest.you["seat"] == 2 and guest.table["tag"] == host.table["tag"]
    host.until(lambda: "Guest joins" in host.news)
