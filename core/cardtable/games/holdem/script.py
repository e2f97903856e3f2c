"""Referees a scripted hand. Seat 0 is the small blind."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field, JsonValue, StrictInt

from cardtable.games.betting import play_bet
from cardtable.games.holdem.hand import BOARD_SIZES, Hand
from cardtable.games.holdem.stakes import Stakes
from cardtable.games.holdem.variant import Variant
from cardtable.games.poker.script import Deal, at_action
from cardtable.games.poker.showdown import pay_pots
from cardtable.plugin import Move, Refusal, Seat


class _Script(Deal):
    ante: StrictInt = Field(0, ge=0)
    actions: list[tuple[StrictInt, Literal["check", "call", "raise", "fold"], StrictInt | None]] = Field(
        fail_fast=True
    )


def replay(variant: Variant, line: Mapping[str, JsonValue]) -> list[int]:
    """The stacks after the hand. Raises `Refusal`, or `ValueError` if the line is malformed."""
    script = _Script.model_validate(line)
    seats = range(len(script.stacks))
    hand = Hand.deal(
        variant,
        1,
        Stakes(*script.blinds, script.ante),
        script.stacks,
        seats,
        script.cards(variant.hole_cards),
    )
    hand.move_on()
    for number, (seat, name, amount) in enumerate(script.actions):
        if seat not in seats:
            raise ValueError(f"actions.{number}: there is no seat {seat}")
        if (name == "raise") != (amount is not None):
            raise ValueError(f"actions.{number}: {name} takes {'an amount' if name == 'raise' else 'null'}")
        with at_action(number, seat):
            if not hand.betting.waiting:
                raise Refusal("replay.surplus", move=name)
            play_bet(hand.betting, seat, Move(name, amount))
        hand.move_on()
    if hand.betting.waiting:
        raise Refusal("replay.missing", who=Seat(hand.betting.waiting[0]))
    script.require_board(BOARD_SIZES[hand.betting.cycle])
    pay_pots(hand.betting, hand.show_down(variant))
    return hand.betting.stacks
