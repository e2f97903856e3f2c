"""Feeds mangled text to Pokermon's own parsers, under a cap on this process's memory and CPU time.

python -m tests.core.games.pokermon.fuzzing SEED ROUNDS
"""

import logging
import random
import resource
import sys

from cardtable.plugin import Refusal
from tests.support.pokermon import ANN, GAME, Table, words
from tests.support.pokermon_careers import Career

MOST_MEMORY = 1 << 30
LINES = [
    "orders Surf ~ Thunder Punch ~ Substitute 15; if foe uses protective and my hp < 30 then Swords Dance",
    "orders 1. psychic\n2. psychic x2\nif i am burned then will-o-wisp\nif action 2 then Fly grins",
    "orders 1 2 1; if foe uses the move psychic then Endure",
    "dex 25",
    "calc hidden jolly mr mime thunder punch ditto",
    "teach mr mime, thunder punch",
    "evolve eevee into umbreon",
    "buy yes x0123abcd",
    "team 2",
]
PIECES = [
    *"~>,/;+&<=-.()*#\n\0\u00a0\u202e\u0301²٣９9İßﷺ♀🃏 ", " if ", " then ", " and ", "foe ", " uses ", " x3",
    "1 ", "1.\n", " \n", "- ", "{who}", "thunder ", " into ", " move",
]  # fmt: skip


def mangled(chance, text):
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(text))
        times = chance.choice([1, 1, 1, 2, 30, 450, 5000])
        text = text[:at] + chance.choice(PIECES) * times + text[at + chance.randint(0, 1) :]
    return text


def fuzz(chance, table):
    command, text = chance.choice(LINES).split(" ", 1)
    line = f"{command} {mangled(chance, text)}"
    if command != "orders":
        roster = [{"species": species, "raised": True} for species in ("eevee", "mrmime")]
        assert len(Career(uc=20, roster=roster).type(line)) < 2000, line
        return
    try:
        move = table.read(ANN, line)
    except Refusal as refusal:
        assert len(words(refusal.phrase)) < 400, line
    else:
        assert move.name == "orders", line
        assert GAME.play(table.state, ANN, move, table.chance).state.battle.orders == (move.detail,), line


if __name__ == "__main__":
    seed, rounds = sys.argv[1], int(sys.argv[2])
    logging.basicConfig()
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (20 + rounds // 50,) * 2)
    battle = Table(5000, 5000, species=("mew", "venusaur")).play("challenge 2")
    for number in range(rounds):
        fuzz(random.Random(f"{seed}/{number}"), battle)
    print(rounds, "survived")
