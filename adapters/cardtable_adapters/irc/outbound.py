"""What the bot says on one connection, a line at a time."""

import structlog

from cardtable.chat import Line, Span, clean
from cardtable_adapters.adapter import ChatGone, Muted, RetryLater, Unreachable
from cardtable_adapters.irc.channels import Channels
from cardtable_adapters.irc.events import Event
from cardtable_adapters.irc.identities import Identities
from cardtable_adapters.irc.lines import pack
from cardtable_adapters.irc.link import Link
from cardtable_adapters.irc.membership import Membership
from cardtable_adapters.wording import Wording

log = structlog.get_logger()

_WORDING = Wording(__package__)
_CAUSES = {"401": "absent", "477": "registered_only", "486": "registered_only", "716": "accept"}
_RETRY_SECONDS = 5
_TOO_MANY_TARGETS = "707"
# A server that limits targets allows a new one each minute, and a player's own message frees theirs at once.
_TARGET_RETRY_SECONDS = 15
# After a longer silence the link may have stalled, with a change of nick still to come.
_FRESH_SECONDS = 5


class Outbound:
    def __init__(
        self, link: Link, identities: Identities, membership: Membership, channels: Channels, prefix: str
    ) -> None:
        self._link = link
        self._identities = identities
        self._membership = membership
        self._channels = channels
        self._prefix = prefix
        self._muted: set[str] = set()
        #: Of each channel's last post.
        self.languages: dict[str, str] = {}
        self._asked_for_voice: set[str] = set()

    async def say(self, chat: str, text: str) -> None:
        if chat in self._membership:
            error = await self._send(chat, text)
            if error is None:
                self._muted.discard(chat)
                return
            if chat not in self._muted:
                self._muted.add(chat)
                log.warning("cannot speak in a channel", channel=chat, reason=clean(error.reason, 200))
            # A kick may be the cause.
            await self._link.caught_up()
        raise Muted(_RETRY_SECONDS) if self._channels.is_wanted(chat) else ChatGone

    async def say_in_private(self, user: str, text: str, language: str) -> None:
        nick = await self._nick_of(user)
        if nick is None:
            raise Unreachable(self._words("absent", language))
        error = await self._send(nick, text)
        if error and error.command == _TOO_MANY_TARGETS:
            await self._ask_for_voice(nick, language)
            raise RetryLater(_TARGET_RETRY_SECONDS)
        if error:
            raise Unreachable(self._words(_CAUSES.get(error.command, "blocked"), language, nick=nick))

    async def alerting(self, line: Line) -> Line:
        """A client alerts its user only at their present nick, which the table may not know."""
        return line._replace(spans=tuple([await self._with_nick(span) for span in line.spans]))

    async def _with_nick(self, span: Span) -> Span:
        seen = await self._identities.last_seen(span.user) if span.kind == "mention" and span.user else None
        if seen and seen.nick and not self._link.network.same(seen.nick, span.text.partition(" ")[0]):
            return span._replace(text=f"{span.text} ({seen.nick})")
        return span

    async def _nick_of(self, user: str) -> str | None:
        """The player's last nick, if it is still theirs. It is checked anew when they change it meanwhile."""
        await self._link.caught_up()
        seen = await self._identities.last_seen(user)
        while seen:
            if await self._holds(user, seen.nick):
                return seen.nick
            latest = await self._identities.last_seen(user)
            seen = latest if latest != seen else None
        return None

    async def _holds(self, user: str, nick: str) -> bool:
        # The server tells of every change to a channel's members, and charges a WHOIS as several lines.
        member = self._membership.holder_of(nick)
        if member and self._link.silence < _FRESH_SECONDS and await self._identities.is_player(member, user):
            await self._link.caught_up()
            if self._membership.holder_of(nick) == member:
                return True
        holder = await self._link.holder_of(nick)
        await self._link.caught_up()
        return holder is not None and await self._identities.is_player(holder, user)

    async def _ask_for_voice(self, nick: str, language: str) -> None:
        """Voice in a channel that a player is in lifts the limit on targets. Each channel is asked once."""
        for chat in set(self._membership.chats_of(nick)) - self._asked_for_voice:
            self._asked_for_voice.add(chat)
            log.warning("the server limits whom the bot may message: give it voice (+v)", channel=chat)
            advice = self._words("too_many_targets", self.languages.get(chat, language), channel=chat)
            for text in pack([Line("news", (Span("text", advice),))], self._prefix):
                await self._send(chat, text)

    async def _send(self, target: str, text: str) -> Event | None:
        replies = await self._link.ask(("PRIVMSG", target, text))
        return next((reply for reply in replies if reply.is_error), None)

    def _words(self, key: str, language: str, **facts: str) -> str:
        return _WORDING.text(f"irc.{key}", language, prefix=self._prefix, bot=self._link.nick, **facts)
