"""One step of a tournament, while it is being worked out."""

from typing import Any

from cardtable.games.betting.copying import copy_with
from cardtable.games.pokermon.tournament import Tournament
from cardtable.games.pokermon.trainers.prizes import Prize
from cardtable.plugin import Award, Event, Fact, Phrase, Seat, Step, Tally

_HABITS = {
    "bet.check": "checks",
    "bet.free_check": "checks",
    "bet.call": "calls",
    "bet.call_all_in": "calls",
    "bet.bet": "raises",
    "bet.raise": "raises",
    "bet.all_in": "raises",
    "bet.fold": "folds",
}


class Progress:
    """`state` is a copy, which the rules are free to change."""

    def __init__(self, before: Tournament) -> None:
        self._before = before
        self.state = before.with_hand(before.hand.copy())
        self.events: list[Event] = []
        self.tallies: list[Tally] = []
        self.awards: list[Award] = []
        #: Where the last deal began, if no prize came after it.
        self.awards_after: int | None = None
        self.recaps: list[Phrase] = []
        #: How the hand is ending, for its recap.
        self.results: list[Phrase] = []

    def say(self, key: str, /, **facts: Fact) -> None:
        self.events.append(Event(None, Phrase(key, facts)))

    def say_results(self, results: list[Phrase]) -> None:
        self.events += [Event(None, result) for result in results]
        self.results += results

    def say_bets(self, events: list[Event]) -> None:
        """Tells the moves, some perhaps set in advance, and adds them to their players' habits."""
        self.events += events
        for event in events:
            if (habit := _HABITS.get(event.phrase.key)) and isinstance(
                who := event.phrase.facts["who"], Seat
            ):
                habits = self.state.players[who.number].habits
                habits = habits._replace(**{habit: getattr(habits, habit) + 1})
                self.change(who.number, habits=habits, settled_in=True)

    def award(self, seat: int | None, prize: Prize) -> None:
        self.awards.append(Award(seat, prize.model_dump()))
        self.awards_after = None

    def change(self, seat: int, /, **changes: Any) -> None:
        self.state.players[seat] = copy_with(self.state.players[seat], **changes)

    def step(self) -> Step[Tournament]:
        if _question(self.state) != _question(self._before):
            self.state.prompt_number += 1
        return Step(self.state, self.events, self.tallies, self.awards, self.recaps, self.awards_after)


def _question(state: Tournament) -> tuple[object, ...]:
    """Differs whenever something new is asked, also of the same player."""
    hand = state.hand
    return state.turn, state.hand_number, hand.cycle, hand.betting.price, hand.challenges, state.battle
