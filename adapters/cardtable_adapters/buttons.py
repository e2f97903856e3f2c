"""What a button meant, from when it is sent until it is pressed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, Self

from pydantic import BaseModel, ValidationError

from cardtable.chat import Button, Message, Post
from cardtable_adapters.service import Service

#: Outlasts the longest clock and the longest pause.
DAYS_KEPT = 30


def press(message: Message, button: Button, prefix: str) -> Message:
    """`message`, which says who pressed and where, as the command that the button stands for."""
    return replace(message, text=prefix + button.command, turn=button.turn, game=button.game, addressed=True)


class StoredButtons(BaseModel):
    """What one message asked, for a platform whose presses bring back only a key such as a label.

    `turn` is that of its prompt, for a reply to it. A key is stored, so it must not hold a player's name.
    """

    format: Literal[1] = 1
    turn: int | None
    buttons: dict[str, tuple[str, int | None]]
    games: dict[str, str] = {}

    @classmethod
    def of(cls, post: Post, keyed: Mapping[str, Button]) -> Self:
        return cls(
            turn=post.prompt.number if post.prompt else None,
            buttons={key: (button.command, button.turn) for key, button in keyed.items()},
            games={key: button.game for key, button in keyed.items() if button.game},
        )

    @classmethod
    async def load(cls, service: Service, note: str) -> Self | None:
        """None if it has expired, or is a newer release's."""
        try:
            return cls.model_validate_json(await service.recall(note) or "")
        except ValidationError:
            return None

    async def save(self, service: Service, note: str) -> None:
        await service.remember(note, self.model_dump_json(), days=DAYS_KEPT)

    def button(self, key: str, label: str = "") -> Button | None:
        found = self.buttons.get(key)
        return Button(label, *found, game=self.games.get(key, "")) if found else None
