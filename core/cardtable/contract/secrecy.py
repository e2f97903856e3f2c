"""What one viewer is shown, in a form that can be compared."""

from cardtable.contract.positions import Position


def shown_at(position: Position, viewer: int | None) -> dict[str, object]:
    game, public = position.game, position.view()
    return {
        "view": position.view(viewer),
        "public view": public,
        "prompt": position.prompt,
        "words of the prompt": position.asked and game.ask(public),
        "offers": [position.offers(seat) for seat in position.asked],
        "standings": list(game.standings(position.state)),
        "status": game.describe_table(public),
        "hand": viewer is not None and game.describe_hand(position.view(viewer), viewer),
    }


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
    who = "the table" if viewer is None else f"seat {viewer}"
    for part in one:
        assert one[part] == other[part], (
            f"Cards that {who} cannot see changed the {part} from {one[part]} to {other[part]}"
        )
