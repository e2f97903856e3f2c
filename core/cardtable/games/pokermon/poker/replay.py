"""Referees a scripted hand, in which each challenge comes with its result."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BaseModel, Discriminator, Field, JsonValue, StrictInt, Tag

from cardtable.games.betting import play_bet
from cardtable.games.poker.script import Deal, at_action
from cardtable.games.poker.showdown import pay_pots
from cardtable.games.pokermon.poker import challenges
from cardtable.games.pokermon.poker.hand import Hand
from cardtable.games.pokermon.poker.showdown import shown_scores
from cardtable.plugin import Move, Refusal, Seat


class _Battle(BaseModel):
    target: StrictInt
    result: Literal["win", "lose", "draw", "ko", "koed", "double_ko", "refused"]


_Name = Literal["check", "call", "raise", "fold", "challenge"]
# Told apart first, so that a fault in a battle is not reported as a bad amount.
_Detail = Annotated[
    Annotated[StrictInt | None, Tag("amount")] | Annotated[_Battle, Tag("battle")],
    Discriminator(lambda detail: "battle" if isinstance(detail, dict) else "amount"),
]


class _Script(Deal):
    hole: list[Annotated[list[str], Field(min_length=2, fail_fast=True)]] = Field(fail_fast=True)
    actions: list[tuple[StrictInt, _Name, _Detail]] = Field(fail_fast=True)


_DETAILS: dict[str, tuple[type, str]] = {
    "raise": (int, "an amount"),
    "challenge": (_Battle, "a target and a result"),
}


def replay_hand(line: Mapping[str, JsonValue]) -> list[int]:
    """The stacks after the hand. Raises `Refusal`, or `ValueError` if the line is malformed."""
    script = _read(line)
    playing = list(range(len(script.stacks)))
    hand = Hand.deal(script.stacks, playing, script.blinds, script.cards(2))
    hand.move_on()
    for number, (seat, name, detail) in enumerate(script.actions):
        with at_action(number, seat):
            if not hand.waits:
                raise Refusal("replay.surplus", move=name)
            if isinstance(detail, _Battle):
                challenges.issue(hand, seat, detail.target)
                out = challenges.settle(hand, detail.result, playing).out
                playing = [player for player in playing if player not in out]
            else:
                play_bet(hand.betting, seat, Move(name, detail))
        hand.move_on()
    if hand.waits:
        raise Refusal("replay.missing", who=Seat(hand.betting.waiting[0]))
    script.require_board(hand.cards_turned)
    pay_pots(hand.betting, shown_scores(hand))
    return hand.betting.stacks


def _read(line: Mapping[str, JsonValue]) -> _Script:
    script = _Script.model_validate(line)
    for number, (seat, name, detail) in enumerate(script.actions):
        if not 0 <= seat < len(script.stacks):
            raise ValueError(f"actions.{number}: there is no seat {seat}")
        kind, wanted = _DETAILS.get(name, (type(None), "null"))
        if not isinstance(detail, kind):
            raise ValueError(f"actions.{number}: {name} takes {wanted}")
    return script
