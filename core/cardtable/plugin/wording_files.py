"""Finds a package's wording: `LANGUAGE.toml` beside its code, and the operator's own on top of that."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

_folders: list[Path] = []


class BadWordingFile(Exception):
    """Names the file, and what is wrong with it."""


def use_folder(folder: Path) -> None:
    """Adds the files `folder/PACKAGE/LANGUAGE.toml`. Call it as a process starts, before any wording is read.

    Raises `BadWordingFile`.
    """
    if not folder.is_dir():
        raise BadWordingFile(f"{folder} is not a folder")
    for file in sorted(folder.glob("*/*.toml")):
        _read(file)
    if folder not in _folders:
        _folders.append(folder)
        languages_of.cache_clear()


def tables(package: str, language: str, *, own: bool = True, added: bool = True) -> list[Mapping[str, Any]]:
    """The package's `own` files for the language, and then those that the operator has `added`."""
    found = (file for file in _files(package, own, added) if _language(file) == language)
    return [_read(file) for file in found]


@cache
def languages_of(package: str) -> tuple[str, ...]:
    """English, and then each language that the package has a translation for."""
    return ("en", *sorted({_language(file) for file in _files(package, True, True)} - {"en"}))


def added_packages() -> list[str]:
    """The packages that the operator's folder has files for."""
    return sorted({file.parent.name for folder in _folders for file in folder.glob("*/*.toml")})


def _files(package: str, own: bool, added: bool) -> Iterator[Traversable]:
    folders: list[Traversable] = [files(package)] if own else []
    for folder in (*folders, *(each / package for each in _folders if added)):
        if folder.is_dir():
            yield from (file for file in folder.iterdir() if file.name.endswith(".toml"))


def _language(file: Traversable) -> str:
    return file.name.removesuffix(".toml")


def _read(file: Traversable) -> Mapping[str, Any]:
    try:
        return _parse(file.read_text("utf-8-sig"))
    except UnicodeDecodeError:
        raise BadWordingFile(f"{file}: save it as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise BadWordingFile(f"{file} is not valid TOML: {error}") from None


_parse = cache(tomllib.loads)
