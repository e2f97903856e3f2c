"""From the homeserver's sync stream to the service."""
