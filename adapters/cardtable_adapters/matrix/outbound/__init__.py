"""From the service's posts to events in rooms."""
