"""The fault test. `--long` runs it at full length, or for at most `FAULT_RUN_MINUTES`."""

import copy
import json
import os
import time

import pytest

from cardtable.store.database import Database
from tests.support.audit import audit, read_store, replay
from tests.support.fault_run import FAULTS, FaultRun, game_of, is_cash
from tests.support.secrecy import shown_to
from tests.support.stack import Stack

# The run gives up by itself when every table falls silent.
pytestmark = [pytest.mark.xdist_group("faults"), pytest.mark.timeout(3 * 3600)]


@pytest.fixture(scope="module")
def outcome(request, tmp_path_factory):
    moves, kills, daring = (300_000, 400, 0.12) if request.config.getoption("--long") else (4_000, 10, 0.6)
    began, seconds = time.monotonic(), float(os.environ.get("FAULT_RUN_MINUTES", "inf")) * 60
    with Stack(tmp_path_factory.mktemp("faults"), replicated=True) as stack:
        evidence = FaultRun(stack, tables=200, daring=daring).run(moves, kills, seconds)
        stored = read_store(Database.at(stack.url), evidence)
    logs = [log for games in (*stored.games.values(), stored.guest_logs.values()) for log, _ in games]
    print(
        f"\n{sum(len(log) - 1 for log in logs):,} logged moves in {len(logs):,} games,",
        f"{len(evidence.sent):,} messages ({evidence.sent_twice:,} sent twice),",
        f"{stored.posts_written:,} posts ({len(evidence.posts) - stored.posts_written:,} delivered again),",
        f"{sum(len(each.moves) for each in evidence.guest_tables):,} moves from pages,",
        f"faults: {dict(evidence.kills)}, in {(time.monotonic() - began) / 60:.1f} minutes",
    )
    return evidence, stored


def test_nothing_is_lost_doubled_reordered_or_stuck(outcome):
    evidence, stored = outcome
    assert audit(evidence, stored) == []
    assert len(stored.tables) == 200 and set(evidence.kills) == set(FAULTS)
    assert all(len(table.moves) > 5 for table in evidence.guest_tables)
    assert any(career.get("cc") for career in stored.careers.values())


def test_money_came_and_went_at_the_cash_tables_and_the_checker_would_miss_no_dollar(outcome, monkeypatch):
    _, stored = outcome
    games = [game for chat in filter(is_cash, stored.games) for game in stored.games[chat]]
    for act in ('"do":"enter"', '"do":"remove"', '"name":"rebuy"'):
        assert sum(act in line for log, _ in games for line in log) >= 5
    assert any(any(nets) for nets in stored.nets.values())
    monkeypatch.setattr("tests.support.audit.bought_by", lambda line, state: 1)
    assert replay(*games[0]).unbalanced == 2


def lose_a_move(evidence, stored, chat):
    evidence.posts = [post for post in evidence.posts if post["reply_to"] != evidence.acked[chat][6]]


def double_a_move(evidence, stored, chat):
    answer = next(
        post for post in evidence.posts if post["chat"] and post["reply_to"] == evidence.acked[chat][6]
    )
    evidence.posts.append(answer | {"id": "0-999999999"})


def reorder_two_commands(evidence, stored, chat):
    evidence.acked[chat][5:7] = reversed(evidence.acked[chat][5:7])


def play_a_move_twice(evidence, stored, chat):
    log = stored.games[chat][0][0]
    log.insert(1, next(line for line in log[1:] if json.loads(line).get("seat", 3) < 3))


def swap_two_posts(evidence, stored, chat):
    evidence.posts.insert(0, next(post for post in reversed(evidence.posts) if post["chat"] == chat))


def drop_a_private_post(evidence, stored, chat):
    name = next(post["id"] for post in evidence.posts if post["user"] == f"{chat}/0")
    evidence.posts = [post for post in evidence.posts if post["id"] != name]


def change_a_state(evidence, stored, chat):
    table, saved = stored.tables[chat]
    stored.tables[chat] = table, saved.replace("0", "1")


def pay_twice(evidence, stored, chat):
    stored.careers[chat, 0]["uc"] *= 2


def hidden_cards(stored, chat):
    """Those of its first player that its first game never showed."""
    log = stored.games[chat][0][0]
    return shown_to(0, log) - shown_to(None, log) - {"🃏"}


def show_a_hidden_card(part):
    def plant(evidence, stored, chat):
        face = min(hidden_cards(stored, chat))
        parts = {"text": face, "buttons": [{"label": face, "command": "!call"}], "file": {"text": face}}
        first = next(post for post in evidence.posts if post["chat"] == chat and post["prompt"])
        evidence.posts = [
            post | {part: parts[part]} if post["id"] == first["id"] else post for post in evidence.posts
        ]

    return plant


def stall_a_table(evidence, stored, chat):
    stored.tables[chat][0].turn += 1


def chats_for(plant, stored):
    """A prize can be doubled only after a game of Pokermon. The rest need a poker tournament in progress."""
    if plant is pay_twice:
        return [chat for chat in stored.tables if stored.careers[chat, 0].get("uc")]
    return [
        chat
        for chat, (table, _) in stored.tables.items()
        if table.match
        and not is_cash(chat)
        and "blackjack" not in game_of(chat)
        and hidden_cards(stored, chat)
    ]


@pytest.mark.parametrize(
    ("plant", "finding"),
    [
        (lose_a_move, "lost"),
        (double_a_move, "doubled"),
        (reorder_two_commands, "reordered"),
        (play_a_move_twice, "log differs"),
        (swap_two_posts, "posts out of order"),
        (drop_a_private_post, "posts missing"),
        (change_a_state, "no replay"),
        (pay_twice, "wrong prize"),
        (stall_a_table, "stuck"),
        *((show_a_hidden_card(part), "leak") for part in ("text", "buttons", "file")),
    ],
)
def test_the_checker_catches_a_planted_fault(outcome, plant, finding):
    evidence, stored = outcome
    chat = max(chats_for(plant, stored), key=lambda chat: len(evidence.acked[chat]))
    evidence, stored = copy.copy(evidence), copy.copy(stored)
    evidence.guest_tables = []
    evidence.acked, evidence.posts = {chat: list(evidence.acked[chat])}, list(evidence.posts)
    stored.games, stored.tables = copy.deepcopy(({chat: stored.games[chat]}, {chat: stored.tables[chat]}))
    stored.careers = {key: dict(career) for key, career in stored.careers.items() if key[0] == chat}
    assert audit(evidence, stored) == []
    plant(evidence, stored, chat)
    assert finding in {fault.partition(":")[0] for fault in audit(evidence, stored)}
