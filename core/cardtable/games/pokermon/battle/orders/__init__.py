"""A side's three moves and two substitutions: what they are, and how they are read (A1 to A5)."""
