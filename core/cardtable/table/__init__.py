"""Hosts any game, purely: inputs go in, and a new table, posts and records come out."""
