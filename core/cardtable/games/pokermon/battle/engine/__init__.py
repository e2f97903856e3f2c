"""How a round is fought. It names no move and no ability: those are `Rule`s, which it calls."""
