"""Turns what a command has to say into posts."""
