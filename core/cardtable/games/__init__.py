"""The built-in games. Each is found through its entry point."""
