"""People in one Matrix room, with the real service behind the bot. They know only what it has said."""

from tests.support.processes import wait_for


class MatrixTable:
    def __init__(self, stack, matrix, *names, room=None, **settings):
        """`room` has options for creating the room, and `settings` are the adapter's."""
        self.stack, self.bot = stack, matrix.bot()
        self.gateway = stack.gateway("matrix")
        self._settings = self.bot.settings | settings
        self.start_adapter()
        self.worker = stack.start_worker()
        self.players = [matrix.person(name) for name in names]
        self.host, *guests = self.players
        self.room = matrix.room(self.host, self.bot, *guests, **room or {})
        self.host.wait_to_read("Hello!")
        self.settle()

    def start_adapter(self):
        self.adapter = self.stack.start_adapter("matrix", **self._settings)

    @property
    def posts(self):
        """The bot's texts in the room, as the host's app last saw them."""
        return self._texts(self.host, public=True)

    def private(self, player):
        player.look()
        return self._texts(player, public=False)

    def settle(self):
        wait_for(self.gateway.settled, "the bot to finish", timeout=60)
        self.host.look()

    def answer_to(self, action):
        """The text of the public posts that `action` brings."""
        before = len(self.posts)
        action()
        self.host.wait_until(lambda: self.posts[before:], "an answer")
        self.settle()
        return "\n".join(seen.text for seen in self.posts[before:])

    def say(self, player, text, **more):
        return self.answer_to(lambda: player.say(self.room, text, **more))

    def tap(self, player, label, on=None):
        """Taps the button that starts with `label`, by default on the last post that has buttons."""
        on = on or self.prompt
        key = next(button for button in on.buttons if button.startswith(label))
        return self.answer_to(lambda: player.react(on, key))

    def open(self, game):
        """Everyone joins and accepts their private room, and the host starts."""
        self.say(self.host, f"!new {game}")
        for player in self.players:
            self.tap(player, "Join")
        for player in self.players:
            player.look()
        return self.tap(self.host, "Start")

    @property
    def prompt(self):
        return next(seen for seen in reversed(self.posts) if seen.buttons)

    @property
    def asked(self):
        """The player whom the last prompt alerted. Of two, the second answers first."""
        alert = next(seen for seen in reversed(self.posts) if seen.mentions and seen.buttons)
        user = alert.mentions[-1 if alert is self.prompt else 0]
        return next(player for player in self.players if player.id == user)

    def move(self, *liked):
        """The player asked taps the first of the `liked` buttons that they are shown."""
        shown = self.prompt.buttons
        label = next((like for like in liked for button in shown if button.startswith(like)), shown[0])
        return self.tap(self.asked, label)

    def play_out(self, *liked):
        for _ in range(300):
            if "Final places" in self.posts[-1].text:
                return self.posts[-1].text
            self.move(*liked)
        raise AssertionError("the game did not end")

    def _texts(self, reader, *, public):
        own = (seen for seen in reader.seen if seen.sender == self.bot.id and "info" not in seen.content)
        return [seen for seen in own if (seen.room == self.room) == public]
