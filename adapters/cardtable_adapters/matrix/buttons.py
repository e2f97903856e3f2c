"""Matrix has no buttons. A group gets reactions in their place, and a private room gets a poll."""

import re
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
_FEWEST_LETTERS = 3
_MOST_KEPT = 60
# The words before the first number, and all from there to the last digit.
_PRICED = re.compile(r"(\D+) (\S*\d(?:.*\d)?)")


def reactions(buttons: Iterable[Button]) -> dict[str, Button]:
    """Each button by its reaction. One that cannot show its whole price is left out."""
    keyed = _told_apart({button.label: button for button in buttons if not button.url})
    keys = [_with_price_in_view(key) for key in keyed]
    return {
        key: button for key, button in zip(keys, keyed.values(), strict=True) if key and keys.count(key) == 1
    }


def _told_apart(keyed: dict[str, Button]) -> dict[str, Button]:
    """Labels that would look alike when cut off lose their first words."""
    while True:
        looks = Counter(key[:_SHOWN] for key in keyed)
        shorter = [key.partition(" ")[2] or key if looks[key[:_SHOWN]] > 1 else key for key in keyed]
        if shorter == list(keyed) or len(set(shorter)) < len(keyed):
            return keyed
        keyed = dict(zip(shorter, keyed.values(), strict=True))


def _with_price_in_view(label: str) -> str | None:
    """A price that is cut off shows less than the move costs, so the words before it give way.

    Any number may be a price, since not every language writes a dollar sign.
    """
    if not any(letter.isdigit() for letter in label[_SHOWN:]):
        return label
    found = _PRICED.match(label)
    if found is None or (letters := _SHOWN - len(f"… {found[2]}")) < _FEWEST_LETTERS:
        return None
    return f"{found[1][:letters].rstrip()}… {label[found.start(2) :]}"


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
