"""The headless card service: games, tables, chat wording and the Redis store."""
