"""The data that the other layers work on."""
