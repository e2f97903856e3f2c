from tests.support.manual_service import TABLE
from tests.support.manual_service import ManualService as Desk

__all__ = ["TABLE", "Desk"]
