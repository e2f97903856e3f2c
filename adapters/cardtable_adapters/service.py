"""The service as an adapter sees it."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, ParamSpec, TypeAlias, TypeVar

import structlog

from cardtable.chat import Message
from cardtable.store.gateway import Gateway, Unavailable, table_commands_in

Arguments = ParamSpec("Arguments")
Item = TypeVar("Item")
Result = TypeVar("Result")

#: Each command, with a sentence about it.
Menu: TypeAlias = list[tuple[str, str]]

log = structlog.get_logger()


class Service:
    """Every call waits out a Redis outage, and returns only once its effect is stored."""

    def __init__(self, gateway: Gateway, menus: Callable[[], dict[str, Menu]] = dict) -> None:
        self.gateway = gateway
        self._menus = menus
        self._submitting = Pooled(self, self._submit_together)
        self.online = asyncio.Event()
        self._in_outage = False

    @property
    def prefix(self) -> str:
        """What a command starts with."""
        return self.gateway.prefix

    async def menu(self) -> Menu:
        """In the operator's language."""
        return await self.call(self.gateway.menu)

    async def menus(self) -> dict[str, Menu]:
        """In every language, by its code."""
        return await self.call(self._menus)

    def is_command(self, message: Message) -> bool:
        """False for ordinary talk, which `submit` drops. Ask before a costly look-up."""
        return self.gateway.is_command(message)

    def needs_admin(self, message: Message) -> bool:
        """Whether `admin` matters for this command. Ask before looking it up."""
        return any(command.admin for command in table_commands_in(message, self.prefix))

    def needs_person(self, message: Message) -> bool:
        """False for a command that takes no seat, which an admin who posts anonymously may give."""
        return not any(command.anonymous for command in table_commands_in(message, self.prefix))

    async def submit(self, message: Message) -> bool:
        """Hands a message over. Acknowledge it to the platform only after this, and keep a chat's order.

        False means that no answer will come: it was talk, a repeat, blocked or over the limit.
        """
        return await self._submitting.call(message)

    async def submit_all(self, messages: Sequence[Message]) -> list[bool]:
        """As `submit` for each in turn, at less cost."""
        return await self.call(self._submit_together, messages)

    async def connected(self) -> float:
        """The platform is reachable. Returns for how many seconds it was not, or 0 the first time ever."""
        away = await self.call(self.gateway.connected)
        self.online.set()
        return away

    async def disconnected(self) -> None:
        """The platform is out of reach. Sending stops, and none of its players can lose a turn."""
        self.online.clear()
        await self.call(self.gateway.disconnected)

    async def repeat_prompts(self) -> None:
        """Asks every waiting table to post its prompt again, after an outage that may have lost moves."""
        await self.call(self.gateway.repeat_prompts)

    async def added_to(self, chat: str, event_id: str) -> None:
        """The bot was added to a chat, which is offered the games unless it has one going."""
        await self.call(self.gateway.added_to, chat, event_id)

    async def removed_from(self, chat: str) -> None:
        await self.call(self.gateway.removed_from, chat)

    async def chat_moved(self, old: str, new: str) -> None:
        """A chat has a new id. Its table, waiting posts and statistics follow. It may be said twice."""
        await self.call(self.gateway.chat_moved, old, new)

    async def reachable(self, user: str) -> None:
        """A user can now be messaged in private, and is sent any cards that they are owed."""
        await self.call(self.gateway.reachable, user)

    async def is_seated(self, user: str) -> bool:
        """Whether the user sits at or hosts an open table."""
        return await self.call(self.gateway.is_seated, user)

    async def is_served(self) -> bool:
        """Whether any worker is running."""
        return await self.call(self.gateway.is_served)

    async def settled(self) -> bool:
        """Whether all commands are applied, no computer move is pending and all posts are out."""
        return await self.call(self.gateway.settled)

    async def recall(self, key: str, *, user: str | None = None, version: int = 1) -> str | None:
        """The note, if it was kept in this `version` of its format."""
        return await self.call(self.gateway.recall, _versioned(key, version), user)

    async def remember(
        self, key: str, value: str | None, *, user: str | None = None, days: float = 400, version: int = 1
    ) -> None:
        """Keeps a note for the adapter, or with None drops it. `forget` erases the notes about a `user`."""
        await self.call(self.gateway.remember, _versioned(key, version), value, user, days)

    async def remember_about(
        self, user: str, key: str, value: str, *, days: float = 400, version: int = 1
    ) -> None:
        """Keeps a note that `recall` finds with no user, and that `forget` erases with this one."""
        await self.call(self.gateway.remember_about, user, _versioned(key, version), value, days)

    async def call(
        self, function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """Runs a method of the gateway off the event loop, until Redis answers."""
        while True:
            try:
                result = await asyncio.to_thread(function, *args, **kwargs)
            except Unavailable as error:
                if not self._in_outage:
                    log.warning("waiting for Redis", reason=str(error))
                self._in_outage = True
                await asyncio.sleep(0.25)
            else:
                self._in_outage = False
                return result

    def _submit_together(self, messages: Sequence[Message]) -> list[bool]:
        return [self.gateway.submit(messages[0])] if len(messages) == 1 else self.gateway.submit_all(messages)


class Pooled(Generic[Item, Result]):
    """Lets the calls that many tasks make at about the same time share one trip to Redis.

    `function` gives a result for each of its items, and may be called again after an outage.
    """

    def __init__(self, service: Service, function: Callable[[Sequence[Item]], Sequence[Result]]) -> None:
        self._service = service
        self._function = function
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._task: asyncio.Task[None] | None = None

    async def call(self, item: Item) -> Result:
        answer: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, answer))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())
        return await answer

    async def _work(self) -> None:
        while self._waiting:
            calls, self._waiting = self._waiting, []
            try:
                results = await self._service.call(self._function, [item for item, _ in calls])
            except Exception as error:
                for _, answer in calls:
                    if not answer.done():
                        answer.set_exception(error)
            else:
                for (_, answer), result in zip(calls, results, strict=True):
                    if not answer.done():
                        answer.set_result(result)


def _versioned(key: str, version: int) -> str:
    """Each version of a note has a name of its own, so that no release misreads another's."""
    return key if version == 1 else f"{key}#v{version}"
