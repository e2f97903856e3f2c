"""Matrix, on matrix-nio with encryption. docs/matrix.md is the manual."""

from cardtable_adapters.matrix.adapter import MatrixAdapter

__all__ = ["MatrixAdapter"]
