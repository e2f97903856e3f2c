"""Settings from `CARDTABLE_*` variables or a `.env` file."""

import os
from typing import Self
from urllib.parse import urlsplit

from dotenv import dotenv_values
from pydantic import ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict


class BadSetting(Exception):
    """One line that names the setting, and never repeats its value."""


class EnvSettings(BaseSettings):
    """A field `irc_nick` is the setting `CARDTABLE_IRC_NICK`."""

    model_config = SettingsConfigDict(
        env_prefix="CARDTABLE_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
    )

    @classmethod
    def read(cls) -> Self:
        try:
            return cls()
        except UnicodeError:
            raise BadSetting(".env is not UTF-8 text: save it as UTF-8") from None
        except ValidationError as invalid:
            error = invalid.errors()[0]
            name = f"CARDTABLE_{str(error['loc'][0]).upper()}" if error["loc"] else "A setting"
            if error["type"] == "missing":
                raise BadSetting(f"{name} is not set") from None
            raise BadSetting(f"{name}: {error['msg'].removeprefix('Value error, ')}") from None


def is_web_address(address: str) -> bool:
    try:
        url = urlsplit(address)
        return url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0
    except ValueError:
        return False


def given_settings() -> set[str]:
    """The names of those that have a value, without `CARDTABLE_`."""
    values = {**dotenv_values(".env", encoding="utf-8-sig"), **os.environ}
    names = (name.upper() for name, value in values.items() if value)
    return {name.removeprefix("CARDTABLE_") for name in names if name.startswith("CARDTABLE_")}
