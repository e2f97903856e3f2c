"""Chromium at the page, as people use it."""

import re
import time
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, Visitor, chromium
from tests.support.pipes import Pipe
from tests.support.plug_ins import put_on_path, write_plug_in
from tests.support.processes import wait_for
from tests.support.stack import Stack
from tests.support.web import Site, Socket, in_step, init_data, link_in

pytestmark = pytest.mark.xdist_group("web")

EXAMPLE = Path(__file__).parents[3] / "examples" / "highcard"
SHORT_GAMES = [
    "holdem stack=200 blinds=50/100 rebuys=0",
    "omaha stack=200 blinds=50/100 rebuys=0",
    "blackjack stack=10 ante=5 banter=off",
    "pokermon quick stack=200",
    "highcard hands=2",
]
#: The labels of the moves that end a game soonest, best first.
BOLDEST = ["All in", "Call", "Check", "Stand", "Dare", ""]


#: Taps the table, to move on from the end of a hand, and says what the page shows.
LOOK = """() => {
    document.querySelector('.felt').click();
    if (document.querySelector('.ranking')) return 'over';
    const move = document.querySelector('.your-turn:has(.connection:empty) .controls:not(.busy) .move');
    return move ? 'asked' : '';
}"""


@pytest.fixture(scope="module")
def running_browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(running_browser):
    """Opens a page in a browser of its own, and at the end finds no fault in any."""
    visitors = []

    def open_page(url, cookie="", **context):
        visitors.append(Visitor(running_browser, url, cookie, **context))
        return visitors[-1]

    yield open_page
    for visitor in visitors:
        visitor.context.close()
    assert not [fault for visitor in visitors for fault in visitor.faults]


@pytest.fixture(scope="module")
def own_site(tmp_path_factory):
    """One whose processes may be killed, with a chat and the example plug-in."""
    with Stack(tmp_path_factory.mktemp("games")) as stack:
        put_on_path(stack, EXAMPLE)
        write_plug_in(
            stack, "cardtable.games", "highcard", "HighCard", "from cardtable_highcard import HighCard"
        )
        site = Site(stack)
        site.pipe = Pipe(stack)
        yield site


def at_the_table(visit, site, socket, **context):
    visitor = visit(f"{site.url}/#table={socket.address}", socket.cookie, **context)
    visitor.sees(".page[data-status]")
    return visitor


class ChatGame:
    """Ann and Bob sit down in a chat, and each opens their personal link."""

    def __init__(self, visit, site, game):
        self.pipe, self.chat = site.pipe, game
        self.users = [f"{name}{len(self.pipe.lines)}" for name in ("ann", "bob")]
        self.pipe.send(self.users[0], f"!new {game}", self.chat)
        self.visitors = []
        for user in self.users:
            self.pipe.send(user, "!web", self.chat)
            link = wait_for(lambda user=user: self._link_for(user), "the link")
            self.visitors.append(visit(f"{site.url}/#link={link}"))
            self.visitors[-1].press("Join")
            self.visitors[-1].sees(".seat.own")
        self.visitors[0].press("Start")
        self.anns_moves = 0

    def move(self):
        """Makes the next move, or returns False at the end. Ann makes every other one of hers in the chat."""
        mover = wait_for(self._mover, "a player's turn", timeout=90)
        if mover == "nobody":
            return False
        turn = mover.page.locator(".page").get_attribute("data-turn")
        labels = mover.page.locator(".controls .button:is(.move, .all-in)").all_inner_texts()
        label = next(each for start in BOLDEST for each in labels if each.startswith(start))
        self.anns_moves += mover is self.visitors[0]
        if mover is self.visitors[0] and self.anns_moves % 2:
            self.pipe.send(self.users[0], "!" + re.match(r"All in|\w+", label)[0], self.chat)
        else:
            mover.press(label)
            if "all in" in label.lower():
                mover.page.get_by_role("dialog").get_by_role("button", name=label).click()
        mover.sees(f'.page:is(:not([data-turn="{turn}"]), [data-status="over"])')
        return True

    def finish(self):
        while self.move():
            pass
        winners = {visitor.page.locator(".ranking bdi").first.inner_text() for visitor in self.visitors}
        assert len(winners) == 1
        result = f"Final places: 1. {winners.pop()}"
        wait_for(lambda: any(result in post["text"] for post in self.pipe.posts(self.chat)), "the result")

    def _mover(self):
        states = [visitor.page.evaluate(LOOK) for visitor in self.visitors]
        if states == ["over", "over"]:
            return "nobody"
        return self.visitors[states.index("asked")] if "asked" in states else time.sleep(0.1)

    def _link_for(self, user):
        texts = (line.get("text", "") for line in self.pipe.lines if line.get("user") == user)
        return next((link_in(text) for text in texts if "#link=" in text), None)


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_each_game_is_played_to_its_end_in_two_browsers_and_a_chat(visit, own_site, game):
    table = ChatGame(visit, own_site, game)
    table.visitors[0].sees('[data-status="playing"] .seat.own')
    assert not table.visitors[0].violations()
    table.finish()


def test_a_game_goes_on_through_a_reload_a_dropped_socket_and_killed_processes(visit, own_site):
    table = ChatGame(visit, own_site, "highcard hands=3")
    ann, bob = table.visitors
    table.move()
    account = bob.page.locator(".entry:not(.whisper)").last
    expect(account).to_contain_text("dares")
    bob.page.add_init_script("window.WebSocket = class extends WebSocket { kept = (window.socket = this) }")
    bob.page.reload()
    expect(account).to_contain_text("dares")
    table.move()

    bob.page.evaluate("socket.close()")
    table.move()

    own_site.web.kill()
    expect(ann.page.locator(".connection")).to_contain_text("Connection lost")
    own_site.web = own_site.start_web()
    table.move()

    own_site.stack.redis.kill()
    expect(ann.page.locator(".connection")).to_contain_text("Connection lost")
    own_site.stack.redis.start()
    table.move()

    own_site.worker.kill()
    own_site.worker = own_site.stack.start("worker")
    table.finish()
    assert ann.page.locator(".entry").filter(has_text="Final places").count() == 1
    assert ann.page.locator(".entry .line").filter(has_text=re.compile(r"dares")).count() == 6


def test_a_name_and_two_taps_give_the_first_cards(visit, site):
    ann = visit(site.url, color_scheme="dark")
    ann.give_name("Ann")
    assert not ann.violations()
    ann.page.get_by_role("radio", name="Pot-limit Omaha").check()
    ann.press("Play the computer")
    expect(ann.page.locator(".seat.own").get_by_role("img", name=re.compile(r"\w+ of \w+s$"))).to_have_count(
        4
    )
    ann.sees(".your-turn .move")
    assert ann.page.title().startswith("● Your turn") and not ann.violations()


def test_an_invited_friend_needs_a_name_and_one_tap_and_names_stay_text(visit, site):
    ann = visit(site.url, viewport=DESKTOP)
    ann.give_name("Ann")
    ann.press("Play with friends")
    ann.sees(".seat.own")
    name = "<img src=x onerror=alert(1)>"
    bob = visit(ann.page.url)
    bob.give_name(name)
    assert not bob.violations()
    bob.press("Join")
    expect(ann.page.locator(".seat:not(.own) .name")).to_have_text(name)

    ann.press("Options")
    ann.page.get_by_label("Stack").fill("777")
    ann.page.keyboard.press("Enter")
    assert not ann.violations()
    ann.page.keyboard.press("Escape")
    ann.press("Start")
    expect(bob.page.locator(".seat.own .stack")).to_have_text(re.compile(r"\$7[25][27]"))

    bob.press("Table talk")
    bob.page.get_by_role("textbox").last.fill("<b>good luck</b>")
    bob.page.keyboard.press("Enter")
    expect(ann.page.locator(".seat:not(.own) .bubble")).to_have_text("<b>good luck</b>")
    expect(ann.page.get_by_role("log")).to_contain_text(f"{name}: <b>good luck</b>")
    assert ann.page.locator("img").count() == 0


def test_a_raise_is_made_by_keyboard_and_a_doubtful_amount_is_never_sent(visit, site):
    sockets = site.guests_table("holdem", "Ann", "Bob")
    mover = in_step(sockets)[0]
    visitor = at_the_table(visit, site, mover)
    field = visitor.page.get_by_role("textbox", name="Amount")
    for doubtful in ("150.50", "5001", "99"):
        field.fill(doubtful)
        field.press("Enter")
        expect(visitor.page.get_by_role("alert")).to_contain_text("from $100 to $5,000")
    for press, amount in (("More", "100"), ("More", "125"), ("More", "150"), ("Less", "125")):
        visitor.button(press).press("Enter")
        expect(field).to_have_value(amount)
    visitor.page.get_by_role("slider").press("End")
    expect(visitor.page.locator(".raise")).to_have_text("All in $5,000")
    field.fill("۱۷۵")
    field.press("Enter")
    mover.until(lambda: "raises" in mover.news)
    assert mover.news.count("raises") == 1 and "raises to $175" in mover.news


def test_all_in_and_leaving_ask_once_more_and_a_move_in_advance_is_a_tick_box(visit, site):
    sockets = site.guests_table("holdem", "Ann", "Bob", "Cy")
    mover = in_step(sockets)[0]
    visitor = at_the_table(visit, site, mover)
    visitor.press("All in $5,000")
    assert not visitor.violations()
    visitor.press("Cancel")
    visitor.from_menu("Leave the game")
    visitor.press("Cancel")
    visitor.press("Call $50")
    mover.until(lambda: "calls $50" in mover.news)
    assert "all in" not in mover.news and "leaves" not in mover.news

    (small_blind,) = in_step(sockets)
    waiting = next(each for each in sockets if each not in (mover, small_blind))
    at_the_table(visit, site, waiting).page.get_by_role("checkbox", name="Check").first.click()
    waiting.until(lambda: waiting.you["advance"][0].get("chosen"))
    small_blind.move("call")
    waiting.until(lambda: waiting.table["scene"]["cards"])


def test_the_menu_shows_what_beats_what_and_gives_the_proof_as_a_file(visit, site):
    host, _ = site.guests_table("holdem", "Ann", "Bob")
    visitor = at_the_table(visit, site, host)
    visitor.from_menu("What beats what")
    visitor.sees(".chart-row .card")
    assert not visitor.violations()
    visitor.press("Close")
    visitor.from_menu("End the game")
    visitor.page.get_by_role("dialog").get_by_role("button", name="End the game").click()
    visitor.sees(".ranking")
    assert not visitor.violations()
    visitor.press("Proof")
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("link", name="Download the file").click()
    assert '"secret"' in download.value.path().read_text()


def test_orders_are_built_from_menus_and_the_battle_is_played_back(visit, site):
    sockets = site.guests_table("pokermon quick", "Ann", "Bob", start=False)
    sockets[0].command("join Charizard")
    sockets[1].command("join Venusaur")
    sockets[0].command("start")
    ann, bob = sockets
    if in_step(sockets)[0] is bob:
        bob.move("call")
        in_step(sockets)
    ann.move("challenge 2")
    if in_step(sockets)[0] is bob:
        bob.move("accept")
    visitor = at_the_table(visit, site, ann)
    visitor.press("Choose moves")
    visitor.page.get_by_role("searchbox").fill("flamethr")
    expect(visitor.page.locator(".pick")).to_have_text(re.compile(r"Flamethrower.*\d+ damage", re.DOTALL))
    for _ in range(3):
        visitor.page.locator(".pick").click()
    visitor.press("Add a substitution")
    visitor.page.get_by_role("combobox", name="Use", exact=True).select_option("Protect")
    assert not visitor.violations()
    visitor.press("Give these orders")
    bob.until(lambda: bob.you.get("picker"))
    assert re.search(r"Flamethrower ~ Flamethrower ~ Flamethrower.*if .* then Protect", bob.news, re.DOTALL)
    bob.move("auto")
    visitor.sees(".playback .beat")
    expect(visitor.page.locator(".playback").get_by_role("meter")).to_have_count(2)


def test_the_mini_app_opens_at_its_table_and_a_spent_link_says_why_not(visit, site):
    (guest,) = site.guests_table("holdem", "Ann", start=False)
    visitor = visit(f"{site.url}/#tgWebAppData={quote(init_data('7', guest.address))}&tgWebAppVersion=9.0")
    expect(visitor.page.locator(".seat .name")).to_have_text("Ann")
    assert "tgWebAppData" not in visitor.page.url
    visitor.page.goto(f"{site.url}/#link={'0' * 52}")
    expect(visitor.page.get_by_role("alert")).to_contain_text("This link has been used")
    assert not visitor.violations()


def test_each_language_that_we_ship_fits_a_phone(visit, site):
    sockets = site.guests_table("holdem", "Ann", "Bob")
    (mover,) = in_step(sockets)
    visitor = at_the_table(visit, site, mover)
    for language in site.welcome()["languages"]:
        visitor.page.locator(".bar button").first.click()
        visitor.page.locator("dialog select").select_option(language)
        visitor.sees(f'[lang="{language}"] body:not(:has(dialog)) .your-turn .raise')
        assert visitor.page.locator("html").get_attribute("dir") == ("rtl" if language == "fa" else "ltr")
        assert not visitor.cut_off(), language
    assert Socket(site, mover.address, mover.cookie).first_frame()["language"] == language
    assert Socket(site, mover.address, language="tlh").opened().table["title"] == "Texas hold'em"


def test_a_persian_browser_gets_a_right_to_left_page_with_no_english_and_its_cards_in_order(visit, site):
    sockets = site.guests_table("holdem", "Ann", "Bob")
    in_step(sockets)[0].move("call")
    (mover,) = in_step(sockets)
    visitor = at_the_table(visit, site, mover, locale="fa-IR")
    visitor.page.locator(".move").nth(1).click()
    flop = visitor.page.locator(".ticker .small-card")
    expect(flop).to_have_count(3)
    for cards in (flop, visitor.page.locator(".board .card")):
        from_the_left = [card.bounding_box()["x"] for card in cards.all()]
        assert from_the_left == sorted(from_the_left)
    assert visitor.page.locator("html").get_attribute("dir") == "rtl"
    assert visitor.latin_words() == {"help"}
    assert not visitor.cut_off() and not visitor.violations()

    visitor.page.locator(".account-opener").click()
    visitor.page.locator(".talk input").fill("!language de")
    visitor.page.keyboard.press("Enter")
    visitor.sees('[lang="de"][dir="ltr"] .seat.own')
