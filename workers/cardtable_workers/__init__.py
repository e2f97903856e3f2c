"""The RQ worker, and the command that wires the service together."""

import cardtable  # noqa: F401  It keeps this package's old import paths working too.
