"""Whole games on the Telegram fake, by buttons alone, through real Redis and a real worker."""

# A test names the fixtures that are imported for it.
# ruff: noqa: F811

import re
import time
from dataclasses import replace

import pytest

pytest.importorskip("telegram", reason="install cardtable[telegram]")

from cardtable.chat import Button, File
from tests.support.processes import wait_for
from tests.support.telegram import telegram  # noqa: F401
from tests.support.telegram_secrecy import faces_in, leaks
from tests.support.telegram_table import evening  # noqa: F401

NAMES = ("Ann", "Bob", "Cy", "Di", "Eve", "Flo")


def move(tap, player, prompt, *wishes):
    label = next(label for wish in wishes for label in prompt.buttons if label.startswith(wish))
    tap(player, prompt, label)
    if "all in" in label.lower():
        tap(player, prompt.chat.only_for(player)[-1], "Yes")


def is_over(group):
    return "Final places" in group.transcript


def with_buttons(group):
    """All but the greeting, whose buttons always work."""
    return [sent for sent in group.messages[1:] if sent.buttons]


class Tapping:
    """Taps at a steady beat, on a clock that otherwise moves only while the bot waits for it."""

    def __init__(self, evening, seconds):
        self.evening, self.seconds = evening, seconds
        self.clock = evening.telegram.clock
        self.clock.held = True
        self.taps = 0
        self.longest_delay = 0

    def __call__(self, person, where, label):
        assert self.taps < 500, "the game does not end"
        self.clock.advance(self.seconds)
        self.taps += 1
        pressed_at = self.clock.now()
        answer = self.evening.tap(person, where, label)
        self.longest_delay = max(self.longest_delay, self.clock.now() - pressed_at)
        return answer


def gather(evening, tap, group, players, game):
    group.add_bot(by=players[0])
    evening.settle()
    tap(players[0], group, game)
    seat(tap, group, players)


def seat(tap, group, players):
    for player in players:
        tap(player, group, "Join")
    if "Start" in group.messages[-1].buttons:
        tap(players[0], group, "Start")


def play_quietly(evening, tap, group):
    """One move, or in banter everyone's. Returns how many were made."""
    prompt, player = evening.asked(group)
    if "Pass" not in prompt.buttons:
        move(tap, player, prompt, "Check", "Call", "Stand", "Free check")
        return 1
    asked = evening.prompt(group).prompt.users
    for user in asked:
        tap(evening.telegram.people[int(user)], prompt, "Pass")
    return len(asked)


@pytest.mark.parametrize("game", ["holdem quick", "omaha quick", "blackjack quick", "pokermon quick seats=6"])
def test_six_people_who_move_promptly_keep_the_chat_quiet(evening, telegram, stack, game):
    """With `-s` it prints the figures that docs/telegram.md gives."""
    players = [telegram.person(name, started=name != "Eve") for name in NAMES]
    group, tap = telegram.group(), Tapping(evening, 4)
    group.add_bot(by=players[0])
    evening.settle()
    evening.type(players[0], f"/new@maria_bot {game}", group)
    seat(tap, group, players)
    to_first_prompt, counted, moves, hands = len(group.sent), group.counted, 0, []
    for number in (2, 3):
        sent = len(group.sent)
        while not re.match(rf"(Hand|Round) {number}\b", group.messages[-1].text):
            moves += play_quietly(evening, tap, group)
            assert with_buttons(group) == group.messages[-1:]
        hands.append(len(group.sent) - sent)
    calls = (group.counted - counted) / moves
    print(f"{game}: {to_first_prompt} messages to the first prompt, {hands} a hand, {calls:.2f} calls a move")
    assert (to_first_prompt <= 4, max(hands) <= 3, calls <= 1.2) == (True, True, True)
    assert all(sent.silent for sent in group.sent[to_first_prompt - 1 :])
    assert group.messages[-1].upload and telegram.refusals(429) == [] and tap.longest_delay < 4


def all_menus_gone(tap, chat):
    """They are removed once nothing else is waiting."""
    menus = chat.ephemeral or [sent for sent in chat.sent if "Back" in sent.buttons]
    wait_for(lambda: tap.clock.advance(1) or all(menu.deleted for menu in menus), "the menus to go")
    return len(menus)


def test_a_confirmed_move_takes_three_calls_and_no_message(evening, telegram):
    group, tap = telegram.group(), Tapping(evening, 4)
    gather(evening, tap, group, [telegram.person(name) for name in NAMES[:3]], "Texas hold'em, quick")
    (table, player), counted, sent = evening.asked(group), group.counted, len(group.sent)
    move(tap, player, table, "All in")
    assert (all_menus_gone(tap, group), group.counted - counted, len(group.sent)) == (1, 3, sent)


def test_a_slow_challenge_is_played_in_private_and_leaves_no_buttons_there(evening, telegram):
    group, tap = telegram.group(), Tapping(evening, 4)
    gather(evening, tap, group, [telegram.person(name) for name in NAMES[:2]], "Pokermon, classic")
    (table, player), sent = evening.asked(group), len(group.sent)
    tap(player, player.private, "Challenge")
    for _ in ("target", "first move", "second", "third"):
        menu = player.private.messages[-1]
        tap(player, menu, menu.rows[0][0])
    assert all_menus_gone(tap, player.private) == 2
    assert not any(each.buttons for each in player.private.messages)
    nudge = evening.asked(group)[1].private.messages[-1]
    assert f"{player.name} challenges" in nudge.text and "Auto" in nudge.buttons and not nudge.silent
    assert f"{player.name} orders" in table.text and len(group.sent) == sent


def test_no_unshown_card_reaches_the_group_in_words_buttons_pictures_or_files(evening, telegram):
    players = [telegram.person(name) for name in NAMES[:3]]
    group, tap = telegram.group(), Tapping(evening, 4)
    gather(evening, tap, group, players, "Pokermon, quick")
    for player in players:
        tap(player, group, "My cards")
        evening.type(player, "/cards@maria_bot", group)
        evening.type(player, "/proof@maria_bot", group)
    for _ in range(7):
        play_quietly(evening, tap, group)
        assert leaks(evening, group, 0) == []

    # The audit itself must notice each kind of leak.
    hand = next(post for to, post in evening.posts if to.chat is None and post.picture)
    (to, table), face = next(each for each in reversed(evening.posts) if each[0].chat), min(faces_in(hand))
    for planted in ({"picture": hand.picture}, {"extras": (Button("x", face),)}, {"file": File("x", face)}):
        evening.posts.append((to, replace(table, **planted)))
        assert leaks(evening, group, 0)
        evening.posts.pop()


def test_five_players_finish_blackjack_by_tapping_every_4_seconds_with_no_429(evening, telegram):
    players = [telegram.person(name, started=name != "Eve") for name in NAMES[:5]]
    ann, eve = players[0], players[-1]
    group, tap = telegram.group(), Tapping(evening, 4)
    gather(evening, tap, group, players, "Maria's Blackjack, quick")

    hand = r"Round 1, your cards: \w+ \w+ = "
    assert re.match(hand, evening.tap(eve, group, "My cards"))
    assert re.match(hand, evening.tap(ann, group, "My cards"))[0] in ann.private.transcript

    has_hit = set()
    while not is_over(group):
        prompt, player = evening.asked(group)
        if "Hit" in prompt.buttons and player not in has_hit:
            has_hit.add(player)
            assert tap(player, prompt, "Hit").startswith("Your cards: ")
        elif tap.taps > 55 and any(label.startswith("All in") for label in prompt.buttons):
            move(tap, player, prompt, "All in")
        elif "Pass" in prompt.buttons:
            play_quietly(evening, tap, group)
        else:
            move(tap, player, prompt, "Check", "Call", "Stand")

    assert len(has_hit) == 5
    places = re.findall(
        r"(?:\d\.|,| and) (\w+)", group.sees("Final places").text.partition("Final places")[2].splitlines()[0]
    )
    assert sorted(places) == list(NAMES[:5])
    assert with_buttons(group) == group.messages[-1:] and "Play again" in group.messages[-1].buttons
    said = "\n".join(text for sent in group.sent for text in (*sent.earlier, sent.text))
    assert "your cards" not in said.lower() and "can't message you" not in said
    assert (eve.private.messages, telegram.refusals(429)) == ([], [])


def test_a_pokermon_tournament_with_a_battle_is_played_by_tapping(evening, telegram):
    players = [telegram.person(name, started=name != "Cy") for name in NAMES[:3]]
    group, tap = telegram.group(), Tapping(evening, 4)
    gather(evening, tap, group, players, "Pokermon, quick")
    assert len(re.findall(r"\w+[♠♥♦♣]|🃏", evening.tap(players[2], group, "My cards"))) == 2

    (prompt, challenger), sent, counted = evening.asked(group), len(group.sent), group.counted
    tap(challenger, prompt, "Challenge")
    (menu,) = group.only_for(challenger)
    tap(challenger, menu, menu.rows[0][0])
    orders = []
    for _ in ("challenger", "target"):
        assert len(group.sent) == sent
        menu, trainer = evening.asked(group)
        tapped = []
        for step in range(3):
            moves = [label for label in menu.buttons if label.endswith(")")]
            tapped.append(moves[step % len(moves)])
            tap(trainer, menu, tapped[-1])
            menu = group.ephemeral[-1]
        orders.append(" ~ ".join(label.rpartition(" (")[0] for label in tapped))
    said = "\n".join(text for each in group.sent for text in (*each.earlier, each.text))
    assert [each for each in orders if each not in said] == []
    assert all_menus_gone(tap, group) == 3 and group.counted - counted <= 13

    while not is_over(group):
        prompt, player = evening.asked(group)
        move(tap, player, prompt, "All in", "Call", "Check", "Free check")

    assert "Play again" in group.messages[-1].buttons
    assert telegram.refusals(429) == []

    tap(players[0], group, "Proof")
    secret = re.search(r"secret is (\w+)", group.messages[-1].text)[1]
    assert secret in group.messages[-1].upload[1].decode()


@pytest.mark.parametrize("has_private_chat", [True, False])
def test_a_slow_player_is_nudged_in_private_or_else_by_a_mention_that_is_removed(
    evening, telegram, stack, has_private_chat
):
    group = telegram.group(has_bot=True)
    evening.deal(
        group, "blackjack banter=off", [telegram.person(n, started=has_private_chat) for n in NAMES[:2]]
    )
    (table, player), shown = evening.asked(group), group.messages
    stack.advance_clock(16)
    if has_private_chat:
        nudge = player.private.offers("Check")
        assert group.messages == shown
    else:
        (nudge,) = wait_for(lambda: group.messages[len(shown) :], "the nudge")
        assert nudge.mentioned == [player.id]
    assert not nudge.silent
    evening.tap(player, nudge if has_private_chat else table, "Check")
    assert f"{player.name} checks" in table.text and group.messages == shown
    assert nudge.deleted or "Check" not in nudge.buttons


def test_the_table_follows_its_group_to_a_supergroup(evening, telegram):
    group, pair = telegram.group(has_bot=True), [telegram.person(name) for name in NAMES[:2]]
    evening.deal(group, "blackjack banter=off", pair)
    supergroup = group.migrate(by=pair[0])
    evening.settle()
    table, player = evening.asked(supergroup)
    evening.tap(player, table, "Check")
    assert supergroup.messages == [table] and f"{player.name} checks" in table.text


def test_a_game_alone_in_private_leaves_only_the_tables_buttons(evening, telegram):
    ann = telegram.person("Ann")
    evening.type(ann, "/play holdem")
    evening.tap(ann, ann.private, "All in")
    evening.tap(ann, ann.private.messages[-1], "Yes")
    wait_for(lambda: sum(bool(sent.buttons) for sent in ann.private.messages) == 1, "the question to go")
    assert any(re.search("Ann .*all in", text) for sent in ann.private.sent for text in sent.earlier)


def test_after_an_outage_a_chat_gets_the_results_and_the_present_table(evening, telegram, stack):
    group, pair = telegram.group(has_bot=True), [telegram.person(name) for name in NAMES[:2]]
    evening.deal(group, "pokermon quick", pair)
    with evening.bot_down():
        first = pair.index(evening.asked(group)[1])
        for hand in range(6):
            pair[(first + hand) % 2].type("/fold@maria_bot", group)
        counted = group.counted
        telegram.clock.held = True
    wait_for(lambda: not telegram.updates and not stack.database.redis.hlen("ct:active"), "the moves")
    evening.settle()
    assert group.messages[-1].text.startswith("Hand 7") and with_buttons(group) == group.messages[-1:]
    assert all(f"Hand {hand}" in group.transcript for hand in range(1, 7))
    assert group.counted - counted <= 8


def test_an_adapter_that_is_killed_in_mid_edit_brings_the_table_back_right(telegram, stack):
    stack.start_worker()
    adapter = telegram.start_process(stack)
    group, pair = telegram.group(has_bot=True), {name: telegram.person(name) for name in NAMES[:2]}
    for text, name in [
        ("new blackjack banter=off stack=100", "Ann"),
        ("join", "Ann"),
        ("join", "Bob"),
        ("start", "Ann"),
    ]:
        word, _, rest = text.partition(" ")
        pair[name].type(f"/{word}@maria_bot {rest}", group)
    table = group.offers("Check")
    first = re.findall(r"\n\n(Ann|Bob)\b", table.text)[-1]
    (second,) = pair.keys() - {first}

    telegram.held |= {"editMessageMedia", "editMessageCaption"}
    bet = pair[first].type("/bet@maria_bot 20", group)
    wait_for(lambda: telegram.holding, "the edit")
    adapter.kill()
    telegram.release()
    # The next adapter does not know of that edit, and a chat takes one call a second.
    time.sleep(1)
    telegram.push(message=bet)
    sent = len(group.sent)
    telegram.start_process(stack)
    pair[second].press(table, "Call $20")
    group.sees(f"{second} calls $20")
    assert (len(group.sent), table.text.count("bets $20"), "Pot $44" in table.text) == (sent, 1, True)
