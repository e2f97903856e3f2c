"""What the tests of a table's hosting share."""

from collections import defaultdict
from dataclasses import replace

from cardtable.table.proof.verify import verify
from tests.support.tables import Room

MINUTE, HOUR, DAY = 60, 3600, 86400


class RoomWithOutages(Room):
    """It keeps the start and the end of each outage, as Redis does."""

    def __init__(self, **settings):
        super().__init__(**settings)
        self.outages = defaultdict(list)

    def outage(self, seconds, platform="test"):
        before, began = len(self.heard), self.now
        self.down.add(platform)
        self.wait(seconds)
        self.outages[platform].append((began, self.now))
        self.bring_back(platform)
        return self.heard[before:]

    def attendance(self, table):
        return replace(super().attendance(table), outages=self.outages)


def said(heard):
    """All that the groups heard."""
    return "\n".join(h.text for h in heard if h.chat)


def player(room, name):
    return next(each for each in room.table_of().match.players if each.given_name == name.title())


def play_safely(room, until, seconds=0):
    """Whoever is asked takes `seconds`, and then keeps their stake as small as they can."""
    for _ in range(500):
        if until():
            return
        room.wait(seconds)
        prompt = room.prompt()
        move = next(move for move in ("check", "stand", "call", "pass", "fold") if move in _names(prompt))
        room.say(prompt.post.prompt.users[0], f"!{move}")
    raise AssertionError("it never comes to that")


def verified(room):
    """Ends the game, and returns what `verify` makes of its proof."""
    if room.table_of().match:
        room.say("admin", "!end", admin=True)
    record = room.say("admin", "!proof")[0].post.file.text.splitlines()
    told = "\n".join(verify(room.config.games, record))
    assert "Verified" in told
    return told


def _names(prompt):
    return [command.split()[0] for command in prompt.commands]
