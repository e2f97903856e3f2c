"""Reactions as buttons: the bot reacts to its post with each label, and a player taps one."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, Self

from pydantic import BaseModel

from cardtable.chat import Button, Post
from cardtable_adapters.matrix.digest import digest
from cardtable_adapters.service import Service

# Outlasts the longest turn.
_DAYS_KEPT = 14
# Element X cuts a reaction off after this many characters.
_SHOWN = 16


def reactions(buttons: Iterable[Button]) -> dict[str, Button]:
    """Each button by its reaction. Labels that would look alike when cut off lose their first words."""
    keyed = {button.label: button for button in buttons}
    while True:
        looks = Counter(key[:_SHOWN] for key in keyed)
        shorter = [key.partition(" ")[2] or key if looks[key[:_SHOWN]] > 1 else key for key in keyed]
        if shorter == list(keyed) or len(set(shorter)) < len(keyed):
            return keyed
        keyed = dict(zip(shorter, keyed.values(), strict=True))


class Asked(BaseModel):
    """What one of the bot's messages asked. Labels are kept as digests, as they may hold players' names."""

    format: Literal[1] = 1
    turn: int | None
    buttons: dict[str, tuple[str, int | None]]

    @classmethod
    def by(cls, post: Post) -> Self:
        buttons = {digest(key): (b.command, b.turn) for key, b in reactions(post.buttons).items()}
        return cls(turn=post.prompt.number if post.prompt else None, buttons=buttons)

    @classmethod
    async def recall(cls, service: Service, room_id: str, event_id: str) -> Self | None:
        note = await service.recall(f"asked {digest(room_id, event_id)}")
        return cls.model_validate_json(note) if note else None

    async def remember(self, service: Service, room_id: str, event_id: str) -> None:
        await service.remember(f"asked {digest(room_id, event_id)}", self.model_dump_json(), days=_DAYS_KEPT)

    def pressed(self, label: str) -> Button | None:
        found = self.buttons.get(digest(label))
        return Button(label, *found) if found else None
