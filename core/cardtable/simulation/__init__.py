"""Games played with no table, chat or clock: by players of a chosen style, or from a script."""
