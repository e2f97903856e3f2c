"""`cardtable backup` and `cardtable restore`."""

import gzip
import shutil
import sqlite3
import time
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import mkdtemp
from typing import Annotated

import typer

from cardtable.store.admin.backup import BadBackup, restore_backup, write_backup
from cardtable.store.admin.vitals import read_vitals
from cardtable_adapters.adapter import Fatal
from cardtable_workers.cli.admin.installation import Installation, attach, attach_with
from cardtable_workers.logs import start_logging
from cardtable_workers.settings import Settings

_REDIS_FILE = "redis.gz"
_MATRIX = "matrix"
#: Seconds. A process that was killed looks alive for up to five.
_TIME_TO_LAPSE = 6.0


def backup(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Save all games, records and Matrix keys, while the service runs. Keep the folder private."""
    with attach() as installation:
        try:
            if folder.exists() and any(folder.iterdir()):
                raise Fatal(f"{folder} is not empty: name a new folder")
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            keys = _save(installation, folder)
        except OSError as error:
            raise Fatal(f"Cannot write {error.filename or folder}: {error.strerror or error}") from None
    print(f"Saved {keys:,} keys{' and the Matrix keys' * (folder / _MATRIX).is_dir()} in {folder}.")


def restore(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `cardtable backup` made.")],
) -> None:
    """Go back to a backup, with workers and adapters stopped. Each open table then tells its chat."""
    settings = Settings.read()
    start_logging(settings, "operator")
    if not (folder / _REDIS_FILE).is_file():
        raise Fatal(f"{folder} has no {_REDIS_FILE}: name a folder that `cardtable backup` made")
    with attach_with(settings) as installation:
        _require_stopped(installation)
        try:
            settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            before = Path(mkdtemp(prefix="before-restore-", dir=settings.data_dir))
            had_data = _save(installation, before) or (before / _MATRIX).is_dir()
            tables = _load(installation, folder, before)
        except OSError as error:
            raise Fatal(f"Cannot use {error.filename or folder}: {error.strerror or error}") from None
    print(f"Restored {folder}. Open tables: {tables}. Each tells its chat when the service starts.")
    print("Run `cardtable forget` again for anyone who was erased since the backup.")
    if had_data:
        print(f"What was there before is now a backup in {before}. Delete it once all is well.")
    else:
        shutil.rmtree(before)


def _save(installation: Installation, folder: Path) -> int:
    """The Redis file gets its name last, so that no half-made backup can be restored."""
    draft = folder / f"{_REDIS_FILE}.part"
    draft.touch(0o600)
    try:
        with gzip.GzipFile(draft, "wb", compresslevel=3) as stream:
            keys = write_backup(installation.database, stream)
        if (matrix := installation.settings.data_dir / _MATRIX).is_dir():
            journals = shutil.ignore_patterns("*-wal", "*-shm", "*-journal")
            shutil.copytree(matrix, folder / _MATRIX, ignore=journals, copy_function=_copy_file)
        draft.rename(folder / _REDIS_FILE)
    finally:
        draft.unlink(missing_ok=True)
    return keys


def _load(installation: Installation, folder: Path, before: Path) -> int:
    try:
        with gzip.GzipFile(folder / _REDIS_FILE) as stream:
            tables = restore_backup(installation.database, stream)
    except (BadBackup, EOFError, gzip.BadGzipFile, zlib.error) as error:
        shutil.rmtree(before)
        reason = error if isinstance(error, BadBackup) else "it is damaged or cut short"
        raise Fatal(f"Cannot restore {folder / _REDIS_FILE}: {reason}. Nothing has changed") from None
    if (folder / _MATRIX).is_dir():
        matrix = installation.settings.data_dir / _MATRIX
        shutil.rmtree(matrix, ignore_errors=True)
        shutil.copytree(folder / _MATRIX, matrix)
    return tables


def _copy_file(source: str, target: str) -> None:
    """A database that is in use is copied by SQLite, which gives it as of one moment."""
    with Path(source).open("rb") as file:
        is_database = file.read(16) == b"SQLite format 3\0"
    if not is_database:
        shutil.copy2(source, target)
        return
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)
    shutil.copymode(source, target)


def _require_stopped(installation: Installation) -> None:
    until = time.monotonic() + _TIME_TO_LAPSE
    while not installation.stopped:
        vitals = read_vitals(installation.database)
        running = [*("a worker",) * bool(vitals.workers), *filter(vitals.is_up, vitals.platforms)]
        if not running:
            return
        if time.monotonic() > until:
            raise Fatal(f"Stop the workers and adapters first. Still running: {', '.join(running)}")
        time.sleep(0.25)
