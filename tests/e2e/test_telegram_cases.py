"""Situations that broke other chat games, on the Telegram fake with real Redis and a real worker.

They play with `board=off`, where each move is a post that can be read back.
"""

# A test names the fixtures that are imported for it.
# ruff: noqa: F811

import itertools
import re

import pytest

pytest.importorskip("telegram", reason="install cardtable[telegram]")

from tests.support.processes import wait_for
from tests.support.stack import Stack
from tests.support.telegram import TOKEN, telegram  # noqa: F401
from tests.support.telegram_table import Evening

BLACKJACK = "blackjack stack=1000 banter=off board=off"
HAND = r"Round 1, your cards: \w+ \w+ = "

_evenings = itertools.count()


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    """One for all the cases, since a worker takes a second to start."""
    with Stack(tmp_path_factory.mktemp("stack")) as stack:
        stack.start_worker()
        yield stack


@pytest.fixture
def evening(telegram, stack):
    """Under a platform name of its own, it shares no chat, player or post with another case."""
    with Evening(telegram, stack.gateway(f"telegram{next(_evenings)}")) as evening:
        yield evening


@pytest.fixture
def pair(telegram):
    return [telegram.person("Ann"), telegram.person("Bob")]


@pytest.fixture
def group(telegram):
    return telegram.group(has_bot=True)


def other(pair, one):
    return pair[1 - pair.index(one)]


@pytest.mark.parametrize("way_in", ["link", "plain start", "unblock"])
def test_a_player_who_cannot_be_messaged_is_told_how_and_then_gets_their_cards(
    evening, telegram, group, way_in
):
    """Field cases 2 and 3."""
    ann, eve = telegram.person("Ann"), telegram.person("Eve", started=False)
    evening.deal(group, BLACKJACK, [ann, eve])
    (link,) = {text for sent in group.messages for kind, text in sent.entities if kind == "url"}
    hand = re.match(HAND, evening.tap(eve, group, "My cards"))[0]
    said = len(group.messages)
    {"link": lambda: eve.follow(link), "plain start": lambda: eve.type("/start"), "unblock": eve.unblock_bot}[
        way_in
    ]()
    evening.settle()
    assert eve.private.transcript.count(hand) == 1
    assert (len(group.messages), hand in group.transcript) == (said, False)


def test_a_plain_start_seats_nobody_and_offers_a_game_to_play_alone(evening, group, pair):
    """Field case 3."""
    ann, bob = pair
    evening.type(ann, "/new@maria_bot blackjack", group)
    evening.type(bob, "/start")
    evening.type(ann, "/status@maria_bot", group)
    assert "No seats are taken yet." in group.messages[-1].text
    evening.tap(bob, bob.private, "Maria's Blackjack, quick")
    assert re.search(HAND, bob.private.transcript)


@pytest.mark.parametrize("how", ["announced", "while the bot is down", "learnt from a refusal"])
def test_the_table_its_clock_and_its_statistics_follow_a_migration(evening, stack, group, pair, how):
    """Field case 4."""
    evening.deal(group, BLACKJACK, pair)
    evening.type(pair[1], "/leave@maria_bot", group)
    evening.tap(pair[1], group, "Yes")
    evening.deal(group, BLACKJACK, pair)
    _, player = evening.asked(group)
    if how == "while the bot is down":
        with evening.bot_down():
            stack.advance_clock(91)
            supergroup = group.migrate(by=pair[0])
        supergroup.sees("this turn starts again")
    else:
        supergroup = group.migrate(by=pair[0], announced=how == "announced")
    evening.settle()
    assert "out of time" not in supergroup.transcript

    stack.advance_clock(91)
    supergroup.sees(f"{player.name} is out of time")
    evening.settle()
    prompt, player = evening.asked(supergroup)
    evening.tap(player, prompt, "Check")
    assert f"{player.name} checks." in supergroup.messages[-1].text
    evening.type(pair[0], "/stats@maria_bot", supergroup)
    assert re.match(r"Ann in this chat: rating 1,016\n.* 1 win", supergroup.messages[-1].text)
    assert "Hello" not in supergroup.transcript


def test_a_timer_posts_in_its_own_topic_and_another_topic_has_its_own_game(evening, telegram, stack, pair):
    """Field case 5."""
    forum = telegram.group(forum=True, has_bot=True)
    first, second = forum.topic(), forum.topic()
    evening.deal(first, BLACKJACK, pair)
    evening.deal(second, f"{BLACKJACK} clock=1h", pair)
    _, player = evening.asked(first)
    said = len(second.messages)
    stack.advance_clock(91)
    first.sees(f"{player.name} is out of time")
    evening.settle()
    assert (len(second.messages), forum.messages) == (said, [])
    prompt, player = evening.asked(second)
    evening.tap(player, prompt, "Check")
    assert f"{player.name} checks." in second.messages[-1].text


def test_names_and_flavour_stay_plain_text(evening, telegram, group):
    """Field case 6."""
    names = ["<b>_*[x", "@room", "!fold", "/fold@maria_bot", "evil.example"]
    evening.deal(group, BLACKJACK, [telegram.person(name) for name in names])
    flavour = '<a href="x">@room</a> /weather #tag'
    evening.type(evening.asked(group)[1], f"/check@maria_bot {flavour}", group)
    evening.type(evening.asked(group)[1], "/status@maria_bot", group)
    assert flavour in group.transcript.replace("\u2060", "")
    assert all(name in group.messages[-1].text.replace("\u2060", "") for name in names)
    links = {
        found
        for sent in group.messages
        for found in sent.entities
        if found[0] not in ("bold", "italic", "code", "text_mention")
    }
    assert links == {("bot_command", "/proof@maria_bot")}


def test_twins_and_an_invisible_name_can_be_told_apart_and_challenged(evening, telegram, group):
    """Field case 7."""
    players = [telegram.person(name) for name in ("Alex", "Alex", "\u3164")]
    evening.deal(group, "pokermon board=off", players)
    prompt, challenger = evening.asked(group)
    evening.tap(challenger, prompt, "Challenge")
    menu = group.messages[-1]
    targets = [label for label in menu.buttons if "HP" in label]
    names = [label.partition(":")[0] for label in targets]
    (own_name,) = [text for kind, text in prompt.entities if kind == "text_mention"][-1:]
    assert len({own_name, *names} - {""}) == 3
    evening.tap(challenger, menu, targets[1])
    # In a text, a word joiner keeps "#2" from being a hashtag.
    assert f"{own_name} challenges {names[1]}:".replace("\u2060", "") in group.messages[-1].text.replace(
        "\u2060", ""
    )


def test_six_joins_under_a_flood_limit_are_in_order_and_no_clock_runs_on_an_unsent_prompt(
    evening, telegram, stack, group
):
    """Field case 8."""
    players = [telegram.person(f"P{n}") for n in range(6)]
    evening.type(players[0], f"/new@maria_bot {BLACKJACK} clock=20s", group)
    elsewhere = telegram.group(has_bot=True)
    evening.deal(elsewhere, f"{BLACKJACK} clock=20s", players[:2])
    lobby = group.messages[-1]
    telegram.clock.held = True
    telegram.clock.advance(15)
    group.limit(30)
    for press in [*(player.press(lobby, "Join") for player in players), players[0].press(lobby, "Start")]:
        press.popup()
    wait_for(lambda: telegram.refusals(429), "the refusal")
    stack.advance_clock(29)
    # Another table's time-out shows that the worker has swept the clocks since.
    elsewhere.sees("is out of time")
    assert group.messages[-1] is lobby

    telegram.clock.release()
    group.sees("Round 1.")
    assert re.findall(r"(P\d) joins", group.transcript) == [player.name for player in players]
    assert "out of time" not in group.sees("Round 1.").text
    assert len(group.sees("Round 1.").asks) == 1
    assert (len(telegram.refusals(429)), group.messages[1].time >= group.limited_until) == (1, True)


def test_a_message_delivered_twice_and_a_bot_added_again_make_one_move(evening, telegram, group, pair):
    """Field case 11."""
    evening.deal(group, BLACKJACK, pair)
    _, player = evening.asked(group)
    message = player.type("/bet@maria_bot 20", group)
    evening.settle()
    said = len(group.messages)
    telegram.push(message=message)
    group.add_bot(by=player)
    evening.settle()
    assert (len(group.messages), group.transcript.count("bets $20")) == (said, 1)


def test_an_old_button_is_refused_with_the_new_price_and_a_double_tap_is_one_move(
    evening, telegram, group, pair
):
    """Field case 15."""
    evening.deal(group, BLACKJACK, pair)
    prompt, first = evening.asked(group)
    second = other(pair, first)
    assert "not your turn" in evening.tap(second, prompt, "Check")
    assert "no seat" in evening.tap(telegram.person("Cy"), prompt, "Check")
    evening.type(first, "20", group, reply_to=prompt)
    old = group.offers("Call $20")
    evening.type(second, "/raise@maria_bot 40", group)
    evening.type(first, "/raise@maria_bot 900", group)
    said = len(group.messages)
    refusal = evening.tap(second, old, "Call $20")
    assert refusal.startswith("That turn is over") and "Call $860" in refusal
    assert len(group.messages) == said

    live = group.messages[-1]
    presses = [second.press(live, "Call $860") for _ in range(2)]
    evening.settle()
    assert [press.popup()[:17] for press in presses] == ["", "That turn is over"]
    assert group.transcript.count("calls $860") == 1


def test_a_raise_picked_from_the_menu_takes_its_amount_as_a_reply(evening, group, pair):
    evening.deal(group, BLACKJACK, pair)
    _, player = evening.asked(group)
    evening.type(player, "/raise@maria_bot", group)
    evening.type(player, "37", group, reply_to=group.sees("How much?"))
    assert f"{player.name} bets $37" in group.messages[-1].text


def test_a_chat_admin_can_end_a_game_and_a_bystander_cannot(evening, telegram, pair):
    """Field cases 16 and 22."""
    admin, bystander = telegram.person("Di"), telegram.person("Cy")
    group = telegram.group(admin, has_bot=True)
    evening.deal(group, BLACKJACK, pair)
    evening.type(bystander, "/end@maria_bot", group)
    assert group.messages[-1].text.startswith("Only the host")
    evening.type(admin, "/end@maria_bot", group, anonymously=True)
    assert group.messages[-1].text == "End the game for everyone?"
    assert evening.tap(bystander, group, "Yes").startswith("Only the host")
    evening.tap(admin, group, "Yes")
    assert group.messages[-1].text.startswith("Di ends the game early.")


def test_removing_the_bot_closes_the_table_and_frees_its_pokemon(evening, telegram, group, pair):
    """Field case 19."""
    ann, bob = pair
    elsewhere = telegram.group(has_bot=True)
    for chat in (group, elsewhere):
        evening.type(ann, "/new@maria_bot pokermon", chat)
    evening.type(ann, "/join@maria_bot pikachu", group)
    evening.tap(bob, group, "Join")
    evening.tap(ann, group, "Start")
    evening.type(ann, "/join@maria_bot pikachu", elsewhere)
    assert "Ann joins" not in elsewhere.transcript

    group.remove_bot(by=ann)
    evening.settle()
    evening.type(ann, "/join@maria_bot pikachu", elsewhere)
    assert "Ann (Pikachu" in elsewhere.messages[-1].text
    assert len(telegram.refusals(403)) <= 1

    group.add_bot(by=ann)
    evening.settle()
    assert group.messages[-1].text.startswith("Hello!")


def test_an_outage_loses_no_move_and_costs_no_turn(evening, telegram, stack, group, pair):
    evening.deal(group, BLACKJACK, pair)
    _, player = evening.asked(group)
    telegram.set_outage("bad gateway")
    wait_for(lambda: telegram.turned_away > 1, "the bot to try again")
    player.type("/bet@maria_bot 20", group)
    stack.advance_clock(600)
    telegram.set_outage(None)
    group.sees(f"{player.name} bets $20")
    evening.settle()
    assert (group.transcript.count("bets $20"), "out of time" in group.transcript) == (1, False)
    assert evening.asked(group)[1] is other(pair, player)


def test_a_wrong_token_stops_the_adapter_with_one_line(telegram, stack):
    adapter = telegram.start_process(stack, telegram_token="7000001:not-the-token", log_level="debug")
    assert adapter.wait() == 2
    (line,) = adapter.log.splitlines()
    assert line.endswith("Telegram rejected CARDTABLE_TELEGRAM_TOKEN: copy the current token from @BotFather")


def test_the_adapter_as_a_process_sets_its_menu_and_logs_no_token_or_card(telegram, stack, pair):
    ann = pair[0]
    adapter = telegram.start_process(stack, log_level="debug")
    ann.type("/play blackjack")
    ann.private.sees("your cards")
    telegram.set_outage("bad gateway")
    wait_for(lambda: "waiting for Telegram" in adapter.log, "the outage to be logged")
    assert adapter.stop() == 0
    assert {"new", "join", "hit", "challenge"} <= telegram.menu.keys()
    assert TOKEN.partition(":")[2] not in adapter.log and "your cards" not in adapter.log
