"""The `CARDTABLE_IRC_*` settings."""

import re
import ssl
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from pydantic import Field, SecretStr, field_validator

from cardtable_adapters.settings import EnvSettings

_PORTS = {"irc": 6667, "ircs": 6697}
_NICK = re.compile(r"[A-Za-z\[\]\\`_^{|}][A-Za-z0-9\[\]\\`_^{|}-]{0,49}")
_PASSWORD = re.compile(r"[^\x00-\x1f\x7f-\x9f\ud800-\udfff]{0,300}")
_CHANNEL = re.compile(r"([#&][^\x00-\x20]{1,63})(?: +([^\x00-\x20:]{1,64}))?")


class Address(NamedTuple):
    host: str
    port: int
    tls: bool


class IrcSettings(EnvSettings):
    irc_url: str
    irc_nick: str = "cardtable"
    irc_channels: SecretStr
    irc_password: SecretStr | None = None
    irc_account: str | None = None
    irc_server_password: SecretStr | None = None
    irc_ca_file: Path | None = None
    irc_line_delay: float = Field(default=2, ge=0, le=60)
    irc_timeout: float = Field(default=20, gt=0, le=600)
    irc_name: str = "irc"

    @property
    def address(self) -> Address:
        return _address(self.irc_url)

    @property
    def channels(self) -> dict[str, str]:
        """Each channel's key, which is empty for most."""
        return _channels(self.irc_channels.get_secret_value())

    @field_validator("irc_url")
    @classmethod
    def _check_url(cls, url: str) -> str:
        _address(url)
        return url

    @field_validator("irc_channels")
    @classmethod
    def _check_channels(cls, channels: SecretStr) -> SecretStr:
        _channels(channels.get_secret_value())
        return channels

    @field_validator("irc_nick")
    @classmethod
    def _check_nick(cls, nick: str) -> str:
        if not _NICK.fullmatch(nick):
            raise ValueError("a nick starts with a letter, and has only letters, digits and -_[]{}|^`\\")
        return nick

    @field_validator("irc_password", "irc_server_password")
    @classmethod
    def _check_password(cls, password: SecretStr | None) -> SecretStr | None:
        if password and not _PASSWORD.fullmatch(password.get_secret_value()):
            raise ValueError("a password is one line of at most 300 characters, with no control characters")
        return password

    @field_validator("irc_ca_file")
    @classmethod
    def _check_ca_file(cls, path: Path | None) -> Path | None:
        if path:
            try:
                ssl.create_default_context(cafile=path)
            except ssl.SSLError:
                raise ValueError("the file holds no PEM certificate") from None
            except OSError as error:
                raise ValueError(f"cannot read the file ({error.strerror})") from None
        return path

    @field_validator("irc_name")
    @classmethod
    def _check_name(cls, name: str) -> str:
        if not re.fullmatch(r"[a-z][a-z0-9_-]{0,31}", name):
            raise ValueError("use a short word of small letters, digits, - and _")
        return name


def _address(url: str) -> Address:
    try:
        parts = urlsplit(url.strip())
        port = parts.port
        host = (parts.hostname or "").encode("idna").decode()
    except ValueError:
        raise ValueError("the host or the port is not valid") from None
    if parts.scheme not in _PORTS or not host or " " in host:
        raise ValueError("write ircs://HOST[:PORT], or irc://HOST[:PORT] for no TLS")
    if "@" in parts.netloc:
        raise ValueError("put the nick in CARDTABLE_IRC_NICK and the password in CARDTABLE_IRC_PASSWORD")
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise ValueError("give only the server here, and the channels in CARDTABLE_IRC_CHANNELS")
    return Address(host, port or _PORTS[parts.scheme], parts.scheme == "ircs")


def _channels(text: str) -> dict[str, str]:
    entries = [_CHANNEL.fullmatch(" ".join(entry.split())) for entry in text.split(",") if entry.strip()]
    # A key that looks like a channel is a forgotten comma.
    channels = [(entry[1], entry[2] or "") for entry in entries if entry and (entry[2] or " ")[0] != "#"]
    if not entries or len(channels) < len(entries):
        raise ValueError('write the channels in quotes, with commas between: "#cards,#poker"')
    return dict(channels)
