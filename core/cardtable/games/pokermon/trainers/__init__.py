"""What outlasts a tournament: a trainer's roster, its locks, and the counters that prizes add."""
