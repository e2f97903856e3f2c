"""`cardtable translations`: checks translations against the English wording."""

import re
from importlib.metadata import entry_points
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from cardtable.chat.translation_check import check
from cardtable.plugin.wording_files import BadWordingFile, added_packages, languages_of, use_folder
from cardtable.table.model.config import WORDING
from cardtable_adapters.adapter import Fatal
from cardtable_workers.runtime.wiring import installed_games

_MOST_MISSING_NAMED = 10


def translations(
    languages: Annotated[
        list[str] | None, typer.Argument(help="Codes such as pt-BR. By default, all.")
    ] = None,
    folder: Annotated[
        Path | None,
        typer.Option(envvar="CARDTABLE_TRANSLATIONS", help="A folder of PACKAGE/LANGUAGE.toml files."),
    ] = None,
    start: Annotated[
        bool, typer.Option(help="Copy the English files into the folder, to translate there.")
    ] = False,
) -> None:
    """Check translations for missing and surplus keys, facts, plural forms and length. Exits 1 on any."""
    packages = wording_packages()
    for language in languages or ():
        if not re.fullmatch(r"[a-z]{2,3}(-[A-Za-z]{2,4})?", language):
            raise Fatal(f"{language!r} is not a language's code, such as fr or pt-BR")
    if start:
        _start(packages, languages, folder)
        return
    try:
        if folder:
            use_folder(folder)
        strays = [name for name in added_packages() if name not in packages]
        for name in strays:
            print(f"{name}: no installed package of that name has wording. There are: {', '.join(packages)}")
        known = {language for package in packages for language in languages_of(package)}
        problems = sum(_report(packages, language) for language in languages or sorted(known))
    except BadWordingFile as bad:
        raise Fatal(str(bad)) from None
    raise typer.Exit(1 if problems or strays else 0)


def wording_packages() -> list[str]:
    """Each installed package that says something to players."""
    adapters = (point.module for point in entry_points(group="cardtable.adapters"))
    games = (package for game in installed_games().values() for package in game.wording)
    names = dict.fromkeys(("cardtable.plugin", WORDING, *games, "cardtable_adapters.pictures", *adapters))
    return [name for name in names if _has_wording(name)]


def _has_wording(package: str) -> bool:
    try:
        return find_spec(package) is not None and (files(package) / "en.toml").is_file()
    except (ImportError, TypeError):
        return False  # An adapter whose extra is not installed, or that is a single module.


def _report(packages: list[str], language: str) -> int:
    count = 0
    for package in packages:
        problems = check(package, language)
        count += len(problems)
        missing = [problem.key for problem in problems if problem.missing]
        for problem in problems:
            if not problem.missing:
                print(f"{language} {package}: {problem.key} {problem.text}")
        if missing:
            named = ", ".join(missing[:_MOST_MISSING_NAMED])
            more = f" and {len(missing) - _MOST_MISSING_NAMED} more" * (len(missing) > _MOST_MISSING_NAMED)
            print(f"{language} {package}: English stands in for {named}{more}")
    print(f"{language}: {count or 'no'} problem{'s' * (count != 1)}")
    return count


def _start(packages: list[str], languages: list[str] | None, folder: Path | None) -> None:
    if folder is None or not languages:
        raise Fatal("--start needs a language and a folder: cardtable translations fr --folder . --start")
    for language in languages:
        for package in packages:
            target = folder / package / f"{language}.toml"
            if not target.exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_text((files(package) / "en.toml").read_text("utf-8"), "utf-8")
                print(target)
