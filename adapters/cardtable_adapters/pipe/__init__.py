"""Attaches any other platform, as JSON Lines on standard input and output. docs/pipe.md gives the format."""

from cardtable_adapters.pipe.adapter import PipeAdapter

__all__ = ["PipeAdapter"]
