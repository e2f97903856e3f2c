"""`cardtable doctor`: checks an installation, and says how to mend each fault."""

import asyncio
import os
from collections.abc import Iterator
from pathlib import Path

import typer

from cardtable.plugin.wording_files import languages_of
from cardtable.table.model.config import WORDING
from cardtable.table.plugin_check import load_vetted_games
from cardtable_adapters.adapter import Adapter, Fatal, Surroundings
from cardtable_adapters.registry import adapter_names
from cardtable_adapters.settings import BadSetting, given_settings
from cardtable_workers.cli.findings import Finding, fault, fine, warning
from cardtable_workers.cli.list_checks import check_lists
from cardtable_workers.cli.platforms import configured_adapters
from cardtable_workers.cli.redis_checks import check_redis
from cardtable_workers.env_file import unknown_settings
from cardtable_workers.logs import start_logging
from cardtable_workers.settings import Settings

_TIME_TO_LOG_IN = 45


def doctor() -> None:
    """Check the settings, Redis, the games and each platform's login. The exit status is 1 after a fault."""
    faults = 0
    for finding in _examine():
        faults += finding.grade == "FAULT"
        print(f"{finding.grade:<7}  {finding.subject:<8}  {finding.words}", flush=True)
    print(f"\nFaults to mend: {faults}." if faults else "\nNo faults.")
    raise typer.Exit(1 if faults else 0)


def _examine() -> Iterator[Finding]:
    try:
        settings = Settings.read()
    except BadSetting as error:
        yield fault("settings", f"{error}. Mend that first, and run this again")
        return
    start_logging(settings, "doctor")
    adapters, failures = configured_adapters()
    yield from _check_settings(settings)
    yield from check_redis(settings)
    yield from _check_games()
    yield from (fault("adapters", failure) for failure in failures)
    platforms = {name: name for name in adapter_names()}
    for name, kind in adapters.items():
        try:
            adapter = kind.from_settings(Surroundings(settings.data_dir, settings.prefix))
            platforms[adapter.platform.lower()] = name
            yield fine(name, _log_in(adapter))
        except (BadSetting, Fatal) as error:
            yield fault(name, str(error))
    if not adapters:
        yield warning("adapters", "no chat platform has settings: fill in .env as .env.example shows")
    yield from check_lists(settings, platforms)


def _check_settings(settings: Settings) -> Iterator[Finding]:
    env = Path(".env")
    source = f"and {env.absolute()}" if env.is_file() else "alone, since there is no .env here"
    yield fine("settings", f"read from the environment {source}")
    yield from (fault("settings", sentence) for sentence in unknown_settings())
    if env.is_file() and env.stat().st_mode & 0o004 and given_settings():
        yield warning("settings", "every user of this machine can read .env: run `chmod o-r .env`")
    if settings.language not in languages_of(WORDING):
        known = ", ".join(languages_of(WORDING))
        yield warning(
            "settings", f"CARDTABLE_LANGUAGE has no translation, so English is used. There are: {known}"
        )
    nearest = next(folder for folder in (settings.data_dir, *settings.data_dir.parents) if folder.exists())
    if nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK):
        yield fine("data", f"kept in {settings.data_dir}")
    else:
        yield fault("data", f"cannot write to {nearest}: set CARDTABLE_DATA_DIR to a folder of this user's")


def _check_games() -> Iterator[Finding]:
    games, failures = load_vetted_games()
    if games:
        yield fine("games", ", ".join(games))
    for name, failure in failures.items():
        yield fault("games", f"{name} failed to load ({failure}): upgrade or uninstall its package")


def _log_in(adapter: Adapter) -> str:
    try:
        return asyncio.run(asyncio.wait_for(adapter.check_login(), _TIME_TO_LOG_IN))
    except Fatal:
        raise
    except Exception as error:
        # Only the kind is shown: a library's message may repeat a token.
        raise Fatal(
            f"the login failed ({type(error).__name__}): check its settings and the network"
        ) from None
