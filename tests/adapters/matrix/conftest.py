from tests.support.matrix import matrix
from tests.support.matrix_stand_in import dealer

__all__ = ["dealer", "matrix"]
