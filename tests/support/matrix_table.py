"""People in one Matrix room, with the real service behind the bot. They know only what it has said."""

import re

from tests.support.processes import wait_for

#: Buttons that bring a game to its end.
TO_THE_END = ("Yes", "Call", "All in", "Stand", "Auto", "Accept")


class MatrixTable:
    def __init__(self, stack, matrix, *names, room=None, app=None, **settings):
        """`room` has options for creating the room, `app` makes a player. `settings` are the adapter's."""
        self.stack, self.bot = stack, matrix.bot()
        self.gateway = stack.gateway("matrix")
        self._settings = self.bot.settings | settings
        self.start_adapter()
        self.worker = stack.start_worker()
        self.players = [(app or matrix.person)(name) for name in names]
        self.by_name = dict(zip(names, self.players, strict=True))
        self.host, *guests = self.players
        self.room = matrix.room(self.host, self.bot, *guests, **room or {})
        self.host.wait_to_read("Hello!")
        self.settle()

    def start_adapter(self):
        self.adapter = self.stack.start_adapter("matrix", **self._settings)

    @property
    def posts(self):
        """The bot's texts in the room, as the host's app last saw them."""
        return [s for s in self.host.seen if s.sender == self.bot.id and s.room == self.room and s.is_text]

    @property
    def said(self):
        return "\n".join(seen.text for seen in self.posts)

    def private(self, player):
        return [seen for seen in player.read(by=self.bot) if seen.room != self.room and seen.is_text]

    def poll(self, player):
        """The newest in their private room."""
        return next((seen for seen in reversed(player.read(by=self.bot)) if seen.is_poll), None)

    def settle(self):
        wait_for(self.gateway.settled, "the bot to finish", timeout=90)
        self.host.look()

    def answer_to(self, action):
        """The text of the public posts that `action` brings or changes."""
        before, earlier = {seen.id: seen.text for seen in self.posts}, self._inputs_seen()
        action()
        wait_for(lambda: self._inputs_seen() != earlier, "the command to be handed over", timeout=60)
        self.settle()
        return "\n".join(seen.text for seen in self.posts if before.get(seen.id) != seen.text)

    def say(self, player, text, **more):
        return self.answer_to(lambda: player.say(self.room, text, **more))

    def tap(self, player, label, on=None):
        """Taps the button that starts with `label`, by default on the last post that has buttons."""
        on = on or self.prompt
        key = _first_of([label], on)
        assert key, f"no {label} among {on.buttons} under:\n{on.text}"
        return self.answer_to(lambda: player.tap(on, key))

    def open(self, game):
        """Everyone joins and accepts their private room, and the host starts."""
        self.say(self.host, f"!new {game}")
        for player in self.players:
            self.tap(player, "Join")
        self.accept_invitations()
        return self.tap(self.host, "Start")

    def accept_invitations(self):
        """Returns when the bot knows of it, which it does once it has read a later command."""
        for player in self.players:
            player.look()
        self.answer_to(lambda: self.host.say(self._own_room(self.host), "tables"))

    @property
    def prompt(self):
        return next(seen for seen in reversed(self.posts) if seen.buttons)

    @property
    def asked(self):
        """The player whom the last prompt addresses first."""
        addressed = rf"^({'|'.join(self.by_name)})(?:, | and \w+: |: who|: anything)"
        names = re.findall(addressed, self.said, re.MULTILINE)
        assert names, f"nobody is asked in:\n{self.said[-1500:]}"
        return self.by_name[names[-1]]

    def move(self, *liked, private=False):
        """The player asked taps the first of the `liked` buttons, in their private room if need be."""
        player = self.asked
        on = self.poll(player)
        if not on and (private or not _first_of(liked, self.prompt)) and "More…" in self.prompt.buttons:
            self.tap(player, "More…")
            on = self.poll(player)
        on = on or self.prompt
        return self.tap(player, _first_of(liked, on) or on.buttons[0], on)

    def play_out(self, *liked, **how):
        for _ in range(100):
            if "Final places" in self.posts[-1].text:
                return self.posts[-1].text
            self.move(*liked, **how)
        raise AssertionError(f"the game did not end:\n{self.said[-2000:]}")

    def _own_room(self, player):
        return next(
            room for room in player.account.ask("GET", "joined_rooms")["joined_rooms"] if room != self.room
        )

    def _inputs_seen(self):
        """It changes with every command, and with no nudge or clock."""
        redis = self.stack.database.redis
        return {key: redis.getrange(key, 0, 3) for key in redis.scan_iter("ct:seen:*")}


def _first_of(liked, seen):
    """Players' own taps keep calls at old prices in view, so the price is read from the prompt."""
    price = re.findall(r"(\$[\d,]+) to call", seen.text)[-1:]
    live = [
        key
        for key in seen.buttons
        if seen.is_poll or not key.startswith("Call $") or key.split()[1:2] == price
    ]
    return next((key for like in liked for key in live if key.startswith(like)), None)
