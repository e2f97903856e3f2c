"""Hold'em as the table sees it. Another game of the family is a subclass with its own `variant`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar

from pydantic import JsonValue

from cardtable.games.betting import advance_offers, safe_bet
from cardtable.games.holdem import buying, computer, dealing, leaving, moves, phh, script
from cardtable.games.holdem.options import (
    CASH_DEFAULTS,
    OPTIONS,
    Structure,
    check_options,
    is_cash,
    usual_length,
)
from cardtable.games.holdem.state import Progress, State
from cardtable.games.holdem.variant import TEXAS, Variant
from cardtable.games.holdem.words import ledger, table
from cardtable.games.poker.chart import hand_chart
from cardtable.plugin import (
    Chance,
    Entrant,
    Entry,
    Export,
    Game,
    Hint,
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

_REBUY_SECONDS, _SLOW_REBUY_SECONDS = 30, 24 * 60 * 60


class Holdem(Game[State, State]):
    name = "holdem"
    aliases: ClassVar[tuple[str, ...]] = ("texas holdem", "no limit holdem", "nlhe")
    wording: ClassVar[tuple[str, ...]] = (
        "cardtable.games.betting",
        "cardtable.games.poker",
        "cardtable.games.holdem",
    )
    variant: ClassVar[Variant] = TEXAS
    commands = moves.COMMANDS
    options = OPTIONS
    quick: ClassVar[Options] = {"level": 4}
    shorthands: ClassVar[Mapping[str, Options]] = {
        "cash": {"mode": "cash"},
        "tournament": {"mode": "tournament"},
    }
    topics = ("hands",)
    exports = True
    number_command = "raise"
    state_type = State

    def defaults(self, chosen: Options) -> Options:
        return CASH_DEFAULTS if is_cash(chosen) else {}

    def seats(self, options: Options) -> Seats:
        return Seats(2, int(options["seats"]))

    def check_options(self, options: Options) -> None:
        check_options(options)

    def usual_length(self, options: Options) -> Phrase:
        return usual_length(options)

    def voices(self, options: Options) -> tuple[str, ...]:
        return ("cash_game",) if is_cash(options) else ()

    def read_entry(self, options: Options, text: str, *, late: bool = False) -> Entry:
        return buying.read_entry(Structure.of(options), text, late=late)

    def begin(self, options: Options, entrants: Sequence[Entrant], chance: Chance) -> Step[State]:
        return dealing.begin(self.variant, options, entrants, chance.deals).step()

    def prompt(self, state: State) -> Prompt | None:
        if state.phase == "rebuys":
            seconds = _SLOW_REBUY_SECONDS if state.structure.slow else _REBUY_SECONDS
            return Prompt(state.prompt_number, state.asked, optional=True, clock=seconds)
        return None if state.phase == "over" else Prompt(state.prompt_number, state.asked)

    def play(self, state: State, seat: int, move: Move, chance: Chance) -> Step[State]:
        return self._after(state, chance, lambda progress: moves.make(progress, seat, move))

    def remove(self, state: State, seat: int, chance: Chance) -> Step[State]:
        return self._after(state, chance, lambda progress: leaving.leave(progress, seat))

    def finish(self, state: State, *, early: bool) -> Step[State]:
        progress = Progress(self.variant, state.copy())
        leaving.finish(progress, early=early)
        return progress.step()

    def standings(self, state: State) -> list[Standing | None]:
        return [state.standing(seat) for seat in range(len(state.players))]

    def hands_played(self, state: State) -> int:
        return state.hands_played

    def entry_open(self, state: State) -> bool:
        return state.entry_open

    def enter(self, state: State, seat: int, entrant: Entrant, chance: Chance) -> Step[State]:
        return self._after(state, chance, lambda progress: buying.enter(progress, seat, entrant))

    def set_away(self, state: State, seat: int, away: bool, chance: Chance) -> Step[State]:
        return self._after(state, chance, lambda progress: progress.state.change(seat, away=away))

    def is_cash(self, options: Options) -> bool:
        return is_cash(options)

    def nets(self, state: State) -> list[int]:
        return [state.net(seat) for seat in range(len(state.players))]

    def view(self, state: State, seat: int | None) -> State:
        return state.seen_by(seat)

    def offers(self, public: State, seat: int) -> list[Offer]:
        return moves.offers(public, seat)

    def advance_offers(self, own: State, seat: int) -> list[Offer]:
        return advance_offers(own.betting, seat)

    def read_move(
        self, public: State, seat: int, command: str, text: str, players: Players
    ) -> tuple[Move, str]:
        return moves.read_move(public, seat, command, text)

    def ask(self, public: State) -> Phrase:
        return table.ask(public)

    def ask_briefly(self, public: State) -> Phrase:
        return table.ask(public, with_board=False)

    def describe_table(self, public: State) -> tuple[Phrase, Scene]:
        return table.describe_table(self.variant, public)

    def describe_hand(self, own: State, seat: int) -> tuple[Phrase, Scene | None]:
        return table.describe_hand(self.variant, own, seat)

    def look(self, public: State, command: str, text: str) -> Phrase:
        return ledger.ledger(public)

    def explain(self, topic: str) -> tuple[Phrase, Scene]:
        return hand_chart()

    def export(self, states: Iterable[State], seat: int, names: Sequence[str]) -> Export | None:
        hands = {hand.number: hand for state in states for hand in state.finished if seat in hand.players}
        return phh.export(self.variant, [hand.seen_by(seat) for hand in hands.values()], names)

    def safe_move(self, own: State, seat: int) -> Move:
        return Move("pass") if own.phase == "rebuys" else safe_bet(own.betting, seat)

    def computer_move(self, own: State, seat: int, level: Level, chance: Stream) -> Move:
        return computer.computer_move(self.variant, own, seat, level, chance.sampler())

    def hint(self, own: State, seat: int, chance: Stream) -> Hint:
        return computer.hint(self.variant, own, seat, chance.sampler())

    def replay(self, hand: Mapping[str, JsonValue]) -> list[int]:
        return script.replay(self.variant, hand)

    def _after(self, state: State, chance: Chance, act: Callable[[Progress], None]) -> Step[State]:
        progress = Progress(self.variant, state.copy())
        act(progress)
        dealing.carry_on(progress, chance.deals)
        if progress.state.question != state.question:
            progress.state.prompt_number += 1
        return progress.step()
