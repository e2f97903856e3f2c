"""Feeds mangled commands or proofs to their parsers, under a cap on this process's memory and CPU time.

python -m tests.core.table.typing.fuzzing commands|proofs SEED ROUNDS
"""

import json
import random
import resource
import sys

from cardtable.table.proof.reading import Unproven, split_file
from cardtable.table.proof.verify import verify
from tests.core.table.test_proof import resealed
from tests.core.table.test_proof_files import record
from tests.core.table.typing.positions import games, room_at
from tests.core.table.typing.test_labelled_lines import LINES

MOST_MEMORY = 1 << 30
PIECES = [
    "9", "٣", "²", "½", "1 ", ",000", ".", "$", "€", "k", "-", "*", "_", "`", "!", "?", " ", "\n",
    "😎", "\u200d", "\u0301", "\u202e", "\x00", "ß", "ﷺ", "and ", "two ", "hundred ", "i ",
    "call ", "raise ", "table 1 ", "{who}",
]  # fmt: skip
OTHER_COMMANDS = [
    "!top ",
    "!season ",
    "!stats ",
    "!rules ",
    "!help ",
    "!challenge ",
    "!table ",
    "!ask ",
    "!new ",
]
VALUES = [None, True, -1, 0, 7, 10**30, 1.5, "", "x" * 999, "\x1b[2J", [], [[]], {}, {"name": []}, "enter"]


def mangled_text(chance, text):
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(text))
        times = chance.choice([1, 1, 1, 2, 30, 1500])
        text = text[:at] + chance.choice(PIECES) * times + text[at + chance.randint(0, 1) :]
    return text


def fuzz_commands(chance):
    """The room fails on any input that is set aside."""
    position, _, text = chance.choice(LINES)
    text = mangled_text(chance, chance.choice([text, text, chance.choice(OTHER_COMMANDS)]))
    where = chance.choice([{}, {"addressed": True}, {"chat": None}])
    for heard in room_at(position).say("ann", text[:4096], **where):
        assert len(heard.text) < 4096, text


def fuzz_proofs(chance):
    text = record(chance.choice(["pokermon quick", "blackjack", "holdem", "omaha cash"]))
    if chance.random() < 0.3:
        data = mangled_text(chance, text).encode(chance.choice(["utf-8", "utf-16", "cp1252"]), "replace")
    else:
        lines = [json.loads(line) for line in text.splitlines()]
        part = chance.choice(lines)
        while (
            isinstance(inner := part[key := chance.choice(list(part))], dict)
            and inner
            and chance.random() < 0.8
        ):
            part = inner
        part[key] = chance.choice(VALUES)
        data = "\n".join(resealed(lines)).encode()
    try:
        list(verify(games(), split_file(data)))
    except Unproven as fault:
        assert len(str(fault)) < 1000 and "\x1b" not in str(fault)


if __name__ == "__main__":
    target, seed, rounds = sys.argv[1], sys.argv[2], int(sys.argv[3])
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (30 + rounds // 20,) * 2)
    for number in range(rounds):
        {"commands": fuzz_commands, "proofs": fuzz_proofs}[target](random.Random(f"{seed}/{number}"))
    print(rounds, "survived")
