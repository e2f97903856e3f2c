"""A game in progress: its rules, their state, and what each seat may see of it."""

from collections.abc import Sequence
from typing import Any

from cardtable.plugin import Chance, Entrant, Phrase, Prompt, Scene, Standing, Step
from cardtable.plugin.chance import commitment
from cardtable.plugin.registry import AnyGame
from cardtable.table.model.checks import check_prompt, check_standings, check_step
from cardtable.table.model.state import Match
from cardtable.table.proof.recorder import Act, Recorder


class RunningGame:
    """All that the rules return passes through here, and is checked before anything is made of it."""

    def __init__(self, rules: AnyGame, match: Match, saved: str) -> None:
        self.rules = rules
        self.match = match
        state = rules.load(saved, match.version) if match.trail.seal else None
        self._recorder = Recorder(rules, bytes.fromhex(match.seed), match.trail, state, match.later_secrets)
        self._views: dict[int | None, Any] = {}
        self._prompt: Prompt | None = None

    @property
    def state(self) -> Any:
        return self._recorder.state

    def begin(self, entrants: Sequence[Entrant], luck: Sequence[str]) -> tuple[Step[Any], str]:
        """The first step, and its line for the log."""
        match = self.match
        return self._checked(*self._recorder.begin(match.options, entrants, commitment(match.secret), luck))

    def act(self, act: Act) -> tuple[Step[Any], str]:
        """The next step, and its line for the log. Raises `Refusal`."""
        step, line = self._recorder.act(act)
        self.match.seed = self._recorder.seed.hex()
        return self._checked(step, line)

    def chance(self) -> Chance:
        return self._recorder.chance()

    def prompt(self) -> Prompt | None:
        if self._prompt is None:
            self._prompt = check_prompt(self.rules.prompt(self.state), len(self.match.players))
        return self._prompt

    def standings(self) -> Sequence[Standing | None]:
        return check_standings(self.rules.standings(self.state), len(self.match.players))

    def people_asked(self) -> list[int]:
        """The seats that the game waits for, but for those of computer players."""
        prompt = self.prompt()
        return [seat for seat in prompt.seats if self.match.players[seat].person] if prompt else []

    def view(self, seat: int | None = None) -> Any:
        if seat not in self._views:
            self._views[seat] = self.rules.view(self.state, seat)
        return self._views[seat]

    def hand(self, seat: int) -> tuple[Phrase, Scene | None]:
        """For that seat's eyes only."""
        return self.rules.describe_hand(self.view(seat), seat)

    def save(self) -> str:
        self.match.version = self.rules.version
        saved = self.rules.save(self.state)
        # What is not text, or not UTF-8, fails here and not in the commit.
        saved.encode()
        return saved

    def _checked(self, step: Step[Any], line: str) -> tuple[Step[Any], str]:
        self._views.clear()
        self._prompt = None
        check_step(step, len(self.match.players))
        return step, line
