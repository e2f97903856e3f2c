"""What one viewer is shown, in a form that can be compared."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass

from cardtable.contract.positions import Position
from cardtable.plugin import FACE_DOWN, Card


def shown_at(position: Position, viewer: int | None) -> dict[str, object]:
    return {"view": position.view(viewer), "public view": position.view(), **_drawn_at(position, viewer)}


def told_by(position: Position, viewer: int | None) -> dict[str, object]:
    """All that the viewer learns from the step that led to `position`."""
    step = position.step
    return {
        "events": [event for event in step.events if event.audience in (None, viewer)],
        "recaps": list(step.recaps),
        "tallies": list(step.tallies),
        **shown_at(position, viewer),
    }


def check_alike(one: dict[str, object], other: dict[str, object], viewer: int | None) -> None:
    for part in one:
        assert one[part] == other[part], (
            f"Cards that {_name(viewer)} cannot see changed the {part} from {one[part]} to {other[part]}"
        )


def check_cards_told(before: Position | None, after: Position, viewer: int | None) -> None:
    """For the steps that comparing cannot judge, as they turn up cards or deal new ones.

    A scene or a button may hold only cards that the viewer is also given in words, or at the table. The
    events of a hand that has just been dealt may hold only cards that the viewer can now see there.
    """
    events = [event for event in after.step.events if event.audience in (None, viewer)]
    at_table = _faces(_drawn_at(after, viewer))
    earlier = before and _drawn_at(before, viewer if viewer in before.seats else None)
    known = at_table | _faces([earlier, *(event.phrase for event in events)])
    for event in events:
        stray = _faces([event.scene, event.offers, event.playback]) - known
        assert not stray, f"A scene or button of {event.phrase.key!r} shows {_name(viewer)} {stray}, {after}"
    deals = [position for position, event in enumerate(events) if event.new_hand]
    # A deal that is played out at once, as when the blinds are all in, rightly goes on to a showdown.
    if deals and after.asked and not any(event.scene and event.scene.seats for event in events[deals[-1] :]):
        stray = _faces(events[deals[-1] :]) - at_table
        assert not stray, f"The deal shows {_name(viewer)} {stray}, {after}"


def _drawn_at(position: Position, viewer: int | None) -> dict[str, object]:
    """Everything that a chat or a page is drawn from."""
    game, public, own = position.game, position.view(), position.view(viewer)
    return {
        "prompt": position.prompt,
        "words of the prompt": position.prompt and (game.ask(public), game.ask_briefly(public)),
        "offers": [game.offers(public, seat) for seat in position.asked],
        "pickers": [game.picker(public, seat) for seat in position.asked],
        "standings": list(game.standings(position.state)),
        "nets": list(game.nets(position.state)),
        "status": game.describe_table(public),
        "hand": viewer is not None and game.describe_hand(own, viewer),
        "moves in advance": viewer is not None and game.advance_offers(own, viewer),
    }


def _faces(shown: object) -> set[str]:
    if isinstance(shown, Card):
        return {shown.face} - {FACE_DOWN.face}
    if isinstance(shown, Mapping):
        shown = list(shown.values())
    elif is_dataclass(shown):
        shown = [getattr(shown, part.name) for part in fields(shown)]
    return {face for part in shown for face in _faces(part)} if isinstance(shown, list | tuple) else set()


def _name(viewer: int | None) -> str:
    return "the table" if viewer is None else f"seat {viewer}"
