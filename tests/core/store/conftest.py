from tests.support.other_redis import stack

__all__ = ["stack"]
