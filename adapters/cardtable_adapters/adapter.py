"""What an adapter is. docs/adapters.md describes the life of one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Self

from cardtable.chat import Batch, Recipient

if TYPE_CHECKING:
    from cardtable_adapters.service import Service


@dataclass(frozen=True, slots=True)
class Surroundings:
    """`data_dir` is for what cannot live in Redis, such as encryption keys."""

    data_dir: Path
    prefix: str = "!"


class Fatal(Exception):
    """The adapter cannot go on until the operator acts. The message is one line that says how."""


class RetryLater(Exception):
    """The batch was not sent, and this recipient must wait."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"retry in {seconds} s")
        self.seconds = seconds


class NothingSent(RetryLater):
    """No part of the batch went out, so it may come back with the posts that have followed it."""


class Muted(RetryLater):
    """This chat does not let the bot post for now. Its posts wait, and are counted apart from a backlog."""


class Unreachable(Exception):
    """A private batch cannot be sent, and is dropped. The table passes `advice` on to the player, once.

    `advice` is one or more sentences that follow "I can't message you in private."
    """

    def __init__(self, advice: str) -> None:
        super().__init__(advice)
        self.advice = advice


class ChatGone(Exception):
    """The bot is no longer in the chat. Its posts are dropped and its table is closed."""


class Adapter(ABC):
    """Turns one platform's events into messages, and batches of posts into its calls."""

    #: The settings that must be present for `serve` to run this adapter unasked, without `CARDTABLE_`.
    needs: ClassVar[tuple[str, ...]] = ()
    #: Whether it talks through standard input and output, so that `serve` ends when it does.
    foreground: ClassVar[bool] = False
    #: The most posts that `send` is given at once.
    batch_limit: ClassVar[int] = 1
    #: Whether `send` never waits. Then it is given one post at a time, in the order of all chats together.
    instant: ClassVar[bool] = False
    #: Whether it can edit and delete its messages. Only then is it given `live` and `quiet` posts.
    edits: ClassVar[bool] = False
    #: Whether a press can be answered in a pop-up, which shows a player their cards with no private chat.
    popups: ClassVar[bool] = False
    #: Whether any number of processes may serve its platform at once. Otherwise all but one stand by.
    shared: ClassVar[bool] = False
    #: Names its users and chats in Redis.
    platform: str

    @classmethod
    @abstractmethod
    def from_settings(cls, surroundings: Surroundings) -> Self:
        """Reads the settings, without touching the network. Raises `BadSetting`."""

    @abstractmethod
    async def listen(self, service: "Service") -> None:
        """Connects, and hands messages over until it is cancelled or its input ends. Raises `Fatal`.

        It waits out the platform's outages itself, and reports them with `service.connected` and
        `service.disconnected`. Nothing is sent while it is disconnected.
        """

    async def wait_to_send(self, to: Recipient) -> None:  # noqa: B027
        """Returns when the flood limits allow a send. Posts that arrive meanwhile join the batch."""

    @abstractmethod
    async def send(self, batch: Batch) -> None:
        """Delivers all of a batch. It runs for many recipients at once, but one at a time for each.

        Raises `RetryLater`, `Unreachable`, `ChatGone` or `Fatal`. After any other error the same
        batch is tried again, with back-off.
        """

    async def flush(self) -> None:  # noqa: B027
        """For an `instant` adapter that buffers: posts count as delivered only when this has returned."""

    async def check_login(self) -> str:
        """For `cardtable doctor`: says who the bot is on the platform, or raises `Fatal`."""
        return "needs no login"
