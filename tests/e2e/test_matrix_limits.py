"""A hand under Synapse's default limits. It mostly waits, so it runs beside the other Matrix tests."""

import re
from contextlib import ExitStack

from tests.support.matrix import Matrix
from tests.support.matrix_server import Synapse
from tests.support.matrix_table import MatrixTable


def test_cards_come_first_and_no_silence_is_long(stack, tmp_path):
    with Synapse(tmp_path, default_limits=True) as synapse, ExitStack() as cleanup:
        table = MatrixTable(stack, Matrix(synapse, cleanup), "Ann", "Bob", "Cy", "Dee")

        def is_shown(answer):
            for player in table.players:
                player.look()
            return re.search(answer, table.said)

        def say(player, text, answer):
            player.say(table.room, text)
            table.host.wait_until(lambda: is_shown(answer), answer)

        say(table.host, "!new holdem quick", "opens a table")
        for count, player in enumerate(table.players, 1):
            say(player, "!join", f"Seated, {count}")
        say(table.host, "!start", r"\w, your move")
        for _ in range(2):
            name = next(name for name, player in table.by_name.items() if player is table.asked)
            say(table.asked, "!fold", f"{name} folds")
        say(table.asked, "!fold", "last one in")

    def seconds(events, words=""):
        """By the homeserver's clock."""
        return [e["origin_server_ts"] / 1000 for e in events if words in e["content"].get("body", "")]

    in_group = [e for e in table.host.events if e["room_id"] == table.room and "state_key" not in e]
    answers = [event for event in in_group if event["sender"] == table.bot.id]
    commands = [event for event in in_group if event["sender"] != table.bot.id]
    silences = [min(at for at in seconds(answers) if at > asked) - asked for asked in seconds(commands)]
    to_first_prompt = seconds(answers, ", your move")[0] - seconds(commands, "!start")[0]
    print(
        f"\nLongest silence: {max(silences):.1f} s. From start to the first prompt: {to_first_prompt:.1f} s"
    )
    assert "the homeserver limits the bot's messages" in table.adapter.log
    assert max(silences) <= 15
    prompted = {name: seconds(answers, f"{name[0]}\u2060{name[1:]}, your move") for name in table.by_name}
    assert sum(map(bool, prompted.values())) == 3
    for name, prompts in prompted.items():
        assert not prompts or seconds(table.by_name[name].events, "Hand 1: you hold")[0] < prompts[0]
    assert min(seconds(answers, ", your move")) < min(
        seconds(e for e in answers if e["type"] == "m.reaction"), default=float("inf")
    )
