"""Pure hosting of any game: lobby, seats, clocks and records."""
