"""Checks Bot API traffic against aiogram's models. It runs as a script, in an environment of its own.

Each line of input is a list of calls, and gets one line of output: the list of what is wrong with them.
"""

import json
import sys
from functools import cache

from aiogram import methods, types
from pydantic import BaseModel, TypeAdapter, ValidationError


def unknown_fields(value, path):
    if isinstance(value, list):
        for item in value:
            yield from unknown_fields(item, path)
    elif isinstance(value, BaseModel):
        yield from (f"{path}.{name} is not in the Bot API" for name in value.model_extra or ())
        for name in value.model_fields_set:
            yield from unknown_fields(getattr(value, name), f"{path}.{name}")


@cache
def reader(model):
    return TypeAdapter(model)


def faults(name, request, reply):
    method = getattr(methods, name[0].upper() + name[1:], None)
    if method is None:
        yield f"{name} is not in the Bot API"
        return
    checks = [(method, request)]
    if reply["ok"]:
        checks.append((method.__returning__, reply["result"]))
    elif "parameters" in reply:
        checks.append((types.ResponseParameters, reply["parameters"]))
    for model, data in checks:
        try:
            yield from unknown_fields(reader(model).validate_python(data), name)
        except ValidationError as invalid:
            yield f"{name}: {invalid}"


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps([fault for call in json.loads(line) for fault in faults(*call)]), flush=True)
