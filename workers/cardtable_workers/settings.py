"""The service's own settings. Each adapter reads its own."""

import os
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, SecretStr, field_validator
from pydantic_settings import NoDecode
from redis import ConnectionPool

from cardtable_adapters.settings import EnvSettings


def _listed(text: object) -> object:
    if not isinstance(text, str):
        return text
    entries = frozenset(entry.strip() for entry in text.split(",") if entry.strip())
    if not all(all(entry.partition(":")) for entry in entries):
        raise ValueError(
            "write each entry as platform:id, with commas between, as in irc:#cards,telegram:-100123"
        )
    return entries


def _lower(text: object) -> object:
    return text.strip().lower() if isinstance(text, str) else text


def _usual_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "cardtable"


Listed = Annotated[frozenset[str], NoDecode, BeforeValidator(_listed)]


class Settings(EnvSettings):
    redis_url: SecretStr | None = None
    data_dir: Path = Field(default_factory=_usual_data_dir)
    prefix: str = "!"
    language: Annotated[str, Field(pattern=r"^[A-Za-z_-]{2,12}$")] = "en"
    command_limit: Annotated[int, Field(ge=0, le=1_000_000)] = 20
    bot_delay: Annotated[float, Field(ge=0, le=3600)] = 1.5
    allowed_chats: Listed = frozenset()
    blocked_users: Listed = frozenset()
    log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(_lower)] = "info"
    log_format: Annotated[Literal["auto", "json", "text"], BeforeValidator(_lower)] = "auto"

    @field_validator("redis_url")
    @classmethod
    def _is_a_redis_url(cls, url: SecretStr | None) -> SecretStr | None:
        try:
            if url is not None:
                ConnectionPool.from_url(url.get_secret_value())
        except ValueError:
            raise ValueError("it must look like redis://host:6379/0, rediss://… or unix:///path") from None
        return url

    @field_validator("prefix")
    @classmethod
    def _cannot_be_a_word(cls, prefix: str) -> str:
        if not 1 <= len(prefix) <= 3 or any(
            c.isalnum() or c.isspace() or not c.isprintable() for c in prefix
        ):
            raise ValueError("it must be one to three symbols, such as ! or .")
        return prefix

    @field_validator("data_dir")
    @classmethod
    def _is_a_folder(cls, folder: Path) -> Path:
        folder = folder.expanduser().absolute()
        if folder.exists() and not folder.is_dir():
            raise ValueError("it names a file, and must name a folder")
        return folder
