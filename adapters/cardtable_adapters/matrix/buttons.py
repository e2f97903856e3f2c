"""Matrix has no buttons. A group gets reactions in their place, and a private room gets a poll."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Self

from cardtable.chat import Button, Post
from cardtable_adapters.buttons import StoredButtons
from cardtable_adapters.matrix.digest import digest
from cardtable_adapters.service import Service

POLL_START = "org.matrix.msc3381.poll.start"
POLL_RESPONSE = "org.matrix.msc3381.poll.response"

# nheko cuts a reaction off after about this many characters, and Element X after one more.
_SHOWN = 15
_MOST_KEPT = 60


def reactions(buttons: Iterable[Button]) -> dict[str, Button]:
    """Each button by its reaction. Labels that would look alike when cut off lose their first words.

    A label whose price would be cut off is left out, since it would show less than it costs.
    """
    keyed = {button.label: button for button in buttons if not button.url}
    while True:
        looks = Counter(key[:_SHOWN] for key in keyed)
        shorter = [key.partition(" ")[2] or key if looks[key[:_SHOWN]] > 1 else key for key in keyed]
        if shorter == list(keyed) or len(set(shorter)) < len(keyed):
            return {key: button for key, button in keyed.items() if not _hides_price(key)}
        keyed = dict(zip(shorter, keyed.values(), strict=True))


def _hides_price(key: str) -> bool:
    return "$" in key and len(key) > _SHOWN and any(letter.isdigit() for letter in key[_SHOWN:])


class Asked(StoredButtons):
    """What one of the bot's events asked. Keys are kept as digests, as labels may hold players' names."""

    @classmethod
    def by(cls, post: Post, keyed: Mapping[str, Button] | None = None) -> Self:
        """`keyed` has each button by its reaction or its poll answer's id."""
        keyed = reactions(post.buttons) if keyed is None else keyed
        return cls.of(post, {digest(key): button for key, button in keyed.items()})

    @classmethod
    async def recall(cls, service: Service, room_id: str, event_id: str) -> Self | None:
        return await cls.load(service, f"asked {digest(room_id, event_id)}")

    async def remember(self, service: Service, room_id: str, event_id: str) -> None:
        await self.save(service, f"asked {digest(room_id, event_id)}")

    def pressed(self, label: str) -> Button | None:
        return self.button(digest(label), label)

    def after(self, earlier: Self) -> Self:
        """With the buttons of an earlier edit, which players' own reactions may keep in view."""
        outdated = [(key, meant) for key, meant in earlier.buttons.items() if key not in self.buttons]
        buttons = dict(outdated[-_MOST_KEPT:])
        games = {key: game for key, game in earlier.games.items() if key in buttons}
        turn = earlier.turn if self.turn is None else self.turn
        return type(self)(turn=turn, buttons=buttons | self.buttons, games=games | self.games)
