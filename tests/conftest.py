import os

import pytest
from hypothesis import settings

# So that a helper's failed assertion shows its values. It must come before any helper is imported.
pytest.register_assert_rewrite("tests.support")

from tests.support.stack import Stack  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch):
    for name in [name for name in os.environ if name.upper().startswith("CARDTABLE_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def stack(tmp_path):
    with Stack(tmp_path) as running:
        yield running


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run the fault test at full length")
