"""Everything that touches Redis. docs/architecture.md lists the keys."""
