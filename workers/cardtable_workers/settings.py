"""The service's own settings. Each adapter reads its own."""

import os
import re
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import BeforeValidator, Field, SecretStr, ValidationInfo, field_validator
from pydantic_settings import NoDecode
from redis import ConnectionPool

from cardtable.chat.languages import nearest
from cardtable.plugin.wording_files import BadWordingFile, languages_of, use_folder
from cardtable.store.connections import SentinelAddress, is_sentinel_url
from cardtable.table.model.config import WORDING
from cardtable_adapters.settings import BadSetting, EnvSettings
from cardtable_workers.env_file import check_env_file


def _listed(text: object) -> object:
    if not isinstance(text, str):
        return text
    entries = frozenset(re.findall(r"[^\s,;]+", text))
    if not all(re.fullmatch(r"[\w.-]+:.+", entry) for entry in entries):
        raise ValueError(
            "write each entry as platform:id, with commas between, as in irc:#cards,telegram:-100123"
        )
    return entries


def _lower(text: object) -> object:
    return text.strip().lower() if isinstance(text, str) else text


def _usual_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "cardtable"


def _is_sound(url: str) -> bool:
    """The client would skip a database that is no number, and cut a password at a / or #."""
    try:
        if is_sentinel_url(url):
            return bool(SentinelAddress.parse(url))
        ConnectionPool.from_url(url)
        parts = urlsplit(url)
    except ValueError:
        return False
    if parts.scheme == "unix":
        return bool(parts.path) and not parts.hostname
    return bool(re.fullmatch(r"/?\d*/?", parts.path)) and "@" not in parts.query and not parts.fragment


Listed = Annotated[frozenset[str], NoDecode, BeforeValidator(_listed)]


class Settings(EnvSettings):
    redis_url: SecretStr | None = None
    data_dir: Path = Field(default_factory=_usual_data_dir)
    prefix: str = "!"
    language: str = "en"
    command_limit: Annotated[int, Field(ge=0, le=1_000_000)] = 20
    bot_delay: Annotated[float, Field(ge=0, le=3600)] = 1.5
    allowed_chats: Listed = frozenset()
    blocked_users: Listed = frozenset()
    log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(_lower)] = "info"
    log_format: Annotated[Literal["auto", "json", "text"], BeforeValidator(_lower)] = "auto"
    metrics_host: Annotated[str, BeforeValidator(_lower)] = "127.0.0.1"
    metrics_port: Annotated[int, Field(ge=0, le=65535)] = 9757
    redis_replicas: Annotated[int, Field(ge=0, le=100)] = 0
    translations: Path | None = None

    @classmethod
    def read(cls) -> Self:
        """It also adds the operator's translations, and spells `language` as the wording files do."""
        check_env_file()
        settings = super().read()
        if settings.translations:
            try:
                use_folder(settings.translations.expanduser().absolute())
            except (BadWordingFile, OSError, RuntimeError) as error:
                raise BadSetting(f"CARDTABLE_TRANSLATIONS: {error}") from None
        language = nearest(settings.language, languages_of(WORDING))
        return settings.model_copy(update={"language": language}) if language else settings

    @field_validator("redis_url")
    @classmethod
    def _is_a_redis_url(cls, url: SecretStr | None) -> SecretStr | None:
        if url is None:
            return None
        bare = url.get_secret_value().strip()
        if not _is_sound(bare):
            raise ValueError(
                "it must look like redis://:password@host:6379/0, rediss://…, unix:///path or"
                " redis+sentinel://:password@host:26379,host:26379/name,"
                " with any symbols in the password percent-encoded"
            )
        return SecretStr(bare)

    @field_validator("redis_replicas")
    @classmethod
    def _has_a_redis_to_replicate(cls, replicas: int, given: ValidationInfo) -> int:
        if replicas and given.data.get("redis_url") is None:
            raise ValueError("it needs CARDTABLE_REDIS_URL, since the Redis that `serve` runs has no replica")
        return replicas

    @field_validator("metrics_host")
    @classmethod
    def _is_an_address(cls, host: str) -> str:
        try:
            return str(ip_address("127.0.0.1" if host == "localhost" else host.strip("[]")))
        except ValueError:
            raise ValueError("it must be an IP address with no port, such as 127.0.0.1") from None

    @field_validator("language")
    @classmethod
    def _is_a_code(cls, language: str) -> str:
        if not re.fullmatch(r"[A-Za-z_-]{2,12}", language.strip()):
            raise ValueError("it must be a language's code in plain letters, such as en or pt-BR")
        return language.strip()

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
        try:
            folder = Path(os.path.expandvars(folder)).expanduser().absolute()
            is_a_file = folder.exists() and not folder.is_dir()
        except RuntimeError:
            raise ValueError("its ~ names no user's home") from None
        except OSError as error:
            raise ValueError(f"it cannot be reached ({error.strerror})") from None
        if is_a_file:
            raise ValueError("it names a file, and must name a folder")
        return folder
