"""What the bot receives on one connection, dealt with strictly in order."""

import re
import uuid
from contextlib import suppress
from dataclasses import replace

from cardtable.chat import Mention, Message
from cardtable_adapters.irc.channels import Channels
from cardtable_adapters.irc.events import Event, Person
from cardtable_adapters.irc.identities import Identities
from cardtable_adapters.irc.lines import message_id, strip_controls
from cardtable_adapters.irc.link import Link
from cardtable_adapters.irc.membership import Membership
from cardtable_adapters.service import Service

_ADDRESSED = re.compile(r"\s*@?([^\s:,]+)[:,]\s*(\S.*)")


class Inbound:
    def __init__(
        self, link: Link, service: Service, identities: Identities, membership: Membership, channels: Channels
    ) -> None:
        self._link = link
        self._fold = link.network.fold
        self._service = service
        self._identities = identities
        self._membership = membership
        self._channels = channels
        # What is said in a channel before the server has listed its operators.
        self._early: dict[str, list[Event]] = {}

    async def run(self) -> None:
        async for event in self._link.events():
            with suppress(ConnectionError):
                await self._handle(event)

    async def _handle(self, event: Event) -> None:
        match event.command, event.params, event.sender:
            case "PRIVMSG", (target, text), Person() as sender:
                if self._fold(target) in self._early:
                    self._early[self._fold(target)].append(event)
                elif self._is_someone_speaking(event, sender):
                    await self._said(sender, target, text, event.tags.get("msgid") or uuid.uuid4().hex)
            case "JOIN", (channel, *_), Person() as sender:
                await self._joined(sender, self._fold(channel))
            case "352", (_, channel, user, host, _, nick, flags, *_), _:
                self._membership.add(self._fold(channel), Person(nick, f"{user}@{host}"), flags)
            case "315", (_, channel, *_), _:
                await self._listed(self._fold(channel))
            case ("PART", (channel, *_), Person(nick)) | ("KICK", (channel, nick, *_), _):
                await self._left(nick, self._fold(channel))
            case "QUIT", _, Person(nick):
                self._membership.remove(nick)
            case "NICK", (nick, *_), Person() as sender:
                await self._changed(sender, replace(sender, nick=nick))
            case "CHGHOST", (user, host), Person() as sender:
                await self._changed(sender, replace(sender, mask=f"{user}@{host}"))
            case "ACCOUNT", (account,), Person() as sender:
                await self._changed(sender, replace(sender, account="" if account == "*" else account))
            case "MODE", (channel, *changes), _ if changes:
                self._membership.change_modes(self._fold(channel), changes)
            case "INVITE", (nick, channel, *_), _ if self._is_me(nick):
                self._channels.invited(self._fold(channel))

    def _is_someone_speaking(self, event: Event, sender: Person) -> bool:
        # A message in a batch is history, and one that starts with byte 01 is CTCP.
        if "batch" in event.tags or event.reason.startswith("\x01"):
            return False
        return not ("bot" in event.tags or self._membership.is_bot(sender.nick) or self._is_me(sender.nick))

    async def _said(self, sender: Person, target: str, text: str, unique: str) -> None:
        chat = None if self._is_me(target) else self._fold(target)
        if chat and chat not in self._membership:
            return
        self._membership.change(sender, sender)
        text = strip_controls(text)
        to = _ADDRESSED.fullmatch(text)
        message = Message(message_id(sender.nick, unique), chat, "", text, sender.nick)
        if to and self._is_me(to[1]):
            message = replace(message, text=to[2], addressed=True)
        if self._service.is_command(message):
            admin = chat is not None and self._membership.is_operator(sender.nick, chat)
            user = await self._identities.identify(sender)
            mentions = await self._mentions(message.text)
            await self._service.submit(replace(message, user=user, admin=admin, mentions=mentions))

    async def _mentions(self, text: str) -> tuple[Mention, ...]:
        """The player whose nick follows the command: the table may know them by an earlier one."""
        for word in text.split()[1:2]:
            member = self._membership.holder_of(word.lstrip("@").rstrip(".,:"))
            if member and (user := await self._identities.id_of(member)):
                return (Mention(word, user),)
        return ()

    async def _joined(self, person: Person, chat: str) -> None:
        if not self._is_me(person.nick):
            self._membership.add(chat, person)
            await self._identities.recognise(person)
        elif self._channels.is_wanted(chat):
            self._membership.enter(chat)
            self._early[chat] = []

    async def _listed(self, chat: str) -> None:
        early = self._early.pop(chat, [])
        # Without batches, nothing tells a replayed move from a new one.
        if not self._link.network.replays_history:
            for event in early:
                await self._handle(event)

    async def _left(self, nick: str, chat: str) -> None:
        self._membership.remove(nick, chat)
        if self._is_me(nick) and chat in self._membership:
            await self._channels.thrown_out(chat)

    async def _changed(self, before: Person, after: Person) -> None:
        self._membership.change(before, after)
        if self._is_me(before.nick):
            self._link.nick = after.nick
        else:
            await self._identities.follow(before, after)

    def _is_me(self, nick: str) -> bool:
        return self._link.network.same(nick, self._link.nick)
