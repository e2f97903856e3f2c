"""Nobody loses by a fault in the battle's code."""

import pytest

from cardtable.games.pokermon import battles, commands, offers
from cardtable.games.pokermon.words import prompts
from cardtable.plugin import Stream
from tests.support.pokermon import ANN, ATTACK, CAT, GAME, Table, words


def broken(*_, **__):
    raise ZeroDivisionError


@pytest.mark.parametrize(
    ("module", "name", "line"),
    [(battles, "fight", ATTACK), (battles, "computer_orders", "auto"), (commands, "read_orders", ATTACK)],
)
def test_the_challenge_is_void_and_the_hand_goes_on(module, name, line, monkeypatch, caplog):
    table = Table(5000, 5000, 5000).play("challenge 1", ATTACK)
    monkeypatch.setattr(module, name, broken)
    assert table.play(line).said[0].startswith("Something went wrong on my side, so this challenge is void.")
    assert (table.turn, table.hp, len(table.state.hand.betting.in_hand)) == (CAT, [130] * 3, 3)
    assert "ZeroDivisionError" in caplog.text
    assert "challenge" not in table.commands
    assert table.play("call", "challenge 3").commands[-1] == "auto"
    assert table.remove(ANN).state.battles_fought == 0


def test_a_computer_player_voids_the_challenge_too(monkeypatch):
    table = Table(5000, 5000, 5000).play("challenge 1")
    monkeypatch.setattr(battles, "computer_orders", broken)
    move = GAME.computer_move(GAME.view(table.state, CAT), CAT, "strong", Stream(b"", ""))
    assert table.keep(GAME.play(table.state, CAT, move, table.chance)).commands[0] == "call"


def test_a_prompt_does_without_advice_that_fails(monkeypatch):
    table = Table(5000, 5000).play("challenge 2")
    for module in (prompts, offers):
        monkeypatch.setattr(module, "best_moves", broken)
    assert (words(GAME.ask(table.public)), table.commands) == ("Ann, give three moves, or !auto.", ["auto"])
