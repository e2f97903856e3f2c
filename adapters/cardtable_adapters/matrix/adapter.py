"""The adapter: it stays logged in through outages, expired tokens and restored backups."""

from typing import Self

import structlog

from cardtable.chat import Batch, Recipient
from cardtable_adapters.adapter import Adapter, RetryLater, Surroundings
from cardtable_adapters.matrix.account.login import log_in, try_login
from cardtable_adapters.matrix.account.session import SessionFolder
from cardtable_adapters.matrix.connection import Connection
from cardtable_adapters.matrix.homeserver import Homeserver, Refused, RequestFailed
from cardtable_adapters.matrix.outbound.rate_limit import GROUP_PATIENCE, EventBudget
from cardtable_adapters.matrix.settings import MatrixSettings
from cardtable_adapters.reconnect import Reconnector
from cardtable_adapters.service import Service

log = structlog.get_logger()


class MatrixAdapter(Adapter):
    platform = "matrix"
    needs = ("MATRIX_HOMESERVER", "MATRIX_USER", "MATRIX_PASSWORD", "MATRIX_TOKEN", "MATRIX_APPSERVICE_TOKEN")
    edits = True
    # So that a backlog collapses into the present table and the results.
    batch_limit = 300

    def __init__(self, settings: MatrixSettings, surroundings: Surroundings) -> None:
        self._settings = settings
        self._surroundings = surroundings
        self._budget = EventBudget()
        self._connection: Connection | None = None

    @classmethod
    def from_settings(cls, surroundings: Surroundings) -> Self:
        return cls(MatrixSettings.read(), surroundings)

    async def check_login(self) -> str:
        return f"logs in as {await try_login(self._settings)}"

    async def listen(self, service: Service) -> None:
        folder = SessionFolder(self._surroundings.data_dir / "matrix" / self._settings.folder_name)
        await self._serve(service, folder, moves_lost=False)
        while True:
            # Apps share their room keys afresh with a new device, and never again with one that lost them.
            log.warning("the bot's Matrix keys are out of date, so it logs in as a new device")
            folder.change_device()
            await self._serve(service, folder, moves_lost=True)

    async def wait_to_send(self, to: Recipient) -> None:
        await self._budget.space_out(to)
        if to.chat:
            await self._budget.wait(GROUP_PATIENCE)
        else:
            # A player needs time to accept an invitation, so it must be out well before the deal.
            has_room = self._connection is None or self._connection.private.pairs_with(to.user or "")
            await self._budget.wait(None if has_room else 0)

    async def send(self, batch: Batch) -> None:
        if self._connection is None:
            raise RetryLater(1)
        try:
            await self._connection.sender.send(batch)
        finally:
            self._budget.release()

    async def _serve(self, service: Service, folder: SessionFolder, *, moves_lost: bool) -> None:
        """Returns when the device has had to retire."""
        server = Homeserver(self._settings.matrix_homeserver, self._settings.matrix_user)
        reconnector = Reconnector(service)
        connection = None
        try:
            while True:
                try:
                    await log_in(server, self._settings, folder)
                    connection = connection or Connection(
                        server, service, folder, self._budget, self._surroundings.prefix
                    )
                    if not await connection.catch_up(self._settings):
                        return
                    await self._budget.assess(server, service)
                    # Only now, so that no clock runs out on a move that was waiting to be read.
                    self._connection = connection
                    await reconnector.connected()
                    log.info("connected to Matrix", user=server.me, device=folder.session.device_id)
                    if moves_lost:
                        await service.repeat_prompts()
                        moves_lost = False
                    await connection.follow()
                except RequestFailed as failure:
                    refusal = failure if isinstance(failure, Refused) else None
                    if refusal and refusal.signed_out:
                        folder.session.token = ""
                    pause = refusal.wait if refusal and refusal.status == 429 else 0
                    await reconnector.lost("waiting for the Matrix homeserver", str(failure), pause)
        finally:
            self._connection = None
            if connection:
                await connection.close()
            await server.close()
