"""Puts the usual length of a game into words, for the lobby."""

from cardtable.plugin import Phrase, phrase


def describe_length(hands: float, seconds_a_hand: float | None, key: str = "length") -> Phrase:
    """A slow game has no `seconds_a_hand`. A game whose hands go by another name gives its own `key`."""
    shown = round(hands) if hands < 30 else int(round(hands, -1))
    if seconds_a_hand is None:
        return phrase(f"{key}.slow", hands=shown)
    minutes = hands * seconds_a_hand / 60
    if minutes >= 90:
        return phrase(f"{key}.hours", hands=shown, hours=round(minutes / 60))
    return phrase(f"{key}.minutes", hands=shown, minutes=5 * max(1, round(minutes / 5)))
