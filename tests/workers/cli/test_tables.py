from dataclasses import replace
from pathlib import Path

import pytest

from cardtable.games.blackjack import Blackjack
from cardtable.store.claims import sweep
from tests.support.manual_service import TABLE
from tests.support.operating import CARD


def hands(service):
    for user in ("ann", "bob"):
        service.submit(user, "cards", None)
    return service.texts(None)


def break_the_rules(service):
    """Only at the service, so the operator's own process has the mended ones."""

    def fail(*_, **__):
        raise KeyError("the ace of spades")

    game = Blackjack()
    game.play = fail
    service.runner.config = replace(service.runner.config, games={"blackjack": game})


def test_the_list_has_the_open_tables_and_on_request_all(service, cardtable):
    assert cardtable("tables").out == "No table is open.\n"
    service.deal()
    service.submit("cy", "!help", "idle")
    service.work()
    service.submit("ann", "!status")
    assert cardtable("tables").out.splitlines()[1].split() == [
        TABLE,
        "blackjack",
        "playing",
        "2",
        "1",
        "test:c",
    ]
    listed = {table["chats"][0]: table["status"] for table in cardtable("tables list --all --json").json}
    assert listed == {"test:c": "playing", "test:idle": "unused"}


@pytest.mark.parametrize("game", ["blackjack", "pokermon"])
def test_no_private_card_or_secret_is_shown_unless_asked_for(service, cardtable, game):
    service.deal(game)
    held = [text.splitlines()[0] for text in hands(service)]
    secret = service.redis.hget(f"ct:table:{TABLE}", "table").split('"secret":"')[1][:64]
    for line in ("tables", "tables show test:c", "tables export test:c", "status"):
        shown = "".join(cardtable(line)[1:])
        assert not CARD.search(shown) and secret not in shown and not any(hand in shown for hand in held)
    report = cardtable("tables show test:c --json").json
    assert not CARD.search(str(report)) and secret not in str(report)
    revealed = cardtable("tables show test:c --reveal --json").json
    assert sorted(hand.splitlines()[0] for hand in revealed.pop("hands")) == sorted(held)
    assert revealed == report


def test_a_table_is_found_by_its_id_the_start_of_it_or_its_chat(service, cardtable):
    mover = service.deal()
    for name in (TABLE, TABLE[:6].upper(), "test:c", "test:C", "TEST:c"):
        report = cardtable(f"tables show {name} --json").json
        assert (report["id"], report["to_move"]) == (TABLE, [mover.title()])
    assert sorted(seat["user"] for seat in report["seats"]) == ["test:ann", "test:bob"]
    missing = cardtable("tables end test:nowhere")
    assert missing.status == 2 and "There is no table 'test:nowhere'" in missing.err


def test_a_chat_cannot_steer_the_operators_terminal(service, cardtable):
    service.deal(chat="\x1b[2Jc\nd")
    listing = cardtable("tables").out
    assert "\x1b" not in listing and len(listing.splitlines()) == 2


def test_an_ended_game_is_announced_and_its_export_verifies(service, cardtable):
    service.submit(service.deal(), "!raise 10")
    assert cardtable("tables end test:c").out == f"Ended the game at table {TABLE}.\n"
    assert "operator has closed this table" in service.texts()[-1]
    assert "has no game to end" in cardtable("tables end test:c").err

    assert cardtable("tables export test:c -o game.txt").status == 0
    assert Path("game.txt").read_text("utf-8") == cardtable("tables export test:c").out
    assert "Verified" in cardtable("verify game.txt").out
    assert "Cannot write game.txt: File exists" in cardtable("tables export test:c -o game.txt").err


def test_a_game_without_proof_is_never_exported(service, cardtable):
    service.deal("blackjack proof=off")
    cardtable("tables end test:c")
    result = cardtable("tables export test:c")
    assert (result.status, result.out) == (2, "") and "proof=off" in result.err


def test_a_command_that_was_set_aside_is_listed_without_its_text_and_retried_once(service, cardtable):
    assert cardtable("tables aside").out == "No command is set aside.\n"
    mover = service.deal()
    break_the_rules(service)
    service.submit(mover, "!raise 10 with a grin")
    assert "set that command aside" in service.texts()[0]

    (item,) = cardtable("tables aside --json").json
    assert (item["table"], item["user"]) == (TABLE, f"test:{mover}") and item["reason"].startswith("KeyError")
    listing = cardtable("tables aside").out
    assert item["id"] in listing and not any(word in listing + str(item) for word in ("grin", "spades"))
    assert "!raise 10 with a grin" in cardtable("tables aside --reveal").out

    assert cardtable(f"tables retry {item['id']} nonsense").status == 2
    assert cardtable(f"tables retry {item['id']} {item['id']}")[:2] == (0, f"{item['id']} was applied.\n")
    (post,) = service.texts()
    assert "bets $10" in post
    assert cardtable(f"tables retry {item['id']}").status == 2


def test_a_retry_that_fails_again_says_so(service, cardtable, monkeypatch):
    service.submit(service.deal(), "!raise 10")
    monkeypatch.setattr(Blackjack, "play", None)
    service.work()
    (first,) = cardtable("tables aside --json").json
    result = cardtable(f"tables retry {first['id']}")
    (second,) = cardtable("tables aside --json").json
    assert result[:2] == (1, f"{first['id']} failed again, and is set aside as {second['id']}.\n")


def test_a_table_of_a_newer_release_is_shown_as_parked_and_left_alone(service, cardtable):
    service.deal()
    service.redis.hset(f"ct:table:{TABLE}", "format", "99")
    service.submit("ann", "!status")
    service.work()
    assert "unreadable, parked" in cardtable("tables").out
    assert "Parked tables need a newer release" in cardtable("status").out
    assert "A newer release wrote" in cardtable(f"tables export {TABLE}").err
    assert cardtable(f"tables end {TABLE}")[:1] == (1,)

    service.redis.hset(f"ct:table:{TABLE}", "format", "1")
    service.stack.advance_clock(10)
    sweep(service.database, "service", beat=False, was_down=False)
    assert "operator has closed this table" in service.texts()[-1]
