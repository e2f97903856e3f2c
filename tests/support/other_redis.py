"""A `stack` that runs a test on the installed Redis, and again on each program in `TEST_OTHER_REDIS`.

That holds the paths of other builds of Redis or Valkey, with colons between.
"""

import os
from pathlib import Path

import pytest

from tests.support.stack import Stack

OTHERS = list(filter(None, os.environ.get("TEST_OTHER_REDIS", "").split(os.pathsep)))


@pytest.fixture(params=[None, *OTHERS], ids=lambda program: Path(program or "installed").name)
def stack(request, tmp_path, monkeypatch):
    if request.param:
        monkeypatch.setattr("tests.support.stack.redis_program", lambda: request.param)
    with Stack(tmp_path) as running:
        if request.param:
            assert Path(running.database.redis.info("server")["executable"]).samefile(request.param)
        yield running
