"""What a server says about its own ways, in numeric 005."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase, ascii_uppercase

_CASE_MAPPINGS = {
    "ascii": str.maketrans(ascii_uppercase, ascii_lowercase),
    "rfc1459": str.maketrans(ascii_uppercase + "[]\\~", ascii_lowercase + "{}|^"),
    "strict-rfc1459": str.maketrans(ascii_uppercase + "[]\\", ascii_lowercase + "{}|"),
    "rfc1459-strict": str.maketrans(ascii_uppercase + "[]\\", ascii_lowercase + "{}|"),
}


class Network:
    def __init__(self) -> None:
        self._features = {"CASEMAPPING": "rfc1459", "PREFIX": "(ov)@+", "CHANMODES": "b,k,l,imnpst"}

    def learn(self, tokens: Sequence[str]) -> None:
        for token in tokens:
            name, _, value = token.partition("=")
            self._features[name] = value

    def fold(self, name: str) -> str:
        """The form in which this server compares nicks, accounts and channels."""
        mapping = _CASE_MAPPINGS.get(self._features["CASEMAPPING"])
        return name.translate(mapping) if mapping else name.lower()

    def same(self, one: str, other: str) -> bool:
        return self.fold(one) == self.fold(other)

    @property
    def bot_mode(self) -> str:
        return self._features.get("BOT", "")

    @property
    def replays_history(self) -> bool:
        """Whether a channel may repeat its last lines to whoever joins it."""
        return "H" in self._channel_modes[2]

    @property
    def operator_modes(self) -> set[str]:
        """Channel operator, and every rank above it."""
        modes = "".join(self._ranks.values())
        return set(modes[: modes.find("o") + 1])

    def ranks_in(self, flags: str) -> set[str]:
        """The modes that the flags of a WHO reply, such as H@+, stand for."""
        return {mode for symbol, mode in self._ranks.items() if symbol in flags}

    def rank_changes(self, params: Sequence[str]) -> Iterator[tuple[str, str, bool]]:
        """The nick, the mode and whether it was given, for each rank in a change like +ko key ann."""
        lists, always, when_set = self._channel_modes[:3]
        ranks = self._ranks.values()
        arguments = iter(params[1:])
        given = True
        for mode in params[0]:
            if mode in "+-":
                given = mode == "+"
            elif mode in ranks:
                yield next(arguments, ""), mode, given
            elif mode in lists + always or (given and mode in when_set):
                next(arguments, "")

    @property
    def _channel_modes(self) -> list[str]:
        return [*self._features["CHANMODES"].split(","), "", ""]

    @property
    def _ranks(self) -> dict[str, str]:
        prefix = re.fullmatch(r"\((.*)\)(.*)", self._features["PREFIX"])
        return dict(zip(prefix[2], prefix[1], strict=False)) if prefix else {}
