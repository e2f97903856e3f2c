"""The web process: its headers, its limits, and what it does with sockets that misbehave or vanish."""

import asyncio
import gzip
import json
import re
import secrets
import threading
from importlib.resources import files
from pathlib import Path
from unittest import mock

import aiohttp
import pytest
from aiohttp.test_utils import make_mocked_request

from cardtable_adapters.settings import BadSetting
from cardtable_adapters.web import limits
from cardtable_adapters.web.entrance import Entrance
from cardtable_adapters.web.hub import Outlet
from cardtable_adapters.web.settings import WebSettings
from cardtable_adapters.web.wording import choose_language, page_words
from cardtable_workers.bench.web_load import WEB_FIGURES, measure_web
from tests.support.processes import free_port
from tests.support.web import Socket, in_step

pytestmark = pytest.mark.xdist_group("web")

CLIENT = Path(str(files("cardtable_adapters.web") / "client"))


def test_every_answer_has_a_strict_policy_and_leaks_no_referrer(site):
    for path in ("", "client/main.js", "welcome", "client/../settings.py"):
        _, headers, _ = site.request(path)
        policy = headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
        assert headers["Referrer-Policy"] == "strict-origin"
    assert site.request("client/../settings.py")[0] == 404


def test_the_first_load_is_under_200_kb_even_uncompressed(site):
    paths = ["welcome", *(f"client/{file.relative_to(CLIENT)}" for file in CLIENT.rglob("*.*"))]
    assert sum(len(site.request(path)[2]) for path in paths) < 200_000


def test_a_file_is_compressed_and_then_not_sent_again(site):
    _, headers, body = site.request("client/main.js", Accept_Encoding="gzip")
    assert gzip.decompress(body) == (CLIENT / "main.js").read_bytes()
    assert site.request("client/main.js", If_None_Match=headers["ETag"])[0] == 304


def test_a_cookie_is_hidden_from_scripts_and_other_sites(site):
    cookie = site.request("guest", {"name": "Ann"})[1]["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Strict" in cookie


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "null", ""])
def test_another_site_can_neither_post_nor_open_a_socket(site, origin):
    assert site.post("guest", {"name": "Ann"}, Origin=origin) == ({"refused": "origin"}, "")
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        Socket(site, "w", origin=origin or " ")


@pytest.mark.parametrize(
    ("url", "origin", "host", "accepted"),
    [
        ("https://Cards.example:443/play", "https://cards.example", "127.0.0.1:8080", True),
        ("https://cards.example", "http://cards.example", "cards.example", False),
        ("https://cards.example", "http://127.0.0.1:8080", "127.0.0.1:8080", False),
        ("", "http://localhost:8080", "localhost:8080", True),
        ("", "http://192.168.1.5:8080", "192.168.1.5:8080", True),
        ("", "http://rebound.example:8080", "rebound.example:8080", False),
    ],
)
def test_which_origins_are_our_own(url, origin, host, accepted):
    assert WebSettings(_env_file=None, web_port=8080, web_url=url).is_own_origin(origin, host) is accepted


@pytest.mark.parametrize(
    ("name", "value"), [("URL", "cards.example"), ("HOST", "0.0.0.0:80"), ("PORT", "http")]
)
def test_a_bad_setting_is_named(monkeypatch, tmp_path, name, value):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(f"CARDTABLE_WEB_{name}", value)
    with pytest.raises(BadSetting, match=f"CARDTABLE_WEB_{name}"):
        WebSettings.read()


@pytest.mark.parametrize("body", [{"name": " \u200b "}, {"name": 5}, {"other": ""}])
def test_a_guest_needs_a_name(site, body):
    status, headers, _ = site.request("guest", body)
    assert status == 400 and "Set-Cookie" not in headers


def test_new_guests_and_tables_are_limited_for_each_address(site):
    behind = {"X_Forwarded_For": f"{secrets.token_hex(2)}, 203.0.113.9"}
    cookies = [site.post("guest", {"name": "Ann"}, **behind)[1] for _ in range(limits.NEW_GUESTS)]
    assert all(cookies)
    spoofed = {"X_Forwarded_For": "198.51.100.1, 203.0.113.9"}
    assert site.post("guest", {"name": "Ann"}, **spoofed)[0] == {"refused": "too_many_guests"}
    tables = [site.post("tables", cookie=cookie, **behind)[0] for cookie in cookies[: limits.NEW_TABLES + 1]]
    assert "address" in tables[-2] and tables[-1] == {"refused": "too_many_tables"}


def test_a_person_has_only_so_many_sockets(site):
    (first,) = site.guests_table("holdem", "Ann", start=False)
    others = [
        Socket(site, first.address, first.cookie).opened() for _ in range(limits.SOCKETS_FOR_A_PERSON - 1)
    ]
    assert Socket(site, first.address, first.cookie).refusal() == "too_many_pages"
    others[0].close()
    first.until(lambda: not Socket(site, first.address, first.cookie).first_frame().get("closed"))


@pytest.mark.parametrize(
    "frame",
    ["fold", "[]", '{"type":"command","id":0,"text":"fold"}', '{"type":"command","id":1,"text":"\\ud800"}'],
)
def test_an_unreadable_frame_closes_the_socket_with_the_reason(site, frame):
    (socket,) = site.guests_table("holdem", "Ann", start=False)
    socket.write(frame)
    assert socket.refusal() == "unreadable"


def test_a_frame_that_is_too_large_closes_the_socket(site):
    (socket,) = site.guests_table("holdem", "Ann", start=False)
    socket.write({"type": "command", "id": 9, "text": "leave", "padding": "x" * limits.LARGEST_FRAME})
    socket.until(lambda: socket.ended)
    assert Socket(site, socket.address, socket.cookie).opened().you["seat"] == 0


@pytest.mark.parametrize("address", ["", "w" + "0" * 24 + "f" * 20, "../ct:table"])
def test_a_link_to_no_table_is_refused_and_makes_none(site, address):
    assert Socket(site, address).refusal() == "no_table"
    assert not site.stack.database.redis.exists(f"ct:table:{address[25:]}", f"ct:inbox:{address[25:]}")


def test_a_command_that_is_sent_again_on_a_new_socket_counts_once(site):
    (first,) = site.guests_table("holdem", "Ann", start=False)
    first.command("addbot", number=10)
    second = Socket(site, first.address, first.cookie, tab=first.tab).opened()
    first.until(lambda: first.ended)
    assert second.command("addbot", number=10)["dropped"] == "repeat"
    second.command("addbot", number=11)
    assert len(second.table["scene"]["seats"]) == 3


def test_a_page_that_opens_later_is_told_the_play_so_far(site):
    sockets = site.guests_table("holdem", "Ann", "Bob")
    in_step(sockets)[0].move("raise 175")
    assert "raises to $175" in Socket(site, sockets[0].address).opened().news
    assert not Socket(site, sockets[0].address, language="fa").opened().news


def test_a_guest_who_types_language_sets_their_own_though_they_are_not_the_host(site):
    ann, bob = site.guests_table("holdem", "Ann", "Bob")
    assert bob.command("language de")["language"] == "de"
    assert Socket(site, bob.address, bob.cookie).first_frame()["language"] == "de"
    assert "language" not in Socket(site, ann.address, ann.cookie).first_frame()


def test_a_guests_clock_runs_though_their_page_is_closed(site):
    sockets = site.guests_table("holdem", "Ann", "Bob", "Cy")
    (mover,) = in_step(sockets)
    (other, _) = (each for each in sockets if each is not mover)
    mover.close()
    site.stack.advance_clock(91)
    other.until(lambda: "is out of time" in other.news)


def test_a_guest_downloads_their_own_hands(site):
    sockets = site.guests_table("holdem", "Ann", "Bob")
    in_step(sockets)[0].move("fold")
    assert "????" in sockets[0].command("export")["answer"]["file"]["text"]


def test_a_socket_that_takes_no_frames_is_dropped_and_never_waited_for():
    async def overfill():
        dropped = []
        outlet = Outlet("process.1", lambda: dropped.append(True))
        for _ in range(limits.MOST_WAITING):
            outlet.send("{}")
        assert not dropped
        outlet.send("{}")
        return dropped

    assert asyncio.run(overfill())


def test_reading_a_language_for_its_first_visitor_holds_up_no_socket():
    others_were_served = threading.Event()
    site = mock.Mock(session=mock.AsyncMock(return_value=None), settings=WebSettings(), takes_guests=True)
    site.store.games = lambda language: [others_were_served.wait(5)]

    async def welcome():
        asyncio.get_running_loop().call_soon(others_were_served.set)
        return await Entrance(site).welcome(make_mocked_request("GET", "/welcome?language=ru"))

    assert json.loads(asyncio.run(welcome()).body)["games"] == [True]


def test_a_second_web_process_serves_the_same_table_by_its_own_settings(site):
    port = free_port()
    other = site.start_web(web_port=port, allowed_chats="web:*", command_limit=3)
    sockets = site.guests_table("holdem", "Ann", "Bob")
    mover = in_step(sockets)[0]
    elsewhere = Socket(site, mover.address, mover.cookie, url=f"http://127.0.0.1:{port}").opened()
    elsewhere.move("raise 175")
    mover.until(lambda: "raises to $175" in mover.news)
    assert [elsewhere.command("help").get("dropped") for _ in range(6)].count("too_fast") >= 1
    assert other.stop() == 0


@pytest.mark.parametrize("setting", [{"web_guests": "off"}, {"allowed_chats": "irc:#cards"}])
def test_the_door_for_guests_can_be_closed(site, setting):
    (guest,) = site.guests_table("holdem", "Ann", start=False)
    port = free_port()
    closed, process = site.at(port), site.start_web(web_port=port, **setting)
    assert json.loads(closed.request("welcome")[2])["guests"] is False
    for path in ("guest", "tables"):
        assert closed.post(path, {"name": "Ann"}, guest.cookie)[0] == {"refused": "no_guests"}
    assert Socket(closed, guest.address, guest.cookie).refusal() == "no_guests"
    process.kill()


def test_an_unknown_language_is_the_operators_or_else_english():
    assert choose_language("tlh,en-GB", "de") == choose_language("") == choose_language("tlh", "xx") == "en"
    assert choose_language("tlh", "de") == "de"


def test_every_key_that_the_client_or_the_server_names_has_words():
    client = "".join(file.read_text() for file in CLIENT.rglob("*.js"))
    server = "".join(file.read_text() for file in CLIENT.parent.glob("*.py"))
    keys = {*re.findall(r'say\("([\w.]+)"', client)}
    keys |= {f"refused.{reason}" for reason in re.findall(r'Refused\("(\w+)"', server)}
    menu = re.search(r"const SECTIONS = \{(.*?)\};", client, re.DOTALL)[1]
    keys |= {f"command.{command.replace(' ', '_')}" for command in re.findall(r'"([\w ]+)"', menu)}
    assert len(keys) > 80 and not keys - page_words("en").keys()


def test_the_benchmarks_web_load_gives_every_figure(stack):
    figures = measure_web(stack.url, 2, 1, lambda _: None)
    assert figures.keys() == WEB_FIGURES.keys()
    assert figures["tap_ms_median"] > 0 and 0 < figures["frame_kb"] < 10
