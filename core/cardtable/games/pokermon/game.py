"""Pokermon as the table sees it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar

from pydantic import JsonValue

from cardtable.games.betting import advance_offers, safe_bet
from cardtable.games.poker.blinds import check_blinds
from cardtable.games.poker.chart import hand_chart
from cardtable.games.pokermon import arriving, hands, leaving, moves, offers
from cardtable.games.pokermon.battle.editions import FIRST, LATEST
from cardtable.games.pokermon.commands import COMMANDS, read_move
from cardtable.games.pokermon.computer import computer_move, hint
from cardtable.games.pokermon.faults import unless_broken
from cardtable.games.pokermon.length import usual_length
from cardtable.games.pokermon.options import OPTIONS
from cardtable.games.pokermon.poker.replay import replay_hand
from cardtable.games.pokermon.tournament import Tournament
from cardtable.games.pokermon.trainers.careers import Trainers
from cardtable.games.pokermon.words import prompts, table
from cardtable.games.pokermon.words.picker import orders_picker
from cardtable.plugin import (
    Chance,
    Entrant,
    Entry,
    Game,
    Hint,
    Level,
    Move,
    Offer,
    Options,
    Phrase,
    Picker,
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
    aliases = ("pokemon", "poker")
    version = LATEST
    wording = (
        "cardtable.games.betting",
        "cardtable.games.poker",
        "cardtable.games.pokermon.battle",
        "cardtable.games.pokermon",
    )
    commands = COMMANDS
    options = OPTIONS
    pace = "slow"
    quick: ClassVar[Options] = {"pace": "live", "double_every": 2, "late": 5}
    number_command = "raise"
    default_for_replay = True
    careers = Trainers()
    topics = ("hands",)
    state_type = Tournament

    def for_version(self, version: int) -> "Pokermon":
        return _FIRST_EDITION if version == FIRST else self

    def seats(self, options: Options) -> Seats:
        return Seats(2, int(options["seats"]), start_when_full=True)

    def check_options(self, options: Options) -> None:
        check_blinds(options)

    def usual_length(self, options: Options) -> Phrase:
        return usual_length(options)

    def begin(self, options: Options, entrants: Sequence[Entrant], chance: Chance) -> Step[Tournament]:
        return hands.begin(options, entrants, chance, self.version)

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

    def entry_open(self, state: Tournament) -> bool:
        return arriving.entry_open(state)

    def enter(self, state: Tournament, seat: int, entrant: Entrant, chance: Chance) -> Step[Tournament]:
        return arriving.enter(state, seat, entrant)

    def standings(self, state: Tournament) -> list[Standing | None]:
        return [player.standing for player in state.players]

    def hands_played(self, state: Tournament) -> int:
        return state.hands_completed

    def view(self, state: Tournament, seat: int | None) -> Tournament:
        return state.with_hand(state.hand.seen_by(seat))

    def offers(self, public: Tournament, seat: int) -> list[Offer]:
        return offers.offers(public, seat)

    def advance_offers(self, own: Tournament, seat: int) -> list[Offer]:
        challenge = own.hand.open_challenge
        fighting = challenge and seat in (challenge.challenger, challenge.target)
        return [] if fighting else advance_offers(own.hand.betting, seat)

    def picker(self, public: Tournament, seat: int) -> Picker | None:
        battle = public.battle
        return unless_broken(partial(orders_picker, battle), None) if battle and seat == battle.turn else None

    def read_move(
        self, public: Tournament, seat: int, command: str, text: str, players: Players
    ) -> tuple[Move, str]:
        return read_move(public, seat, command, text, players)

    def ask(self, public: Tournament) -> Phrase:
        return prompts.ask(public)

    def ask_briefly(self, public: Tournament) -> Phrase:
        return prompts.ask(public, with_table=False)

    def look(self, public: Tournament, command: str, text: str) -> Phrase:
        return prompts.last_sums(public)

    def describe_table(self, public: Tournament) -> tuple[Phrase, Scene]:
        return table.describe_table(public)

    def describe_hand(self, own: Tournament, seat: int) -> tuple[Phrase, Scene | None]:
        return table.describe_hand(own, seat)

    def explain(self, topic: str) -> tuple[Phrase, Scene]:
        return hand_chart()

    def safe_move(self, own: Tournament, seat: int) -> Move:
        if own.battle:
            return Move("auto")
        return Move("refuse") if own.invited else safe_bet(own.hand.betting, seat)

    def computer_move(self, own: Tournament, seat: int, level: Level, chance: Stream) -> Move:
        return computer_move(own, seat, level, chance)

    def hint(self, own: Tournament, seat: int, chance: Stream) -> Hint:
        return hint(own, seat, chance)

    def replay(self, hand: Mapping[str, JsonValue]) -> list[int]:
        return replay_hand(hand)


class _FirstEdition(Pokermon):
    """For the tournaments and proofs that began under the first edition of the rules."""

    version = FIRST


_FIRST_EDITION = _FirstEdition()
