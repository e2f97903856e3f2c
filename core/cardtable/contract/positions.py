"""Seeded games, kept move by move so that the checks can go back to any position."""

import hashlib
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from cardtable.plugin import (
    Chance,
    Entrant,
    Event,
    Move,
    Offer,
    Options,
    Prompt,
    Refusal,
    Sampler,
    Step,
    Stream,
)
from cardtable.plugin.registry import AnyGame
from cardtable.simulation.pressing import read_line
from cardtable.simulation.seating import admit
from cardtable.simulation.styles import choose


@dataclass(frozen=True)
class Position:
    """A game after `step`, which came of `seat` making `move`, or else of some other act."""

    game: AnyGame
    options: Options
    entrants: Sequence[Entrant]
    seed: bytes
    step: Step[Any]
    drawn: tuple[int, int]
    seat: int | None = None
    move: Move | None = None

    @classmethod
    def opening(cls, game: AnyGame, options: Options, entrants: Sequence[Entrant], seed: bytes) -> "Position":
        chance = Chance(seed)
        step = game.begin(options, entrants, chance)
        return cls(game, options, entrants, seed, step, (chance.deals.drawn, chance.battles.drawn))

    @property
    def state(self) -> Any:
        return self.step.state

    @property
    def seats(self) -> range:
        return range(len(self.entrants))

    @property
    def prompt(self) -> Prompt | None:
        return self.game.prompt(self.state)

    @property
    def asked(self) -> tuple[int, ...]:
        prompt = self.prompt
        return prompt.seats if prompt else ()

    @property
    def cash(self) -> bool:
        return self.game.is_cash(self.options)

    @property
    def unplaced(self) -> list[int]:
        return [seat for seat, standing in enumerate(self.game.standings(self.state)) if standing is None]

    def view(self, seat: int | None = None) -> Any:
        return self.game.view(self.state, seat)

    def offers(self, seat: int) -> Sequence[Offer]:
        return self.game.offers(self.view(), seat)

    def read(self, seat: int, line: str) -> Move:
        return read_line(self.game, self.view(), seat, line, len(self.entrants))

    def play(self, seat: int, move: Move) -> "Position":
        chance = Chance(self.seed, *self.drawn)
        return self._after(self.game.play(self.state, seat, move, chance), chance, seat, move)

    def remove(self, seat: int) -> "Position":
        chance = Chance(self.seed, *self.drawn)
        return self._after(self.game.remove(self.state, seat, chance), chance, seat, None)

    def enter(self, seat: int, entrant: Entrant) -> "Position":
        chance = Chance(self.seed, *self.drawn)
        after = self._after(self.game.enter(self.state, seat, entrant, chance), chance, seat, None)
        return replace(after, entrants=[*self.entrants[:seat], entrant, *self.entrants[seat + 1 :]])

    def set_away(self, seat: int, away: bool) -> "Position":
        chance = Chance(self.seed, *self.drawn)
        return self._after(self.game.set_away(self.state, seat, away, chance), chance, seat, None)

    def finish(self, *, early: bool) -> "Position":
        return replace(self, step=self.game.finish(self.state, early=early), seat=None, move=None)

    def holding(self, state: Any) -> "Position":
        return replace(self, step=Step(state))

    def _after(self, step: Step[Any], chance: Chance, seat: int, move: Move | None) -> "Position":
        drawn = (chance.deals.drawn, chance.battles.drawn)
        return replace(self, step=step, drawn=drawn, seat=seat, move=move)

    def __str__(self) -> str:
        return f"with options {dict(self.options)}, in the state {self.game.save(self.state)}"


def open_game(game: AnyGame, options: Options, number: int) -> Position:
    """The first games have the fewest and the most seats, and every third one has a computer player."""
    seed = hashlib.sha256(f"contract/{sorted(options.items())}/{number}".encode()).digest()
    seats = game.seats(options)
    count = (seats.least, seats.most, random.Random(seed).randint(seats.least, seats.most))[min(number, 2)]
    computers = [number % 3 == 2 and seat == 0 for seat in range(count)]
    return Position.opening(game, options, admit(game, options, computers, seed), seed)


def play_on(position: Position, anytime: Sequence[str], most: int) -> Iterator[Position]:
    """Up to `most` further positions. Calls are mixed in with random moves, to reach a hand's late phases."""
    sampler = random.Random(position.seed + repr(position.drawn).encode())
    chance = Stream(position.seed, "contract")
    for _ in range(most):
        if not position.asked:
            return
        position = _interject(position, anytime, sampler) or _answer(position, sampler, chance)
        yield position


def come_and_go(position: Position, anytime: Sequence[str], most: int) -> Iterator[Position]:
    """Up to `most` further positions, while players arrive, step away, come back and leave."""
    sampler = random.Random(position.seed)
    for _ in range(most):
        if position.prompt is None:
            return
        if not position.asked or sampler.random() < 0.3:
            position = _interject(position, anytime, sampler) or _change_company(position, sampler)
        else:
            position = next(play_on(position, anytime, 1))
        yield position


def _change_company(position: Position, sampler: Sampler) -> Position:
    luck, unplaced = sampler.random(), position.unplaced
    if unplaced and luck < 0.15:
        return position.remove(sampler.choice(unplaced))
    if unplaced and luck < 0.6:
        return position.set_away(sampler.choice(unplaced), luck < 0.3)
    gone = [seat for seat in position.seats if seat not in unplaced] if position.cash else []
    seat = sampler.choice([*gone, len(position.seats)])
    (entrant,) = admit(position.game, position.options, [sampler.random() < 0.2], sampler.randbytes(32))
    try:
        after = position.enter(seat, entrant)
    except Refusal as refusal:
        return replace(position, step=Step(position.state, [Event(None, refusal.phrase)]), move=None)
    assert position.game.entry_open(position.state), f"Seat {seat} entered after entry closed, {position}"
    assert len(position.game.standings(after.state)) == len(after.seats), f"Seats are miscounted, {after}"
    return after


def _interject(position: Position, anytime: Sequence[str], sampler: Sampler) -> Position | None:
    if anytime and sampler.random() < 0.25:
        seat = sampler.choice(position.seats)
        with suppress(Refusal):
            return position.play(seat, position.read(seat, sampler.choice(anytime)))
    return None


def _answer(position: Position, sampler: Sampler, chance: Stream) -> Position:
    game, seat, luck = position.game, sampler.choice(position.asked), sampler.random()
    assert position.offers(seat), f"Seat {seat} is prompted but is offered nothing, {position}"
    try:
        if luck < 0.15:
            return position.play(seat, game.safe_move(position.view(seat), seat))
        return position.play(
            seat, choose(game, position.state, seat, "random" if luck < 0.5 else "caller", chance)
        )
    except Refusal as refusal:
        raise AssertionError(
            f"An offered, safe or computer move of seat {seat} was refused with {refusal.phrase}, {position}"
        ) from refusal


def from_every_phase(positions: Iterable[Position], each: int) -> list[Position]:
    """Up to `each` open positions of every phase. A phase is told by the commands that it offers."""
    phases: dict[object, list[Position]] = defaultdict(list)
    for position in positions:
        if prompt := position.prompt:
            offers = position.offers(prompt.seats[0]) if prompt.seats else ()
            words = frozenset(offer.command.partition(" ")[0] for offer in offers)
            phases[words, prompt.optional, prompt.clock].append(position)
    sampler = random.Random(0)
    return [one for phase in phases.values() for one in sampler.sample(phase, min(each, len(phase)))]
