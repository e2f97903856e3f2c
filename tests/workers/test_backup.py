"""The steps of docs/operating.md, exactly as they are written there."""

import re
import shutil
import subprocess

import pytest

from tests.support.manual_service import ManualService
from tests.support.matrix import matrix
from tests.support.operating import steps, wait_until_ready
from tests.support.processes import need
from tests.support.stack import Stack

__all__ = ["matrix"]


def follow(heading, place):
    need(shutil.which("redis-cli"), "redis-cli")
    (script,) = steps("operating.md", heading)
    folders = {"DATA": str(place.data_dir), "BACKUP": str(place.folder / "backup")}
    subprocess.run(["sh", "-euc", script], env=place.env | folders, check=True, timeout=60)


def test_a_restore_over_newer_data_takes_the_game_back_to_the_backup(machine):
    with Stack(machine.folder) as stack:
        service = ManualService(stack)
        mover = service.deal("pokermon")

        def seen():
            service.submit("ann", "!status")
            table = service.texts()
            service.submit("ann", "cards", None)
            return table, service.texts(None)

        before = seen()
        service.redis.config_set("repl-diskless-sync-delay", 0)
        follow("Back up", stack)
        service.submit("ann", "!end")
        assert seen() != before
        stack.redis.kill()

        follow("Restore", stack)
        stack.redis.start()
        assert seen() == before
        # What is played after a restore is as durable as ever.
        service.submit(mover, "!call")
        stack.redis.kill()
        stack.redis.start()
        assert "calls" in service.texts()[0]
        assert list(stack.data_dir.glob("old.*/redis"))


@pytest.mark.xdist_group("synapse")
def test_on_a_new_machine_an_encrypted_matrix_game_goes_on_under_the_same_identity(machine, matrix):
    bot, ann = matrix.bot(), matrix.person("Ann")

    def start():
        serve = machine.start("serve", settings=bot.settings)
        wait_until_ready(machine.port)
        return serve

    def identity():
        keys = bot.ask("POST", "keys", "query", body={"device_keys": {bot.id: []}})
        return keys["master_keys"][bot.id]["keys"]

    def ask(room, text, words):
        seen_so_far = len(ann.read())
        ann.say(room, text)
        return ann.wait_to_read(words, after=seen_so_far)

    serve = start()
    room = matrix.room(ann, bot)
    ann.wait_to_read("Hello!")
    for command in ("!new blackjack pace=slow", "!join", "!addbot"):
        ann.say(room, command)
    ask(room, "!start", "Ann, your")
    ann.wait_to_read("your cards")
    cards, before = ask(room, "!cards", "your cards"), identity()
    follow("Back up", machine)
    assert serve.stop() == 0
    shutil.rmtree(machine.data_dir)

    follow("Restore", machine)
    start()
    again = ask(room, "!cards", "your cards")
    # The answer may cross with the nudge, which has the same line among others.
    hand, same_hand = (re.search(r".*your cards.*", each.text)[0] for each in (cards, again))
    assert (same_hand, again.room, again.encrypted) == (hand, cards.room, True)
    # The table may be edited where it stands, above the answer.
    ann.say(room, "!fold")
    ann.wait_to_read("Ann folds")
    assert (identity(), ann.unreadable) == (before, [])
