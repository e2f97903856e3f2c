"""People in one IRC channel with the real service behind the bot. They know only what the bot has said."""

import re
from itertools import zip_longest

from tests.support.processes import wait_for

_ASKED = re.compile(
    r"(\S+?)(?: \(\S+\))?, (?:your bet|hit or stand|your move|choose three|will you|anything)"
)
_ASKED_TO_EAT = re.compile(r"(\w+)(?:(?:, \w+)* and \w+)?: who eats")


class IrcTable:
    def __init__(self, stack, server, *nicks, workers=1, accounts=(), **settings):
        self.stack = stack
        self.server = server
        self.settings = server.settings("#cards") | settings
        self.gateway = stack.gateway("irc")
        self.watcher = server.client("watcher", "#cards")
        self.adapter = stack.start_adapter("irc", **self.settings)
        self.workers = [stack.start_worker() for _ in range(workers)]
        logins = {nick: {"account": True} for nick in accounts}
        self.players = {nick: server.client(nick, "#cards", **logins.get(nick, {})) for nick in nicks}
        self.watcher.hear("Hello!")
        self.settle()

    def settle(self):
        """Waits until everyone has all that the bot has to say."""
        wait_for(self.gateway.settled, "the bot to finish")
        for client in (self.watcher, *self.players.values()):
            client.do()

    def say(self, client, text):
        """Returns the public answer."""
        before = len(self.watcher.public)
        client.say(text)
        wait_for(lambda: self.watcher.public[before:], f"an answer to {text!r}")
        self.settle()
        return " | ".join(self.watcher.public[before:])

    def cards(self, client):
        """The private answer to `!cards`."""
        before = len(client.private)
        client.say("!cards")
        wait_for(lambda: client.private[before:], "an answer in private")
        self.settle()
        return client.private[-1]

    def open(self, game, *joining_with):
        host = next(iter(self.players.values()))
        self.say(host, f"!new {game}")
        for player, choice in zip_longest(self.players.values(), joining_with, fillvalue=""):
            self.say(player, f"!join {choice}")
        return self.say(host, "!start")

    def asked(self):
        """The player whom the last prompt asks, and the commands that it shows them."""
        text = " | ".join(self.watcher.public)
        prompt = max([*_ASKED.finditer(text), *_ASKED_TO_EAT.finditer(text)], key=re.Match.start)
        return self.players[prompt[1]], re.findall(
            r"!(\w+)", text[prompt.end() :].partition("Type ")[2].split(" | ")[0]
        )

    def move(self, *liked):
        """The player asked types the first of the `liked` moves that they are shown."""
        player, shown = self.asked()
        return self.say(player, "!" + next(move for move in liked if move.split()[0] in shown))

    def restart_adapter(self):
        self.adapter = self.stack.start_adapter("irc", **self.settings)
