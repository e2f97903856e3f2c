"""One table shared by a Telegram group, a Matrix room and an IRC channel, with a player in each."""

import re

import pytest

pytest.importorskip("telegram", reason="install cardtable[telegram]")

from cardtable.store.reader import RedisReader
from cardtable_workers.runtime.wiring import installed_games
from tests.support.irc_servers import Ngircd
from tests.support.irc_table import IrcTable
from tests.support.matrix import matrix
from tests.support.matrix_table import MatrixTable
from tests.support.processes import wait_for
from tests.support.telegram import telegram
from tests.support.telegram_table import Evening

pytestmark = pytest.mark.xdist_group("synapse")

__all__ = ["matrix", "telegram"]

TO_THE_END = ("eat", "stand", "auto", "accept", "allin", "call", "check")


class ThreeChats:
    """Ann hosts on Telegram, Bob is on Matrix and Cyd is on IRC."""

    def __init__(self, stack, evening, room, channel):
        self.stack, self.evening, self.room, self.channel = stack, evening, room, channel
        self.ann = evening.telegram.person("Ann")
        self.group = evening.telegram.group(self.ann, has_bot=True)

    def say(self, who, text):
        before = self._posts_written()
        if who == "Ann":
            self.ann.type(re.sub(r"^!(\w+)", r"/\1@maria_bot", text), self.group)
        elif who == "Bob":
            self.room.host.say(self.room.room, text)
        else:
            self.channel.players["Cyd"].say(text)
        wait_for(lambda: self._posts_written() > before, f"an answer to {text}")
        self.evening.settle()
        self.room.settle()
        self.channel.settle()

    def public(self):
        room = "\n".join(seen.text for seen in self.room.posts)
        return [self.group.transcript, room, "\n".join(self.channel.watcher.public)]

    def private(self):
        room = "\n".join(seen.text for seen in self.room.private(self.room.host))
        return [self.ann.private.transcript, room, "\n".join(self.channel.players["Cyd"].private)]

    def code(self):
        self.say("Ann", "!link")
        return re.findall(r"link\S* (\S+)\n", self.group.transcript)[-1]

    def asked(self):
        """Who is to move and their commands, or None once the game is over."""
        for name in self.stack.database.redis.hkeys("ct:open"):
            table, saved = RedisReader(self.stack.database).table(name)
            game = installed_games()[table.match.game]
            state = game.load(saved, game.version)
            seat = game.prompt(state).seats[0]
            return table.match.players[seat].name, [
                o.command for o in game.offers(game.view(state, None), seat)
            ]
        return None

    def play_out(self):
        for _ in range(100):
            if not (asked := self.asked()):
                return
            move = next(move for move in TO_THE_END if move in asked[1])
            # On Telegram one tap can send the bare command, so the table would ask first.
            self.say(asked[0], "!allin yes" if move == "allin" else f"!{move}")
        raise AssertionError("the game did not end")

    def _posts_written(self):
        return int(self.stack.database.redis.get("ct:posts"))


@pytest.fixture
def chats(stack, matrix, telegram):
    with Ngircd() as server, Evening(telegram, stack.gateway("telegram")) as evening:
        channel = IrcTable(stack, server, "Cyd")
        yield ThreeChats(stack, evening, MatrixTable(stack, matrix, "Bob"), channel)


def gather(chats, game):
    chats.say("Ann", f"!new {game} board=off")
    for guest in ("Bob", "Cyd"):
        chats.say(guest, f"!link {chats.code()}")
    for player in ("Ann", "Bob", "Cyd"):
        chats.say(player, "!join")
    chats.say("Cyd", "!start")


def test_a_game_of_each_kind_is_played_to_its_end_from_three_platforms(chats):
    gather(chats, "blackjack quick banter=off stack=20")
    chats.channel.players["Cyd"].say("just chatting")
    for _ in range(3):
        who, _ = chats.asked()
        chats.say(who, f"!check {who} yawns")
    chats.say("Bob", "!end")
    assert "Only the host, Ann" in chats.public()[1]
    for speaker, seen in zip(("Ann", "Bob", "Cyd"), chats.public(), strict=True):
        assert set(re.findall(r"(\w+): \w+ yawns", seen)) >= {"Ann", "Bob", "Cyd"} - {speaker}
        assert "just chatting" not in seen and "your cards:" not in seen
    assert [seen.count("Round 1, your cards") for seen in chats.private()] == [1, 1, 1]
    chats.play_out()

    gather(chats, "pokermon quick")
    hands = [re.findall(r"\w+[♠♥♦♣]", seen.rpartition("you hold")[2]) for seen in chats.private()]
    assert len({card for hand in hands for card in hand}) == 6
    for seen in chats.public():
        assert [card for hand in hands for card in hand if card in seen] == []
    who, _ = chats.asked()
    chats.say(who, f"!challenge {'Cyd' if who == 'Bob' else 'Bob'}")
    chats.play_out()

    winners = [re.findall(r"Final places: 1\. (\w+)", seen) for seen in chats.public()]
    assert len(winners[0]) == 2 and winners == [winners[0]] * 3
    assert all("Damage scored" in seen for seen in chats.public())
