"""Which player a person on IRC is.

A nick proves nothing, since a freed one can be taken at once. Someone who is logged in is their
account. A guest is followed from nick to nick, and when they are gone their id is held for their
user@host. All of it is kept in the service's notes, so a restart forgets nobody.
"""

import hashlib
from itertools import count

from cardtable_adapters.irc.events import Person
from cardtable_adapters.irc.link import Link
from cardtable_adapters.irc.membership import Membership
from cardtable_adapters.service import Service

_ACCOUNT = "account:"
_MOST_GUESTS_OF_A_MASK = 32


class Identities:
    def __init__(self, service: Service, link: Link, membership: Membership) -> None:
        self._service = service
        self._link = link
        self._network = link.network
        self._membership = membership

    async def identify(self, person: Person) -> str:
        """The id of a speaker, who is given one if they are new."""
        guests = await self._guests(person.mask)
        user = await self._known(person, guests)
        if user is None:
            gone = [guest for guest, nick in guests.items() if await self._is_gone(Person(nick, person.mask))]
            if len(gone) > 1:
                gone = [guest for guest in gone if await self._service.is_seated(guest)]
            user = gone[0] if len(gone) == 1 else await self._new_guest(person.mask)
        before = await self.last_seen(user)
        await self._note(user, person)
        if before and (before.nick, before.mask) != (person.nick, person.mask):
            await self._service.reachable(user)
        return user

    async def id_of(self, person: Person) -> str | None:
        """The id of someone who has not spoken, if they are beyond doubt a player we have met."""
        user = await self._known(person, await self._guests(person.mask))
        return user if user and await self.last_seen(user) else None

    async def recognise(self, person: Person) -> None:
        """Notes where a player is now. Of anyone else nothing is kept."""
        if user := await self.id_of(person):
            await self._note(user, person)
            await self._service.reachable(user)

    async def follow(self, before: Person, after: Person) -> None:
        """Someone has a new nick, host or account."""
        guest = self._holder(before.nick, await self._guests(before.mask))
        absent = self._holder(after.nick, await self._guests(after.mask))
        if guest and absent and absent != guest:
            if await self._service.is_seated(guest):
                await self._note(absent, Person("", after.mask))
            else:
                # Back on a second connection, they take over the nick of their dead first one, and its id.
                guest = None
        if guest:
            await self._note(guest, after)
        await self.recognise(after)

    async def last_seen(self, user: str) -> Person | None:
        note = await self._service.recall("seen", user=user)
        if not note:
            return None
        nick, _, mask = note.partition("!")
        return Person(nick, mask)

    async def is_player(self, person: Person, user: str) -> bool:
        """Whether `person` may be shown the cards of `user`."""
        if user.startswith(_ACCOUNT):
            return user == self._account(person)
        return user == self._holder(person.nick, await self._guests(person.mask))

    async def _known(self, person: Person, guests: dict[str, str]) -> str | None:
        guest = self._holder(person.nick, guests)
        # Logging in during a game must not cost a guest their seat.
        if person.account and not (guest and await self._service.is_seated(guest)):
            return self._account(person)
        return guest

    async def _is_gone(self, person: Person) -> bool:
        holder = self._membership.holder_of(person.nick) or await self._link.holder_of(person.nick)
        return holder is None or holder.mask != person.mask

    def _account(self, person: Person) -> str:
        return _ACCOUNT + self._network.fold(person.account)

    def _holder(self, nick: str, guests: dict[str, str]) -> str | None:
        return next((guest for guest, held in guests.items() if held == self._network.fold(nick)), None)

    async def _guests(self, mask: str) -> dict[str, str]:
        """The last nick of each guest at a user@host, which a household or a web gateway may share."""
        seen = {guest: await self.last_seen(guest) for guest in await self._listed(mask)}
        return {guest: self._network.fold(at.nick) for guest, at in seen.items() if at and at.mask == mask}

    async def _new_guest(self, mask: str) -> str:
        numbers = count(1)
        while await self.last_seen(guest := f"guest{next(numbers)}:{_digest(mask)}"):
            pass
        return guest

    async def _note(self, user: str, person: Person) -> None:
        if not user.startswith(_ACCOUNT):
            others = [guest for guest in await self._listed(person.mask) if guest != user]
            guests = [user, *others][:_MOST_GUESTS_OF_A_MASK]
            await self._service.remember(f"guests:{_digest(person.mask)}", " ".join(guests))
        await self._service.remember("seen", f"{person.nick}!{person.mask}", user=user)

    async def _listed(self, mask: str) -> list[str]:
        return (await self._service.recall(f"guests:{_digest(mask)}") or "").split()


def _digest(mask: str) -> str:
    """Stands for a user@host wherever `forget` does not reach."""
    return hashlib.sha256(mask.encode()).hexdigest()[:20]
