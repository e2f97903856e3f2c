"""Carries a game from step to step, and keeps its clocks."""
