"""The adapter: it stays logged in through outages, expired tokens and restored backups."""

import asyncio
from typing import Self

import structlog

from cardtable.chat import Batch, Recipient
from cardtable_adapters.adapter import Adapter, RetryLater, Surroundings
from cardtable_adapters.matrix.allowance import Allowance
from cardtable_adapters.matrix.device import Device
from cardtable_adapters.matrix.homeserver import Homeserver, Refused, Trouble
from cardtable_adapters.matrix.login import log_in, try_login
from cardtable_adapters.matrix.session import SessionFolder
from cardtable_adapters.matrix.settings import MatrixSettings
from cardtable_adapters.service import Service

log = structlog.get_logger()

_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 4.0


class MatrixAdapter(Adapter):
    platform = "matrix"
    needs = ("MATRIX_HOMESERVER", "MATRIX_USER", "MATRIX_PASSWORD")
    batch_limit = 20

    def __init__(self, settings: MatrixSettings, surroundings: Surroundings) -> None:
        self._settings = settings
        self._surroundings = surroundings
        self._allowance = Allowance()
        self._device: Device | None = None
        self._pause = 0.0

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
        await self._allowance.wait()

    async def send(self, batch: Batch) -> None:
        if self._device is None:
            raise RetryLater(1)
        await self._device.sender.send(batch)

    async def _serve(self, service: Service, folder: SessionFolder, *, moves_lost: bool) -> None:
        """Returns when the device has had to retire."""
        server = Homeserver(self._settings.matrix_homeserver, self._settings.matrix_user)
        device = None
        try:
            while True:
                try:
                    await log_in(server, self._settings, folder)
                    device = device or Device(
                        server, service, folder, self._allowance, self._surroundings.prefix
                    )
                    if not await device.catch_up(self._settings.matrix_password.get_secret_value()):
                        return
                    # Only now, so that no clock runs out on a move that was waiting to be read.
                    self._device, self._pause = device, 0
                    await service.connected()
                    log.info("connected to Matrix", user=server.me, device=folder.session.device_id)
                    if moves_lost:
                        await service.repeat_prompts()
                        moves_lost = False
                    await device.follow()
                except Trouble as trouble:
                    await self._wait_out(trouble, service, folder)
        finally:
            self._device = None
            if device:
                await device.close()
            await server.close()

    async def _wait_out(self, trouble: Trouble, service: Service, folder: SessionFolder) -> None:
        if not self._pause:
            log.warning("waiting for the Matrix homeserver", reason=str(trouble))
            await service.disconnected()
        self._pause = min(max(self._pause * 2, _FIRST_PAUSE), _LONGEST_PAUSE)
        match trouble:
            case Refused(status=429):
                await asyncio.sleep(trouble.wait)
            case Refused(code="M_UNKNOWN_TOKEN"):
                folder.session.token = ""
        await asyncio.sleep(self._pause)
