"""pydle, cut down to what it does well: the socket, parsing, capabilities and SASL.

Its reading loop handles each line in a task of its own and misses a reset, and its records of users
ignore the server's case mapping, so none of those is used.
"""

import logging
import ssl
from pathlib import Path
from typing import Any

from pydle.connection import Connection
from pydle.features.ircv3.sasl import SASLSupport
from pydle.features.ircv3.tags import TaggedMessage, TaggedMessageSupport
from pydle.protocol import ProtocolViolation

from cardtable_adapters.irc.settings import IrcSettings

# pydle logs whole lines, and those hold cards and the password.
_SILENT = logging.Logger("pydle")
_SILENT.disabled = True


class _Connection(Connection):  # type: ignore[misc]
    ca_file: Path | None = None

    def create_tls_context(self) -> ssl.SSLContext:
        return ssl.create_default_context(cafile=self.ca_file)


class Client(SASLSupport, TaggedMessageSupport):  # type: ignore[misc]
    logger = property(lambda self: _SILENT, lambda self, logger: None)

    def __init__(self, settings: IrcSettings) -> None:
        super().__init__(
            settings.irc_nick,
            username="cardtable",
            realname="cardtable, a bot that deals card games",
            sasl_mechanism="PLAIN",
            sasl_username=settings.irc_account or settings.irc_nick,
            sasl_password=settings.irc_password and settings.irc_password.get_secret_value(),
        )
        address = settings.address
        self.connection = _Connection(address.host, address.port, tls=address.tls)
        self.connection.ca_file = settings.irc_ca_file
        self.encoding = "utf-8"
        self.password = settings.irc_server_password and settings.irc_server_password.get_secret_value()
        self._offered: list[str] = []

    async def open(self) -> None:
        await self.connection.connect()
        await self._register()

    def write(self, *commands: tuple[str, ...]) -> None:
        """In one packet, so that nothing comes between them."""
        lines = "".join(str(self._create_message(*command)) for command in commands)
        self.connection.writer.write(lines.encode(errors="replace"))

    async def read(self) -> TaggedMessage:
        while True:
            try:
                line = await self.connection.reader.readline()
            except ValueError:
                raise ConnectionError("the server does not speak IRC") from None
            if not line.endswith(b"\n"):
                raise ConnectionError("the server closed the connection")
            try:
                return TaggedMessage.parse(line, encoding=self.encoding)
            except (ProtocolViolation, ValueError):
                continue

    def close(self) -> None:
        if self.connected:
            self.write(("QUIT", "Back soon"))
            self.connection.writer.close()
            # A dead link would keep the socket open, waiting to flush it.
            self.connection.writer.transport.abort()

    async def on_raw_cap_ls(self, params: list[str]) -> None:
        # pydle takes the first line of a long list for all of it.
        self._offered.append(params[-1])
        if len(params) == 1:
            await super().on_raw_cap_ls([" ".join(self._offered)])

    async def on_capability_sasl_available(self, mechanisms: str | None) -> bool:
        return bool(self.sasl_password) and "plain" in (mechanisms or "plain").split(",")

    async def _sasl_start(self, mechanism: str) -> None:
        # Without pydle's timer, which would outlive the connection.
        await self.rawmsg("AUTHENTICATE", mechanism)

    async def _wanted(self, value: Any) -> bool:
        return True

    on_capability_account_notify_available = _wanted
    on_capability_account_tag_available = _wanted
    on_capability_batch_available = _wanted
    on_capability_chghost_available = _wanted
    on_capability_message_tags_available = _wanted
    on_capability_multi_prefix_available = _wanted
