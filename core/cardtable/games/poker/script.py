"""What the scripted hands of every poker game share. docs/replay.md gives the format."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from pydantic import BaseModel, Field, StrictInt

from cardtable.games.poker.cards import read_cards
from cardtable.plugin import Refusal

Dollars = Annotated[StrictInt, Field(gt=0)]


class Deal(BaseModel):
    """A list stops at its first fault: a report on every item of a long one would take hundreds of MB."""

    blinds: tuple[Dollars, Dollars]
    stacks: list[Dollars] = Field(min_length=2, max_length=9, fail_fast=True)
    hole: list[Annotated[list[str], Field(fail_fast=True)]] = Field(fail_fast=True)
    board: list[str] = Field([], max_length=5, fail_fast=True)

    def cards(self, each: int) -> list[int]:
        """`each` for every seat in turn, then the board. Raises `ValueError` if the deal is malformed."""
        if len(self.hole) != len(self.stacks) or any(len(cards) != each for cards in self.hole):
            raise ValueError(f"hole: there must be {'two' if each == 2 else each} cards for each stack")
        if self.blinds[0] > self.blinds[1]:
            raise ValueError("blinds: the small blind comes first")
        return read_cards([*(code for cards in self.hole for code in cards), *self.board])

    def require_board(self, turned: int) -> None:
        if len(self.board) < turned:
            raise ValueError(f"board: {turned} cards are turned, but it has {len(self.board)}")


@contextmanager
def at_action(number: int, seat: int) -> Iterator[None]:
    """Notes on a refusal which action it is for."""
    try:
        yield
    except Refusal as refusal:
        refusal.add_note(f"actions.{number}, seat {seat}")
        raise
