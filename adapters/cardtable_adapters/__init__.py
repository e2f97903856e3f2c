"""Chat platforms, and the delivery loop that they share."""

import cardtable  # noqa: F401  It keeps this package's old import paths working too.
