"""One function for each command or notice. `router` finds it."""
