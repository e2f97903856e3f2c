"""Natures, which trade one stat for another."""

from cardtable.games.pokermon.battle.showdown import table


def every_nature() -> tuple[str, ...]:
    return tuple(table("natures"))


def leaning(nature: str) -> tuple[str, str]:
    """The stat that it raises and the one that it lowers. Both are empty for a neutral nature."""
    raised, lowered = table("natures")[nature] if nature else ("", "")
    return raised, lowered
