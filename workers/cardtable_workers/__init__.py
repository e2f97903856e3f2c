"""The RQ worker, and the command that wires the service together."""
