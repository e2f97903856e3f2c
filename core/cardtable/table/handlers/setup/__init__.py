"""Setting a table up: its options, who is told of it, and which of a group's two tables it is."""
