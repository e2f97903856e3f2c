"""The commands with which an operator looks at a running installation, and mends it."""
