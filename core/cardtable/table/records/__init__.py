"""What outlasts a game: each person's records, and each chat's statistics."""
