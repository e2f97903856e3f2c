"""High Card: one secret card each, and the highest card that dares takes the pot."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace

from cardtable.plugin import (
    FACE_DOWN,
    Card,
    Chance,
    Command,
    Entrant,
    Event,
    Game,
    Level,
    Money,
    Move,
    Offer,
    Options,
    Phrase,
    Players,
    Prompt,
    Refusal,
    Seat,
    Seats,
    Standing,
    Step,
    Stream,
    Whole,
    phrase,
    public,
)  # fmt: skip

DECK = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
PRICES = {"dare": 3, "duck": 1}


@dataclass
class Table:
    """The state. A view is the same, without the cards that its viewer may not see."""

    hands: int
    stacks: list[int]
    standings: list[Standing | None]
    cards: dict[int, str] = field(default_factory=dict)
    waiting: list[int] = field(default_factory=list)
    moves: dict[int, str] = field(default_factory=dict)
    played: int = 0

    def players(self) -> list[int]:
        return [seat for seat, standing in enumerate(self.standings) if standing is None]


class HighCard(Game[Table, Table]):
    name = "highcard"
    wording = ("cardtable_highcard",)
    commands = (Command("dare"), Command("duck"))
    options = (Whole("hands", 5, least=1, most=50),)
    state_type = Table

    def seats(self, options: Options) -> Seats:
        return Seats(2, 6)

    def begin(self, options: Options, entrants: Sequence[Entrant], chance: Chance) -> Step[Table]:
        hands, seats = int(options["hands"]), len(entrants)
        table = Table(hands, [hands * PRICES["dare"]] * seats, [None] * seats)
        return Step(table, self._deal(table, chance))

    def prompt(self, state: Table) -> Prompt | None:
        # A seat is asked once in a hand, so the two together number the question.
        asked = tuple(state.waiting[:1])
        return Prompt(state.played * len(state.stacks) + asked[0], asked) if asked else None

    def play(self, state: Table, seat: int, move: Move, chance: Chance) -> Step[Table]:
        if state.waiting[:1] != [seat] or move.name not in PRICES:
            raise Refusal("highcard.not_now")
        table = deepcopy(state)
        table.moves[table.waiting.pop(0)] = move.name
        return self._go_on(table, [public(f"highcard.{move.name}.made", who=Seat(seat))], chance)

    def remove(self, state: Table, seat: int, chance: Chance) -> Step[Table]:
        table = deepcopy(state)
        table.standings[seat], table.stacks[seat] = Standing(len(table.players()), "left"), 0
        table.waiting = [other for other in table.waiting if other != seat]
        table.moves.pop(seat, None)
        return self._go_on(table, [], chance) if table.players()[1:] else self.finish(table, early=False)

    def finish(self, state: Table, *, early: bool) -> Step[Table]:
        """Money moves only at the end of a hand, so there are no stakes to return."""
        standings = list(state.standings)
        for seat in state.players():
            place = 1 + sum(stack > state.stacks[seat] for stack in state.stacks)
            standings[seat] = Standing(place, "won" if place == 1 and not early else "ranked")
        return Step(replace(state, standings=standings, waiting=[], moves={}))

    def standings(self, state: Table) -> list[Standing | None]:
        return state.standings

    def hands_played(self, state: Table) -> int:
        return state.played

    def view(self, state: Table, seat: int | None) -> Table:
        return replace(state, cards={owner: card for owner, card in state.cards.items() if owner == seat})

    def offers(self, public: Table, seat: int) -> list[Offer]:
        legal = PRICES if public.waiting[:1] == [seat] else {}
        return [Offer(m, phrase(f"highcard.{m}.button"), phrase(f"highcard.{m}.hint")) for m in legal]

    def read_move(self, public: Table, seat: int, command: str, text: str, _: Players) -> tuple[Move, str]:
        return Move(command), text

    def ask(self, public: Table) -> Phrase:
        return phrase("highcard.ask", who=Seat(public.waiting[0]), table=self.describe_table(public)[0])

    def describe_table(self, public: Table) -> tuple[Phrase, None]:
        seats = []
        for seat in public.players() or range(len(public.stacks)):
            key = "dared" if public.moves.get(seat) == "dare" else "waits"
            seats.append(phrase(f"highcard.seat.{key}", who=Seat(seat), stack=Money(public.stacks[seat])))
        return phrase("highcard.table", hand=min(public.played + 1, public.hands), seats=seats), None

    def describe_hand(self, own: Table, seat: int) -> tuple[Phrase, None]:
        card = Card(own.cards[seat]) if seat in own.cards else FACE_DOWN
        return phrase("highcard.card", hand=min(own.played + 1, own.hands), card=card), None

    def safe_move(self, own: Table, seat: int) -> Move:
        return Move("duck")

    def computer_move(self, own: Table, seat: int, level: Level, chance: Stream) -> Move:
        rivals = len(own.waiting) - 1 + 2 * list(own.moves.values()).count("dare")
        needed = min(2 * rivals, 10) if level == "strong" else chance.below(len(DECK))
        return Move("dare" if DECK.index(own.cards[seat]) >= needed else "duck")

    def _deal(self, table: Table, chance: Chance) -> list[Event]:
        players = table.players()
        first = table.played % len(players)
        table.waiting, table.moves = players[first:] + players[:first], {}
        table.cards = dict(zip(players, chance.deals.deal(DECK, len(players)), strict=True))
        return [Event(seat, self.describe_hand(table, seat)[0]) for seat in players]

    def _go_on(self, table: Table, events: list[Event], chance: Chance) -> Step[Table]:
        if table.waiting:
            return Step(table, events)
        result = _pay_pot(table)
        events.append(Event(None, result))
        table.played += 1
        if table.played == table.hands:
            return Step(self.finish(table, early=False).state, events, recaps=[result])
        return Step(table, events + self._deal(table, chance), recaps=[result])


def _pay_pot(table: Table) -> Phrase:
    darers = [seat for seat, move in table.moves.items() if move == "dare"]
    if not darers:
        return phrase("highcard.result", count=0)
    winner = max(darers, key=lambda seat: DECK.index(table.cards[seat]))
    for seat, move in table.moves.items():
        table.stacks[seat] -= PRICES[move]
        table.stacks[winner] += PRICES[move]
    pot = Money(sum(PRICES[move] for move in table.moves.values()))
    shown = darers if len(darers) > 1 else []
    cards = [phrase("highcard.shown", who=Seat(seat), card=Card(table.cards[seat])) for seat in shown]
    return phrase("highcard.result", count=len(darers), who=Seat(winner), pot=pot, cards=cards)
