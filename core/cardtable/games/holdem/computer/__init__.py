"""The computer players. They are given only their own view. docs/computer-players.md says how they play."""

from cardtable.games.holdem.computer.decision import computer_move, hint

__all__ = ["computer_move", "hint"]
