"""Checks that the offers are the legal moves."""

import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from cardtable.contract.positions import Position
from cardtable.plugin import Move, Offer, Phrase, Refusal
from cardtable.simulation.pressing import DEEPEST_MENU

_TEXTS = ("", "1", "2", "0", "-5", "10.50", "999999999999", "nonsense", "{x} **y**")


def offered_moves(position: Position, seat: int) -> list[Move]:
    """Reads and plays every offer, and every offer along one path through each menu."""
    return list(_press_all(position, seat, position.offers(seat), DEEPEST_MENU, every_menu=True))


def _press_all(
    position: Position, seat: int, offers: Sequence[Offer], depth: int, *, every_menu: bool = False
) -> Iterator[Move]:
    assert depth, f"Menus go more than {DEEPEST_MENU} deep, {position}"
    menus: list[Sequence[Offer]] = []
    for offer in offers:
        try:
            move = position.read(seat, offer.command)
            position.play(seat, move)
        except Refusal as refusal:
            assert offer.opens_menu and refusal.offers, (
                f"{offer.command!r} was offered to seat {seat} and refused with {refusal.phrase}, {position}"
            )
            menus.append(refusal.offers)
        else:
            assert not offer.opens_menu, f"{offer.command!r} should open a menu but is a move, {position}"
            yield move
    if menus and not every_menu:
        menus = [random.Random(position.seed).choice(menus)]
    for menu in menus:
        yield from _press_all(position, seat, menu, depth - 1)


def attempts(position: Position, seat: int) -> Iterator[tuple[str, Move | Refusal]]:
    """Every move's command with sensible and senseless text, and the move that was made or why it was not."""
    for command in position.game.commands:
        if not command.kind.endswith("move"):
            continue
        for text in _TEXTS:
            try:
                move = position.read(seat, f"{command.name} {text}")
                position.play(seat, move)
            except Refusal as refusal:
                yield command.name, refusal
            else:
                yield command.name, move


def looks(position: Position) -> Iterator[Phrase]:
    """The answer or the refusal of every `look` command, to sensible and senseless text."""
    for command in position.game.commands:
        for text in _TEXTS if command.kind == "look" else ():
            try:
                yield position.game.look(position.view(), command.name, text)
            except Refusal as refusal:
                yield refusal.phrase


def check_nothing_else(
    position: Position, seat: int, known: Collection[Move], anytime: Sequence[str]
) -> None:
    """`known` holds moves that were legal at other moments. They go to `play` unread, as a log's would."""
    offered = offered_moves(position, seat)
    free = {line.partition(" ")[0] for line in anytime}
    allowed = {move.name for move in offered} | free
    for command, outcome in attempts(position, seat):
        assert isinstance(outcome, Refusal) or command in free or outcome.name in allowed, (
            f"Seat {seat} typed {command!r} and made {outcome}, which was not offered, {position}"
        )
    strays = [Move("no such move"), *(move for move in known if move.name not in allowed)]
    strays += [replace(move, amount=odd) for move in offered if move.amount for odd in (-1, 10**15)]
    strays += [replace(move, target=odd) for move in offered if move.target is not None for odd in (-1, 999)]
    # A move may go by two names, as a call of nothing is a check.
    outcomes = [position.play(seat, move).step for move in offered]
    for move in strays:
        try:
            step = position.play(seat, move).step
        except Refusal:
            continue
        assert step in outcomes, f"Seat {seat} made {move}, which was not offered, {position}"


def check_buttons(position: Position) -> None:
    """The buttons on an event must work for somebody."""
    for event in position.step.events:
        for offer in event.offers:
            seats = position.seats if event.audience is None else [event.audience]
            assert any(_works(position, seat, offer) for seat in seats), (
                f"Nobody may press {offer.command!r} on {event.phrase.key!r}, {position}"
            )


def check_advance_offers(position: Position, seat: int) -> None:
    for offer in position.game.advance_offers(position.view(seat), seat):
        assert _works(position, seat, offer), (
            f"Seat {seat} cannot set {offer.command!r} in advance, {position}"
        )


def _works(position: Position, seat: int, offer: Offer) -> bool:
    try:
        position.play(seat, position.read(seat, offer.command))
    except Refusal as refusal:
        return offer.opens_menu and bool(refusal.offers)
    return True
