"""Scripted hands, for `cardtable replay`. They go through the same rules as a live round."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BaseModel, Field, JsonValue

from cardtable.games.blackjack import moves, round
from cardtable.games.blackjack.cards import ACE, SIDES, LoadedDice
from cardtable.games.blackjack.house import SEATS, House
from cardtable.games.blackjack.state import Dealing, State
from cardtable.plugin import Move, Refusal

_Whole = Annotated[int, Field(strict=True, ge=0, le=10**15)]
_Dollars = Annotated[_Whole, Field(ge=1)]
_Card = Annotated[int, Field(strict=True, ge=ACE, le=SIDES)]
_Name = Literal["check", "call", "raise", "fold", "hit", "stand"]


class _Script(BaseModel):
    """A list stops at its first fault: a report on every item of a long one would take hundreds of MB."""

    ante: _Dollars
    stacks: list[_Dollars] = Field(min_length=SEATS.least, max_length=SEATS.most, fail_fast=True)
    hole: list[tuple[_Card, _Card]] = Field(fail_fast=True)
    actions: list[tuple[_Whole, _Name, _Whole | None]] = Field(fail_fast=True)


def replay(hand: Mapping[str, JsonValue]) -> list[int]:
    script = _Script.model_validate(hand)
    seats = len(script.stacks)
    if len(script.hole) != seats:
        raise ValueError(f"hole: {seats} stacks need {seats} pairs of cards, not {len(script.hole)}")
    dice = LoadedDice([card for hole in script.hole for card in hole])
    # Banter holds the table once the pots are paid, so no second round is dealt.
    dealing = Dealing(State.seated(House(script.ante, banter="round"), script.stacks), dice)
    round.deal(dealing)
    round.move_on(dealing)
    for number, (seat, name, value) in enumerate(script.actions):
        where = f"actions.{number}"
        if not dealing.state.in_round:
            raise ValueError(f"{where}: the hand is already over")
        if seat >= seats:
            raise ValueError(f"{where}: there is no seat {seat}")
        move = _move(where, name, value, dice)
        try:
            moves.make(dealing, seat, move)
        except Refusal as refusal:
            refusal.add_note(f"{where}, seat {seat}")
            raise
        round.move_on(dealing)
    if dealing.state.in_round:
        raise ValueError(f"actions: the hand is not over, and seat {dealing.state.asked[0]} is to move")
    return dealing.state.betting.stacks


def _move(where: str, name: str, value: int | None, dice: LoadedDice) -> Move:
    if name == "hit":
        if value is None or not ACE <= value <= SIDES:
            raise ValueError(f"{where}: a hit needs its card, from {ACE} to {SIDES}")
        dice.cards = [value]
        return Move(name)
    if (name == "raise") != (value is not None):
        raise ValueError(f"{where}: a {name} takes {'its total' if name == 'raise' else 'null'}")
    return Move(name, value)
