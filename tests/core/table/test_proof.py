import hashlib
import json
import re
import subprocess
from functools import cache
from pathlib import Path

import pytest

from cardtable.table.proof.recorder import seal
from cardtable.table.proof.verify import Unproven, verify
from cardtable_workers.runtime.wiring import installed_games
from tests.support.stack import CARDTABLE, clean_env
from tests.support.tables import mover, play_out, refusal, seated


@cache
def finished(game):
    room = seated("ann", "bob", game=f"{game} quick", start=False)
    for text in ("!luck clover", "!addbot", "!start"):
        room.say("ann", text)
    return room, play_out(room).say("cy", "!proof")[0].post.file.text.splitlines()


def resealed(lines):
    """As a forger would, who knows how seals are made."""
    previous = ""
    for line in lines[:-1]:
        line["seal"] = previous = seal(previous, {name: line[name] for name in line.keys() - {"seal"}})
    return [json.dumps(line) for line in lines]


def fault_in(record):
    with pytest.raises(Unproven) as fault:
        list(verify(installed_games(), record))
    return str(fault.value)


@pytest.mark.parametrize("game", ["blackjack", "pokermon"])
def test_the_record_verifies_against_the_lobbys_hash_and_the_last_posts_seal(game):
    room, record = finished(game)
    verdict = list(verify(installed_games(), record))[-1]
    sha256 = hashlib.sha256(json.loads(record[-1])["secret"].encode()).hexdigest()
    assert sha256 in room.heard[0].text and sha256 in verdict
    assert re.search(r"Seal: (\w+)", room.prompt().text)[1] in verdict
    assert not re.search(r"\b(ann|bob)\b", "".join(record), re.IGNORECASE)


@pytest.mark.parametrize("game", ["blackjack", "pokermon"])
def test_changing_any_line_fails_and_says_where(game):
    _, record = finished(game)
    for number, line in enumerate(record, 1):
        changed = re.sub(r'"(seat":|sha256":"|secret": "|do":"f)', r'"\g<1>1', line, count=1)
        assert changed != line
        assert fault_in([*record[: number - 1], changed, *record[number:]]).startswith(f"line {number}:")


@pytest.mark.parametrize("game", ["blackjack", "pokermon"])
def test_a_changed_card_fails_even_with_forged_seals(game):
    _, record = finished(game)
    dealt = [number for number, line in enumerate(record) if '"cards"' in line]
    assert len(dealt) > 3
    for number in dealt[:8]:
        lines = [json.loads(line) for line in record]
        next(iter(lines[number]["cards"].values()))[0] += "x"
        assert fault_in(resealed(lines)).startswith(f"line {number + 1}: it gives cards")


def test_a_luck_word_a_missing_line_and_a_cut_record_fail():
    _, record = finished("blackjack")
    assert fault_in(resealed([json.loads(line.replace("clover", "x")) for line in record])).startswith(
        "line 1:"
    )
    assert fault_in(record[:3] + record[4:]).startswith("line 4:")
    assert "stops before the game's end" in fault_in(record[:5] + record[-1:])
    assert fault_in(record[:-1]).startswith(f"line {len(record) - 1}:")
    assert "not a JSON object" in fault_in(["[]", "{}"])


@pytest.mark.parametrize("game", ["blackjack banter=off", "pokermon"])
def test_field_case_14_after_a_win_by_folds_no_unshown_card_appears(game):
    room = seated("ann", "bob", game=game)
    room.say(mover(room), "!fold")
    secret = room.table_of().match.secret
    for command in ("!status", "!history", "!proof", "!stats", "!top"):
        (answer,) = room.say("ann", command)
        shown = {span.text for line in answer.post.lines for span in line.spans if span.kind == "card"}
        picture = answer.post.picture
        shown |= {card for seat in picture.seats for card in seat.cards} if picture else set()
        assert shown <= {"?"} and secret not in answer.text and answer.post.file is None


def test_with_proof_off_the_secret_is_kept_for_good():
    room = seated("ann", "bob", game="blackjack proof=off")
    secret = room.table_of().match.secret
    room.say("ann", "!end")
    assert "kept for good" in refusal(room, "ann", "!proof")
    assert secret not in room.transcript() + str(room.stored)


def test_luck_goes_only_in_the_lobby():
    assert "in the lobby" in refusal(seated("ann", "bob"), "ann", "!luck late")


def test_cardtable_verify_needs_no_redis_and_prints_the_game(tmp_path):
    def run(text):
        (tmp_path / "record").write_text(text, newline="")
        command = [*CARDTABLE, "verify", "record"]
        return subprocess.run(command, cwd=tmp_path, env=clean_env(), capture_output=True, text=True)

    text = "\r\n".join(finished("blackjack")[1]) + "\r\n"
    good, bad = run(text), run(text.replace("clover", "x"))
    assert (
        good.returncode == 0 and "To Seat 1: Round 1, your cards" in good.stdout and "Verified" in good.stdout
    )
    assert (bad.returncode, bad.stderr[:21]) == (1, "NOT verified: line 1:")


def test_the_docs_code_alone_gives_the_cards_of_a_record():
    page = (Path(__file__).parents[3] / "docs/proof.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], docs := {})
    header, *_, last = map(json.loads, finished("pokermon")[1])
    assert docs["lobby_hash"](last["secret"]) == header["sha256"]
    below = docs["stream"](last["secret"], header["luck"], "deals")
    dealer = below(3)
    deck = [rank + suit for suit in "♠♥♦♣" for rank in [*map(str, range(2, 11)), *"JQKA"]]
    cards = docs["deal"](below, deck, 11)
    # Of three players, the dealer sits just before the small blind.
    assert [header["cards"][str((dealer + 1 + n) % 3)] for n in range(3)] == [
        cards[:2],
        cards[2:4],
        cards[4:6],
    ]


def test_cardtable_verify_reads_any_line_ends_and_prints_in_any_encoding():
    record, env = "\r".join(finished("pokermon")[1]).encode(), clean_env() | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*CARDTABLE, "verify", "-"], input=record, env=env, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"") and b"\\u2660" in done.stdout
