"""The rule book, fitted to the interface that a table hosts."""

from collections.abc import Callable, Mapping, Sequence

from pydantic import JsonValue

from cardtable.games.betting import advance_offers
from cardtable.games.blackjack import (
    arriving,
    banter,
    computer,
    house,
    leaving,
    maria,
    moves,
    round,
    script,
    telling,
)
from cardtable.games.blackjack.cards import LoadedDice
from cardtable.games.blackjack.length import usual_length
from cardtable.games.blackjack.order import roll_for_order
from cardtable.games.blackjack.state import Dealing, State
from cardtable.plugin import (
    Chance,
    Entrant,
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
)


class Blackjack(Game[State, State]):
    name = "blackjack"
    aliases = ("maria's blackjack", "21")
    wording = ("cardtable.games.betting", "cardtable.games.blackjack", "cardtable.games.blackjack.maria")
    commands = moves.COMMANDS
    options = house.OPTIONS
    quick = house.QUICK
    solo = house.SOLO
    number_command = "raise"
    state_type = State

    def seats(self, options: Options) -> Seats:
        return house.SEATS

    def check_options(self, options: Options) -> None:
        house.check_options(options)

    def usual_length(self, options: Options) -> Phrase:
        return usual_length(options)

    def voices(self, options: Options) -> tuple[str, ...]:
        return maria.voices(options)

    def begin(self, options: Options, entrants: Sequence[Entrant], chance: Chance) -> Step[State]:
        state = State.seated(house.House.of(options), [int(options["stack"])] * len(entrants))
        state.computers = tuple(seat for seat, entrant in enumerate(entrants) if entrant.computer)
        dealing = Dealing(state, chance.deals)
        maria.remark(dealing, "welcome")
        state.order = tuple(roll_for_order(dealing, state.order))
        dealing.tell("blackjack.order.result", who=telling.names(state.order))
        round.deal(dealing)
        round.move_on(dealing)
        return dealing.step()

    def prompt(self, state: State) -> Prompt | None:
        if state.phase == "over":
            return None
        if state.in_round:
            return Prompt(state.prompt_number, state.asked)
        if state.phase == "banter" and state.house.banter == "open":
            return Prompt(state.prompt_number, state.asked, optional=True, clock=banter.OPEN_SECONDS)
        return Prompt(state.prompt_number, state.asked, optional=True, clock="short")

    def play(self, state: State, seat: int, move: Move, chance: Chance) -> Step[State]:
        return _after(state, chance, lambda dealing: moves.make(dealing, seat, move))

    def remove(self, state: State, seat: int, chance: Chance) -> Step[State]:
        return _after(state, chance, lambda dealing: leaving.leave(dealing, seat))

    def finish(self, state: State, *, early: bool) -> Step[State]:
        dealing = Dealing(state.copy(state.betting.copy()), LoadedDice())
        leaving.rank_by_stack(dealing, early=early)
        return dealing.step()

    def standings(self, state: State) -> list[Standing | None]:
        return [Standing(*place) if place else None for place in state.places]

    def hands_played(self, state: State) -> int:
        return state.rounds_played

    def entry_open(self, state: State) -> bool:
        return state.entry_open

    def enter(self, state: State, seat: int, entrant: Entrant, chance: Chance) -> Step[State]:
        return _after(state, chance, lambda dealing: arriving.enter(dealing, seat, computer=entrant.computer))

    def set_away(self, state: State, seat: int, away: bool, chance: Chance) -> Step[State]:
        return _after(state, chance, lambda dealing: arriving.set_away(dealing.state, seat, away=away))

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
        return telling.ask(public)

    def ask_briefly(self, public: State) -> Phrase:
        return telling.ask(public, with_stacks=False)

    def describe_table(self, public: State) -> tuple[Phrase, Scene]:
        return telling.status(public), telling.table_scene(public)

    def describe_hand(self, own: State, seat: int) -> tuple[Phrase, Scene | None]:
        return telling.describe_hand(own, seat)

    def safe_move(self, own: State, seat: int) -> Move:
        return moves.safe_move(own, seat)

    def computer_move(self, own: State, seat: int, level: Level, chance: Stream) -> Move:
        return computer.choose(own, seat, level, chance)

    def hint(self, own: State, seat: int, chance: Stream) -> Hint | None:
        return computer.hint(own, seat, chance)

    def replay(self, hand: Mapping[str, JsonValue]) -> list[int]:
        return script.replay(hand)


def _after(state: State, chance: Chance, act: Callable[[Dealing], None]) -> Step[State]:
    dealing = Dealing(state.copy(state.betting.copy()), chance.deals)
    act(dealing)
    round.move_on(dealing)
    if dealing.state.question != state.question:
        dealing.state.prompt_number += 1
    return dealing.step()
