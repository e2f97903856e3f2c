"""A game's log: writing it, and checking it afterwards."""
