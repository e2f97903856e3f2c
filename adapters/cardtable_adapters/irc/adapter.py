"""The IRC adapter: staying connected, and sending within the flood limit."""

import asyncio
from typing import Self

import structlog

from cardtable.chat import Batch, Recipient
from cardtable_adapters.adapter import Adapter, Fatal, Surroundings
from cardtable_adapters.irc.lines import pack, spoken
from cardtable_adapters.irc.login import Mismatch, log_in
from cardtable_adapters.irc.outbound import Outbound
from cardtable_adapters.irc.session import Session
from cardtable_adapters.irc.settings import IrcSettings
from cardtable_adapters.rate_limit import RateLimit
from cardtable_adapters.reconnect import Reconnector
from cardtable_adapters.resume import Resumable
from cardtable_adapters.service import Service

log = structlog.get_logger()

_SHORTEST_PAUSE = 0.5
_LONGEST_PAUSE = 60


class IrcAdapter(Adapter):
    needs = ("IRC_URL",)
    batch_limit = 20

    def __init__(self, settings: IrcSettings, prefix: str) -> None:
        self.platform = settings.irc_name
        self._settings = settings
        self._prefix = prefix
        # A batch is made up only when its first line is nearly due, so that waiting posts share lines.
        self._batches = RateLimit(settings.irc_line_delay)
        self._lines = RateLimit(settings.irc_line_delay)
        self._session: Session | None = None
        self._unsent: Resumable[str] = Resumable()

    @classmethod
    def from_settings(cls, surroundings: Surroundings) -> Self:
        return cls(IrcSettings.read(), surroundings.prefix)

    async def listen(self, service: Service) -> None:
        settings = self._settings
        if (settings.irc_password or settings.irc_server_password) and not settings.address.tls:
            log.warning("the IRC password travels unencrypted: use an ircs:// address")
        barred: set[str] = set()
        reconnector = Reconnector(
            service, _SHORTEST_PAUSE, _LONGEST_PAUSE, steady=_LONGEST_PAUSE, log_each=True
        )
        while True:
            try:
                link = await log_in(settings)
            except OSError as error:
                if isinstance(error, Mismatch) and self._session is None:
                    raise Fatal(str(error)) from None
                reason = _reason(error)
            else:
                self._session = Session(link, service, settings, barred, self._prefix)
                reason = await self._session.run(reconnector)
            await reconnector.lost("IRC is out of reach", reason)

    async def wait_to_send(self, to: Recipient) -> None:
        await self._batches.take()
        # Others with a post in hand get in line now, since that decides whether flavour is dropped.
        await asyncio.sleep(0)

    async def send(self, batch: Batch) -> None:
        language = batch.posts[-1].language

        async def send_line(text: str) -> None:
            async with self._lines.turn():
                if batch.to.chat:
                    self._outbound.languages[batch.to.chat] = language
                    await self._outbound.say(batch.to.chat, text)
                elif batch.to.user:
                    await self._outbound.say_in_private(batch.to.user, text, language)

        await self._unsent.send(batch, self._texts, send_line)

    async def check_login(self) -> str:
        host, port, tls = self._settings.address
        try:
            link = await log_in(self._settings)
        except Mismatch as error:
            raise Fatal(str(error)) from None
        except OSError as error:
            raise Fatal(f"cannot reach {host}:{port} ({_reason(error)}): check CARDTABLE_IRC_URL") from None
        link.close()
        who = f"logged in as {link.account}" if link.account else f"{link.nick}, with no account,"
        return f"{who} on {host}:{port}, {'with' if tls else 'without'} TLS"

    @property
    def _outbound(self) -> Outbound:
        if self._session is None:
            raise ConnectionError("not yet on IRC")
        return self._session.outbound

    async def _texts(self, batch: Batch) -> list[str]:
        plain = spoken(batch.posts, in_channel=batch.to.chat is not None)
        lines = [await self._outbound.alerting(line) for line in plain]
        whole = pack(lines, self._prefix)
        behind = len(batch.posts) > 1 or self._batches.waiting or self._lines.waiting
        if not (behind and self._settings.irc_line_delay):
            return whole
        lean = pack([line for line in lines if line.kind != "flavour"], self._prefix)
        return lean if len(lean) < len(whole) else whole


def _reason(error: OSError) -> str:
    if isinstance(error, ConnectionRefusedError):
        return "connection refused"
    return error.strerror or str(error) or "no answer"
