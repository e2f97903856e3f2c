"""The fault test. `--long` runs it at full length."""

import copy
import json

import pytest

from tests.support.audit import audit, read_store
from tests.support.fault_run import FaultRun
from tests.support.stack import Stack

pytestmark = pytest.mark.xdist_group("faults")


@pytest.fixture(scope="module")
def outcome(request, tmp_path_factory):
    moves, kills = (105_000, 250) if request.config.getoption("--long") else (4_000, 10)
    with Stack(tmp_path_factory.mktemp("faults")) as stack:
        evidence = FaultRun(stack, tables=200).run(moves, kills)
        stored = read_store(stack.database, evidence)
    logs = [log for games in stored.games.values() for log, _ in games]
    print(
        f"\n{sum(len(log) - 1 for log in logs):,} logged moves in {len(logs):,} games,",
        f"{len(evidence.sent):,} messages ({evidence.sent_twice:,} sent twice),",
        f"{stored.posts_written:,} posts ({len(evidence.posts) - stored.posts_written:,} delivered again),",
        f"faults: {dict(evidence.kills)}",
    )
    return evidence, stored


def test_nothing_is_lost_doubled_reordered_or_stuck(outcome):
    evidence, stored = outcome
    assert audit(evidence, stored) == []
    assert len(stored.tables) == 200 and min(evidence.kills.values()) >= 2 and len(evidence.kills) == 4
    assert any(career.get("cc") for career in stored.careers.values())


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


def stall_a_table(evidence, stored, chat):
    stored.tables[chat][0].turn += 1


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
    ],
)
def test_the_checker_catches_a_planted_fault(outcome, plant, finding):
    evidence, stored = outcome
    chat = next(
        chat
        for (chat, seat), career in stored.careers.items()
        if not seat and career.get("uc") and stored.tables[chat][0].match
    )
    evidence, stored = copy.copy(evidence), copy.copy(stored)
    evidence.acked, evidence.posts = {chat: list(evidence.acked[chat])}, list(evidence.posts)
    stored.games, stored.tables = copy.deepcopy(({chat: stored.games[chat]}, {chat: stored.tables[chat]}))
    stored.careers = {key: dict(career) for key, career in stored.careers.items() if key[0] == chat}
    assert audit(evidence, stored) == []
    plant(evidence, stored, chat)
    assert finding in {fault.partition(":")[0] for fault in audit(evidence, stored)}
