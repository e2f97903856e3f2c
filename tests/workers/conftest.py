import json
import logging
import signal
import sys
import threading
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest
import structlog

from cardtable.store.claims import sign_off
from cardtable_workers.cli import main
from cardtable_workers.runtime.private_redis import redis_program
from tests.support.manual_service import ManualService
from tests.support.operating import Machine
from tests.support.processes import need


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def own_logging(monkeypatch):
    """Undoes `start_logging`, which changes the whole process."""
    configuration, root = structlog.get_config(), logging.getLogger()
    monkeypatch.setattr(root, "handlers", [])
    for owner, name in [(root, "level"), (sys, "excepthook"), (threading, "excepthook")]:
        monkeypatch.setattr(owner, name, getattr(owner, name))
    yield
    structlog.configure(**configuration)


@pytest.fixture
def cardtable(tmp_path, monkeypatch, capsys, own_logging):
    """Runs a command line in this process, which saves the second that a new one takes to start."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CARDTABLE_DATA_DIR", str(tmp_path / "data"))
    # `serve` would take over this process's signals.
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run(line, **settings):
        capsys.readouterr()
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as end:
            for name, value in settings.items():
                patch.setenv(f"CARDTABLE_{name.upper()}", str(value))
            patch.setattr(sys, "argv", ["cardtable", *line.split()])
            main()
        return Result(end.value.code, *capsys.readouterr())

    return run


class _SigningOffService(ManualService):
    def work(self):
        """It signs off, so that an operator's command does not wait for it."""
        super().work()
        sign_off(self.database, "service")


@pytest.fixture
def service(stack, monkeypatch):
    monkeypatch.setenv("CARDTABLE_REDIS_URL", stack.url)
    return _SigningOffService(stack)


@pytest.fixture
def machine():
    """Its path is short, so that Redis's socket lies in the data folder."""
    need(redis_program(), "redis-server")
    with TemporaryDirectory() as folder, closing(Machine(Path(folder))) as running:
        yield running
