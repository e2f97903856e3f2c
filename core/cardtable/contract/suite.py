"""The contract, as a class of tests for pytest to collect from a subclass."""

import copy
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Any, ClassVar

from cardtable.contract import legality, secrecy
from cardtable.contract.positions import Position, come_and_go, from_every_phase, open_game, play_on
from cardtable.contract.wording import Proofreader
from cardtable.plugin import Level, Options, Refusal, Sampler, Step, Stream
from cardtable.plugin.registry import AnyGame
from cardtable.simulation.seating import with_defaults

_LEVELS: tuple[Level, ...] = ("easy", "strong")
#: A cash game never ends by itself.
_MOVES_OF_A_CASH_GAME = 150
_CHANGES_OF_COMPANY = 80


class GameContract:
    """Subclass this as `TestMyGame`, set `game`, and write `money` and `redraw`."""

    game: ClassVar[AnyGame]
    #: Each is laid over the defaults, and gets `games` seeded games of at most `longest` moves.
    option_sets: ClassVar[Sequence[Options]] = ({},)
    games: ClassVar[int] = 4
    longest: ClassVar[int] = 5000
    #: How many positions of each phase get the costly checks.
    samples: ClassVar[int] = 6
    #: Lines such as "say hello" that may be accepted without an offer. They are typed at random moments.
    anytime: ClassVar[Sequence[str]] = ()

    def money(self, state: Any) -> int:
        """All the money in play: stacks, stakes and pots."""
        raise NotImplementedError

    def money_created(self, before: Any, step: Step[Any]) -> int:
        """What the rules added in this step, or if negative what they took out of play."""
        return 0

    def redraw(self, state: Any, viewer: int | None, sampler: Sampler) -> Any:
        """A copy of `state` with other cards wherever `viewer` cannot see. None is the whole table."""
        raise NotImplementedError

    def reveals(self, before: Any, step: Step[Any]) -> bool:
        """Whether this step may rightly turn up hidden cards. By default, one that ends a hand."""
        return bool(step.recaps)

    def test_random_play_ends(self) -> None:
        for played in self._played():
            last = played[-1].finish(early=True) if played[-1].cash else played[-1]
            assert not last.asked, f"A game is not over after {self.longest} moves, {last}"
            _check_over(last)
            hands = [self.game.hands_played(position.state) for position in played]
            assert hands == sorted(hands) and hands[-1] > 0, f"Hands are miscounted: {hands}"

    def test_money_is_conserved(self) -> None:
        for before, after in self._steps():
            self._check_money(before, after)

    def test_every_offered_move_is_accepted(self) -> None:
        for position in self._sample():
            for seat in position.seats:
                legality.offered_moves(position, seat)
                legality.check_advance_offers(position, seat)
        for _, after in self._steps():
            legality.check_buttons(after)

    def test_no_other_move_is_accepted(self) -> None:
        known = {after.move.name: after.move for _, after in self._steps() if after.move}
        for position in self._sample():
            for seat in position.seats:
                legality.check_nothing_else(position, seat, known.values(), self.anytime)

    def test_safe_and_computer_moves_are_accepted(self) -> None:
        for position in self._sample():
            for seat in position.asked:
                own = position.view(seat)
                moves = [self.game.safe_move(own, seat)]
                for level in _LEVELS:
                    first, again = (
                        self.game.computer_move(own, seat, level, Stream(position.seed, "computer"))
                        for _ in range(2)
                    )
                    assert first == again, f"The {level} computer has chance of its own, {position}"
                    moves.append(first)
                if hint := self.game.hint(own, seat, Stream(position.seed, "hint")):
                    moves.append(hint.move)
                for move in moves:
                    try:
                        position.play(seat, move)
                    except Refusal as refusal:
                        raise AssertionError(f"{move} got {refusal.phrase}, {position}") from refusal

    def test_saving_and_loading_changes_nothing(self) -> None:
        for before, after in self._steps():
            loaded = self.game.load(self.game.save(before.state), self.game.version)
            assert loaded == before.state, f"Loading gave {loaded}, not {before.state}"
            assert _repeat(before.holding(loaded), after).step == after.step, (
                f"{after.move} went another way after loading, {before}"
            )

    def test_a_replay_matches(self) -> None:
        for first, *rest in self._played():
            replayed = Position.opening(type(self.game)(), first.options, first.entrants, first.seed)
            assert replayed.step == first.step, f"The same seed began another game, {first}"
            for position in rest:
                replayed = _repeat(replayed, position)
                assert replayed.step == position.step, f"A replay differs at {position.move}, {position}"

    def test_hidden_cards_change_nothing_that_is_shown(self) -> None:
        sampler, redrawn = random.Random(0), False
        for before, after in self._steps():
            viewer = sampler.choice([None, sampler.choice(before.seats)])
            twin = before.holding(self.redraw(copy.deepcopy(before.state), viewer, sampler))
            redrawn = redrawn or twin.state != before.state
            secrecy.check_alike(secrecy.shown_at(before, viewer), secrecy.shown_at(twin, viewer), viewer)
            try:
                next_twin = _repeat(twin, after)
            except Refusal as refusal:
                raise AssertionError(f"Hidden cards got {after.move} refused, {twin}") from refusal
            if not (self.reveals(before.state, after.step) and self.reveals(twin.state, next_twin.step)):
                secrecy.check_alike(
                    secrecy.told_by(after, viewer), secrecy.told_by(next_twin, viewer), viewer
                )
        assert redrawn, "`redraw` never changed a card"

    def test_no_scene_button_or_deal_shows_a_hidden_card(self) -> None:
        sampler = random.Random(0)
        openings = [(None, played[0]) for played in self._played()]
        for before, after in (*openings, *self._steps()):
            if any(event.scene or event.offers or event.new_hand for event in after.step.events):
                for viewer in (None, sampler.choice(after.seats)):
                    secrecy.check_cards_told(before, after, viewer)

    def test_an_export_shows_no_hidden_card(self) -> None:
        sampler = random.Random(0)
        for played in self._played() if self.game.exports else ():
            seat, names = sampler.choice(played[0].seats), [f"P{seat}" for seat in played[0].seats]
            states = [position.state for position in played]
            twins = [self.redraw(copy.deepcopy(state), seat, sampler) for state in states]
            export = self.game.export(states, seat, names)
            assert export and export.hands, f"Seat {seat} has nothing to export, {played[-1]}"
            assert export == self.game.export(twins, seat, names), f"Hidden cards changed {export.text}"

    def test_players_can_come_and_go(self) -> None:
        sampler = random.Random(0)
        for before, *_ in self._played():
            reader = Proofreader(self.game, before.options)
            for after in come_and_go(before, self.anytime, _CHANGES_OF_COMPANY):
                self._check_money(before, after)
                assert self.game.load(self.game.save(after.state), self.game.version) == after.state
                reader.read_position(after)
                if after.move is None:
                    reader.read_descriptions(after)
                    viewer = sampler.choice([None, sampler.choice(after.seats)])
                    twin = after.holding(self.redraw(copy.deepcopy(after.state), viewer, sampler))
                    secrecy.check_alike(
                        secrecy.shown_at(after, viewer), secrecy.shown_at(twin, viewer), viewer
                    )
                    secrecy.check_cards_told(before, after, viewer)
                before = after
            if before.prompt:
                self._check_money(before, ended := before.finish(early=True))
                _check_over(ended)

    def test_no_method_changes_its_arguments(self) -> None:
        for played in self._played():
            first = played[0]
            options, entrants = copy.deepcopy((first.options, first.entrants))
            Position.opening(self.game, options, entrants, first.seed)
            assert (options, entrants) == (first.options, first.entrants), "`begin` changed its arguments"
        for position in self._sample():
            state = copy.deepcopy(position.state)
            _use_everything(position.holding(state))
            assert state == position.state, f"A method changed the state that it was given, {position}"

    def test_every_phrase_has_words(self) -> None:
        readers = {}
        for played in self._played():
            options = played[0].options
            readers[id(options)] = reader = Proofreader(self.game, options)
            reader.read_introduction()
            for position in played:
                reader.read_position(position)
            reader.read_descriptions(played[-1])
            reader.read(list(legality.looks(played[-1])))
        for position in self._sample():
            reader = readers[id(position.options)]
            reader.read_descriptions(position)
            reader.read_advice(position)
            reader.read(list(legality.looks(position)))
            ends = [position.finish(early=early) for early in (True, False)]
            for after in (*ends, *map(position.remove, position.unplaced)):
                reader.read_position(after)
            for seat in position.seats:
                for _, outcome in legality.attempts(position, seat):
                    if isinstance(outcome, Refusal):
                        reader.read_refusal(outcome)

    def test_a_player_can_be_removed_in_every_phase(self) -> None:
        for position in self._sample():
            for seat in position.unplaced:
                before = position.remove(seat)
                self._check_money(position, before)
                assert seat not in before.asked, f"Seat {seat} is prompted after leaving, {before}"
                hand = self.game.hands_played(before.state)
                for after in play_on(before, (), self.longest):
                    self._check_money(before, after)
                    assert seat not in after.asked, f"Seat {seat} is prompted after leaving, {after}"
                    before = after
                    if seat not in after.unplaced and self.game.hands_played(after.state) > hand:
                        break
                assert seat not in before.unplaced, f"Seat {seat} left and never got a place, {before}"

    def test_everyone_can_leave_in_every_phase(self) -> None:
        for position in self._sample():
            for seat in random.Random(position.seed).sample(position.seats, len(position.seats)):
                if position.prompt and seat in position.unplaced:
                    after = position.remove(seat)
                    self._check_money(position, after)
                    position = after
            _check_over(position.finish(early=True) if position.cash else position)

    def test_a_game_can_be_finished_in_every_phase(self) -> None:
        for position in self._sample():
            for early in (True, False):
                after = position.finish(early=early)
                self._check_money(position, after)
                _check_over(after)
                places = zip(*map(self.game.standings, (position.state, after.state)), strict=True)
                assert all(old in (None, new) for old, new in places), f"Finishing moved a place, {position}"

    def test_the_prompt_number_changes_with_the_question(self) -> None:
        free = {line.partition(" ")[0] for line in self.anytime}
        for played in self._played():
            used = set()
            for before, after in pairwise(played):
                old, new = before.prompt, after.prompt
                assert old and after.move
                used.add(old.number)
                if new is None:
                    continue
                assert new.seats or after.cash, f"A prompt asks nobody, {after}"
                if new.number == old.number:
                    answered = {after.seat} if after.move.name not in free else set()
                    assert set(new.seats) <= set(old.seats) - answered, (
                        f"A new question kept the number {old.number}, {after}"
                    )
                else:
                    assert new.number not in used, f"The number {new.number} was used before, {after}"
                    assert after.seat in old.seats or new.seats != old.seats, (
                        f"A move out of turn restarted the clock, {after}"
                    )

    def _check_money(self, before: Position, after: Position) -> None:
        due = self.money(before.state) + self.money_created(before.state, after.step)
        found = self.money(after.state)
        assert found == due, f"${found} is in play, not ${due}, after {after.move or 'leaving'}, {before}"
        nets = self.game.nets(after.state)
        assert not after.cash or (len(nets), sum(nets)) == (len(after.seats), 0), (
            f"The nets are {nets}, {after}"
        )

    def _steps(self) -> Iterator[tuple[Position, Position]]:
        for played in self._played():
            yield from pairwise(played)

    @classmethod
    @cache
    def _played(cls) -> list[list[Position]]:
        option_sets = [with_defaults(cls.game, chosen) for chosen in cls.option_sets]
        openings = [open_game(cls.game, options, n) for options in option_sets for n in range(cls.games)]
        return [
            [first, *play_on(first, cls.anytime, _MOVES_OF_A_CASH_GAME if first.cash else cls.longest)]
            for first in openings
        ]

    @classmethod
    @cache
    def _sample(cls) -> list[Position]:
        return from_every_phase((position for played in cls._played() for position in played), cls.samples)


def _repeat(position: Position, model: Position) -> Position:
    """Makes in `position` the move that led to `model`."""
    assert model.seat is not None and model.move
    return position.play(model.seat, model.move)


def _check_over(position: Position) -> None:
    assert position.prompt is None, f"The game should be over, {position}"
    places = [standing.place if standing else -1 for standing in position.game.standings(position.state)]
    possible = [0] if position.cash else range(1, len(position.seats) + 1)
    assert all(place in possible for place in places), f"Places are {places}, {position}"


def _use_everything(position: Position) -> None:
    game = position.game
    game.save(position.state)
    for seat in position.seats:
        secrecy.shown_at(position, seat)
        list(legality.attempts(position, seat))
        legality.offered_moves(position, seat)
    for seat in position.asked:
        own = position.view(seat)
        kept = copy.deepcopy(own)
        with suppress(Refusal):
            position.play(seat, game.safe_move(own, seat))
        for level in _LEVELS:
            game.computer_move(own, seat, level, Stream(position.seed, "computer"))
        game.describe_hand(own, seat)
        game.hint(own, seat, Stream(position.seed, "hint"))
        assert own == kept, f"A method changed the view that it was given, {position}"
    for seat in position.unplaced:
        position.remove(seat)
        position.set_away(seat, True)
    with suppress(Refusal):
        position.enter(len(position.seats), position.entrants[-1])
    position.finish(early=True)
