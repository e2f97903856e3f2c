"""The IRC adapter: staying connected, and sending within the flood limit."""

import asyncio
import time
from typing import Self

import structlog

from cardtable.chat import Batch, Recipient
from cardtable_adapters.adapter import Adapter, Fatal, RetryLater, Surroundings
from cardtable_adapters.irc.lines import pack, spoken
from cardtable_adapters.irc.login import Mismatch, log_in
from cardtable_adapters.irc.pacing import Pacer
from cardtable_adapters.irc.session import Session
from cardtable_adapters.irc.settings import IrcSettings
from cardtable_adapters.irc.speaking import Speaking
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
        self._batches = Pacer(settings.irc_line_delay)
        self._lines = Pacer(settings.irc_line_delay)
        self._session: Session | None = None
        # A batch that failed half way comes back whole, and its first lines must not be said again.
        self._unsaid: dict[Recipient, tuple[str, list[str]]] = {}

    @classmethod
    def from_settings(cls, surroundings: Surroundings) -> Self:
        return cls(IrcSettings.read(), surroundings.prefix)

    async def listen(self, service: Service) -> None:
        settings = self._settings
        if (settings.irc_password or settings.irc_server_password) and not settings.address.tls:
            log.warning("the IRC password travels unencrypted: use an ircs:// address")
        barred: set[str] = set()
        pause = _SHORTEST_PAUSE
        while True:
            try:
                link = await log_in(settings)
            except OSError as error:
                if isinstance(error, Mismatch) and self._session is None:
                    raise Fatal(str(error)) from None
                reason = _reason(error)
            else:
                since = time.monotonic()
                self._session = Session(link, service, settings, barred, self._prefix)
                reason = await self._session.run()
                if time.monotonic() - since > _LONGEST_PAUSE:
                    pause = _SHORTEST_PAUSE
            await service.disconnected()
            log.warning("IRC is out of reach", reason=reason, retry_in=pause)
            await asyncio.sleep(pause)
            pause = min(pause * 2, _LONGEST_PAUSE)

    async def wait_to_send(self, to: Recipient) -> None:
        async with self._batches.turn():
            pass

    async def send(self, batch: Batch) -> None:
        batch_id, unsaid = self._unsaid.pop(batch.to, ("", []))
        if batch_id != batch.id:
            unsaid = await self._texts(batch)
        try:
            while unsaid:
                async with self._lines.turn():
                    if batch.to.chat:
                        await self._speaking.say(batch.to.chat, unsaid[0])
                    elif batch.to.user:
                        await self._speaking.whisper(batch.to.user, unsaid[0])
                del unsaid[0]
        except (RetryLater, ConnectionError):
            self._unsaid[batch.to] = batch.id, unsaid
            raise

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
    def _speaking(self) -> Speaking:
        if self._session is None:
            raise ConnectionError("not yet on IRC")
        return self._session.speaking

    async def _texts(self, batch: Batch) -> list[str]:
        plain = spoken(batch.posts, in_channel=batch.to.chat is not None)
        lines = [await self._speaking.alerting(line) for line in plain]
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
