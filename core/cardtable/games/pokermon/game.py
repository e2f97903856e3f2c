"""Pokermon as the table sees it."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from pydantic import JsonValue

from cardtable.games.betting import safe_bet
from cardtable.games.pokermon import hands, leaving, moves, offers
from cardtable.games.pokermon.commands import COMMANDS, read_move
from cardtable.games.pokermon.computer import computer_move
from cardtable.games.pokermon.length import usual_length
from cardtable.games.pokermon.options import OPTIONS, check_options
from cardtable.games.pokermon.poker.replay import replay_hand
from cardtable.games.pokermon.tournament import Tournament
from cardtable.games.pokermon.trainers.careers import Trainers
from cardtable.games.pokermon.words import prompts, table
from cardtable.plugin import (
    Chance,
    Entrant,
    Entry,
    Game,
    Level,
    Move,
    Offer,
    Options,
    Phrase,
    Players,
    Prompt,
    Scene,
    Seats,
    Standing,
    Step,
    Stream,
)  # fmt: skip


class Pokermon(Game[Tournament, Tournament]):
    name = "pokermon"
    aliases = ("pokemon", "holdem")
    wording = ("cardtable.games.betting", "cardtable.games.pokermon.battle", "cardtable.games.pokermon")
    commands = COMMANDS
    options = OPTIONS
    pace = "slow"
    quick: ClassVar[Options] = {"pace": "live", "double_every": 2}
    number_command = "raise"
    default_for_replay = True
    careers = Trainers()
    state_type = Tournament

    def seats(self, options: Options) -> Seats:
        return Seats(2, int(options["seats"]), start_when_full=True)

    def check_options(self, options: Options) -> None:
        check_options(options)

    def usual_length(self, options: Options) -> Phrase:
        return usual_length(options)

    def begin(self, options: Options, entrants: Sequence[Entrant], chance: Chance) -> Step[Tournament]:
        return hands.begin(options, entrants, chance)

    def prompt(self, state: Tournament) -> Prompt | None:
        seat = state.turn
        return None if seat is None else Prompt(state.prompt_number, (seat,), optional=state.invited)

    def play(self, state: Tournament, seat: int, move: Move, chance: Chance) -> Step[Tournament]:
        return moves.play(state, seat, move, chance)

    def remove(self, state: Tournament, seat: int, chance: Chance) -> Step[Tournament]:
        return leaving.remove(state, seat, chance)

    def finish(self, state: Tournament, *, early: bool) -> Step[Tournament]:
        return leaving.finish(state, early=early)

    def change_entry(self, state: Tournament, seat: int, entry: Entry) -> Step[Tournament]:
        return moves.change_pokemon(state, seat, entry)

    def standings(self, state: Tournament) -> list[Standing | None]:
        return [player.standing for player in state.players]

    def hands_played(self, state: Tournament) -> int:
        return state.hands_completed

    def view(self, state: Tournament, seat: int | None) -> Tournament:
        return state.with_hand(state.hand.seen_by(seat))

    def offers(self, public: Tournament, seat: int) -> list[Offer]:
        return offers.offers(public, seat)

    def read_move(
        self, public: Tournament, seat: int, command: str, text: str, players: Players
    ) -> tuple[Move, str]:
        return read_move(public, seat, command, text, players)

    def ask(self, public: Tournament) -> Phrase:
        return prompts.ask(public)

    def look(self, public: Tournament, command: str, text: str) -> Phrase:
        return prompts.last_sums(public)

    def describe_table(self, public: Tournament) -> tuple[Phrase, Scene]:
        return table.describe_table(public)

    def describe_hand(self, own: Tournament, seat: int) -> tuple[Phrase, Scene | None]:
        return table.describe_hand(own, seat)

    def safe_move(self, own: Tournament, seat: int) -> Move:
        if own.battle:
            return Move("auto")
        return Move("refuse") if own.invited else safe_bet(own.hand.betting, seat)

    def computer_move(self, own: Tournament, seat: int, level: Level, chance: Stream) -> Move:
        return computer_move(own, seat, level, chance)

    def replay(self, hand: Mapping[str, JsonValue]) -> list[int]:
        return replay_hand(hand)
