"""Measures the service on a Redis of its own. docs/performance.md gives the method."""
