"""Work that pauses between its stages, so that a worker can take many tables through each stage together.

One move runs far more code than a processor's caches hold, and one stage does not.
"""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

Result = TypeVar("Result")

#: Each pause gives the name of the table's game, if it has one. The first comes before any rule has run.
Stages: TypeAlias = Generator[str, None, Result]


def without_pause(stages: Stages[Result]) -> Result:
    try:
        while True:
            next(stages)
    except StopIteration as end:
        result: Result = end.value
        return result
