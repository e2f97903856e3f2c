"""How simple strategies fare in quick Pokermon: python -m benchmarks.battle_strategies [--games N] [MATCH…]

A match is `ONE/RIVAL:COUNT`, such as `challenger/easy:4`. Beside the styles of `cardtable simulate`,
`challenger` challenges the most hurt player in every hand, gives `auto` orders, and otherwise only calls.
`prudent` does the same, but challenges only while its own Pokémon has more than 60 HP.
"""

import argparse
import hashlib
from collections import Counter
from typing import Any

from cardtable.games.pokermon import Pokermon
from cardtable.games.pokermon.poker.challenges import binds, has_challenged_this_turn
from cardtable.games.pokermon.tournament import Tournament
from cardtable.plugin import Chance, Move, Stream
from cardtable.simulation.seating import admit, read_options
from cardtable.simulation.styles import choose

GAME = Pokermon()
OPTIONS = read_options(GAME, ["quick"])
MATCHES = """challenger/easy:4 prudent/easy:4 shove/easy:4 maniac/easy:4 shove/strong:1 maniac/strong:1
    strong/easy:4 strong/strong:4"""


#: The HP above which each of the two challenges.
CHALLENGERS = {"challenger": 0, "prudent": 60}


def challenger(state: Tournament, seat: int, least_hp: int, chance: Stream) -> Move:
    if state.battle:
        return Move("auto")
    hand = state.hand
    targets = [other for other in hand.betting.in_hand if other != seat and binds(hand, seat, other)]
    if (
        targets
        and state.players[seat].pokemon.hp > least_hp
        and not (state.invited or has_challenged_this_turn(hand, seat))
    ):
        return Move("challenge", target=min(targets, key=lambda other: state.players[other].pokemon.hp))
    return choose(GAME, state, seat, "caller", chance)


def play(style: str, rivals: list[str], number: int, counts: Counter[str]) -> None:
    own = number % (len(rivals) + 1)
    styles: list[Any] = [*rivals[:own], style, *rivals[own:]]
    secret = hashlib.sha256(f"strategies/{number}".encode()).digest()
    chance = Chance(secret)
    state = GAME.begin(OPTIONS, admit(GAME, OPTIONS, [True] * len(styles), secret), chance).state
    moves = 0
    while (seat := state.turn) is not None:
        stream, battle = chance.computer(moves := moves + 1), state.battle
        if styles[seat] in CHALLENGERS:
            move = challenger(state, seat, CHALLENGERS[styles[seat]], stream)
        else:
            move = choose(GAME, state, seat, styles[seat], stream)
        step = GAME.play(state, seat, move, chance)
        state = step.state
        if battle and battle.seen and battle.seats[0] == own:
            counts["challenges"] += 1
            counts["won"] += any(tally.name == "battles" and tally.seat == own for tally in step.tallies)
    standing = state.players[own].standing
    counts["first"] += bool(standing and standing.place == 1)
    counts["knocked out"] += sum(player.pokemon.hp == 0 for player in state.players)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("matches", nargs="*", default=MATCHES.split())
    parser.add_argument("--games", type=int, default=200)
    arguments = parser.parse_args()
    games = arguments.games
    for match in arguments.matches:
        style, rival, count = match.replace("/", ":").split(":")
        counts: Counter[str] = Counter()
        for number in range(games):
            play(style, [rival] * int(count), number, counts)
        print(
            f"{match}: wins {counts['first'] / games:.1%} of {games:,} games, and "
            f"{counts['won'] / max(1, counts['challenges']):.0%} of its {counts['challenges']:,} challenges. "
            f"{counts['knocked out'] / games:.2f} knock-outs a game.",
            flush=True,
        )


if __name__ == "__main__":
    main()
