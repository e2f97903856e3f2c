"""`dataclasses.replace` at a third of its cost, for the states that every move copies."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

Value = TypeVar("Value")


def copy_with(value: Value, /, **changes: Any) -> Value:
    """For a dataclass with slots and several fields, all positional, and no `__post_init__`."""
    kind: type = type(value)
    copy: Value = kind(*_values_of(kind)(value))
    for name in changes:
        object.__setattr__(copy, name, changes[name])
    return copy


@cache
def _values_of(kind: type) -> Callable[[Any], Any]:
    return attrgetter(*(each.name for each in fields(kind)))
