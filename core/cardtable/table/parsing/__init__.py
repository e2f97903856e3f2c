"""Reads what people type: commands, options and players' names."""
