"""Chat platforms, and the delivery loop that they share."""
