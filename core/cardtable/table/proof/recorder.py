"""Applies the inputs of a game and writes its log. A live table and `verify` share it."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import JsonValue

from cardtable.plugin import Card, Chance, Entrant, Entry, Fact, Move, Options, Phrase, Refusal, Step
from cardtable.plugin.chance import GENERATOR, commitment, seed_from
from cardtable.plugin.registry import AnyGame
from cardtable.table.model.state import LogPosition

LOG_FORMAT = 1

_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode


@dataclass(frozen=True, slots=True)
class Act:
    """`timeout` is a move that the clock made. `finish` ranks computer players, and `stop` ends early.

    `enter` seats a latecomer. From a `reseed` on, chance comes from the secret that has this `sha256`.
    """

    do: Literal["move", "timeout", "remove", "change", "finish", "stop", "enter", "away", "back", "reseed"]
    seat: int = 0
    move: Move | None = None
    entry: Entry | None = None
    computer: bool = False
    sha256: str = ""


class Recorder:
    """Each method returns the step and its line for the log. A refused act changes nothing."""

    def __init__(
        self,
        game: AnyGame,
        seed: bytes,
        trail: LogPosition,
        state: Any = None,
        later_secrets: Sequence[str] = (),
    ) -> None:
        self.game = game
        self.seed = seed
        self.trail = trail
        self.state = state
        self._later_secrets = later_secrets

    def begin(
        self, options: Options, entrants: Sequence[Entrant], sha256: str, luck: Sequence[str]
    ) -> tuple[Step[Any], str]:
        chance = self.chance()
        header: dict[str, JsonValue] = {
            "format": LOG_FORMAT,
            "game": self.game.name,
            "rules": self.game.version,
            "generator": GENERATOR,
            "sha256": sha256,
            "luck": list(luck),
            "options": dict(options),
            "seats": [{"computer": each.computer, "entry": dict(each.entry)} for each in entrants],
        }
        return self._keep(self.game.begin(options, entrants, chance), chance, header)

    def act(self, act: Act) -> tuple[Step[Any], str]:
        chance = self.chance()
        line: dict[str, JsonValue] = {"do": act.do}
        if act.do in ("finish", "stop"):
            return self._keep(self.game.finish(self.state, early=act.do == "stop"), chance, line)
        if act.do == "reseed":
            self._reseed(act.sha256)
            return self._keep(Step(self.state), chance, line | {"sha256": act.sha256})
        line["seat"] = act.seat
        if act.do == "remove":
            step = self.game.remove(self.state, act.seat, chance)
        elif act.do == "enter":
            step = self.game.enter(self.state, act.seat, Entrant(act.computer, act.entry or {}), chance)
            line |= {"computer": act.computer, "entry": dict(act.entry or {})}
        elif act.do in ("away", "back"):
            step = self.game.set_away(self.state, act.seat, act.do == "away", chance)
        elif act.do == "change":
            step = self.game.change_entry(self.state, act.seat, act.entry or {})
            line["entry"] = dict(act.entry or {})
        else:
            assert act.move is not None
            step = self.game.play(self.state, act.seat, act.move, chance)
            line["move"] = _written(act.move)
        return self._keep(step, chance, line)

    def chance(self) -> Chance:
        return Chance(self.seed, self.trail.deals, self.trail.battles)

    def _reseed(self, sha256: str) -> None:
        secret = next((each for each in self._later_secrets if commitment(each) == sha256), None)
        if secret is None:
            raise Refusal("table.rewound.no_secret", sha256=sha256)
        self.seed = seed_from(secret, ())

    def _keep(self, step: Step[Any], chance: Chance, line: dict[str, JsonValue]) -> tuple[Step[Any], str]:
        shown: dict[str, Any] = {}
        for event in step.events:
            if faces := _faces((event.phrase,), []):
                shown.setdefault("all" if event.audience is None else str(event.audience), []).extend(faces)
        if shown:
            line["cards"] = shown
        line["seal"] = self.trail.seal = seal(self.trail.seal, line)
        self.trail.deals, self.trail.battles = chance.deals.drawn, chance.battles.drawn
        self.state = step.state
        return step, _canonical(line)


def seal(previous: str, line: Mapping[str, JsonValue]) -> str:
    """Chains a line, without its own seal, to all that came before it."""
    return hashlib.sha256((previous + _canonical(line)).encode("utf-8", "replace")).hexdigest()[:16]


def _written(move: Move) -> dict[str, JsonValue]:
    parts = {"name": move.name, "amount": move.amount, "target": move.target, "detail": move.detail or None}
    return {name: value for name, value in parts.items() if value is not None}


def _faces(facts: Iterable[Fact], found: list[str]) -> list[str]:
    """Adds those of the cards among `facts` to `found`."""
    for fact in facts:
        if isinstance(fact, Card):
            found.append(fact.face)
        elif isinstance(fact, Phrase):
            _faces(fact.facts.values(), found)
        elif isinstance(fact, (list, tuple)):
            _faces(fact, found)
    return found
