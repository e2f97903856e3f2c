"""Every module of a release still imports, with its public names. A line of a list is one module."""

import warnings
from importlib import import_module
from pathlib import Path

import pytest

from cardtable import _moved

LISTS = sorted(Path(__file__).parent.glob("names-*.txt"))


@pytest.mark.parametrize("release", LISTS, ids=lambda path: path.stem)
def test_every_released_name_still_imports(release):
    lost = []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        for module, *names in map(str.split, release.read_text().splitlines()):
            try:
                found = import_module(module)
            except ImportError:
                lost.append(module)
            else:
                lost += [f"{module}:{name}" for name in names if not hasattr(found, name)]
    assert lost == []


def test_an_old_path_warns_the_line_that_imports_it(monkeypatch):
    monkeypatch.delitem(_moved.sys.modules, "cardtable.table.house", raising=False)
    with pytest.warns(DeprecationWarning, match="is now ") as caught:
        from cardtable.table.house import House
    from cardtable.table.model.config import TableConfig

    assert House is TableConfig
    assert (caught[0].filename, str(caught[0].message)[-12:]) == (__file__, "model.config")


def test_an_old_name_in_a_module_that_stayed_warns():
    from cardtable.store import formats

    with pytest.warns(DeprecationWarning, match="is now StoredPost"):
        assert formats.Parcel is formats.StoredPost
    assert not hasattr(formats, "Parcels")
