"""Builds and runs the service's processes."""
