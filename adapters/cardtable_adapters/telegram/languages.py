"""The language in which the adapter says its own few things to a chat or a person."""

from telegram import User

from cardtable.chat import Batch
from cardtable.chat.catalogue import languages_of
from cardtable.chat.languages import nearest
from cardtable_adapters.rate_limit import Clock
from cardtable_adapters.service import Service
from cardtable_adapters.telegram.places import Place
from cardtable_adapters.telegram.recent import Recent
from cardtable_adapters.telegram.wording import WORDING

_KEPT_FOR = 86400


class Languages:
    """It is that of the table's last post to them. A group's is stored, so that it outlasts a restart."""

    def __init__(self, service: Service, clock: Clock) -> None:
        self._service = service
        self._known: Recent[Place, str] = Recent(clock, _KEPT_FOR)

    async def note(self, batch: Batch) -> None:
        place, language = Place.to(batch.to), batch.posts[-1].language
        if not place.private and language != await self.of_chat(place):
            await self._service.remember(f"language:{place}", language)
        self._known.put(place, language)

    async def of_chat(self, place: Place) -> str:
        if (language := self._known.get(place)) is None:
            language = await self._service.recall(f"language:{place}") or "en"
            self._known.put(place, language)
        return language

    async def of_person(self, user: User, place: Place | None) -> str:
        """Failing a post, their app's language, or else that of the group where they pressed."""
        own = self._known.get(Place(user.id))
        own = own or nearest(user.language_code or "", languages_of(WORDING.package))
        return own or (await self.of_chat(place) if place and not place.private else "en")
