"""The requests that come before a socket: the page's text, signing in, and a guest's new table."""

import asyncio
import secrets
import time
from typing import TypeVar

from aiohttp import web
from pydantic import BaseModel, ValidationError

from cardtable.chat import clean
from cardtable.chat.cleaning import LONGEST_NAME
from cardtable.chat.languages import is_right_to_left
from cardtable.store.pages import SESSION_LIFE, WEB, Session
from cardtable_adapters.web import limits
from cardtable_adapters.web.mini_app import read_launch
from cardtable_adapters.web.site import GUEST_COOKIE, PLAYER_COOKIE, Refused, Site
from cardtable_adapters.web.wording import choose_language, languages, page_words

Body = TypeVar("Body", bound=BaseModel)


class _Guest(BaseModel):
    name: str


class _Proof(BaseModel):
    proof: str


class Entrance:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._call = site.service.call

    async def welcome(self, request: web.Request) -> web.Response:
        """All that the page needs before it draws anything."""
        language = choose_language(request.query.get("language", "")[:200], self._site.settings.language)
        guest = await self._site.session(request.cookies.get(GUEST_COOKIE))
        # A language's first visitor has it read from its files, which must not hold up the sockets.
        words = await asyncio.to_thread(self._words, language)
        return web.json_response(
            words | {"guests": self._site.takes_guests, "name": guest.name if guest else ""}
        )

    async def name_guest(self, request: web.Request) -> web.Response:
        """A guest who gives another name stays the same person."""
        self._site.require_guests()
        name = clean((await _body(request, _Guest)).name, LONGEST_NAME)
        if not name:
            raise Refused("no_name", 400)
        known = await self._site.session(request.cookies.get(GUEST_COOKIE))
        if known is None:
            await self._count(request, "guests", limits.NEW_GUESTS)
        user = known.person.user if known and known.person.user else secrets.token_hex(12)
        token = await self._call(self._site.store.sessions.begin, WEB, user, name)
        return self._with_cookie(web.json_response({"name": name}), GUEST_COOKIE, token)

    async def open_table(self, request: web.Request) -> web.Response:
        await self._require_guest(request)
        await self._count(request, "tables", limits.NEW_TABLES)
        return web.json_response({"address": str(await self._call(self._site.store.open_room))})

    async def forget_guest(self, request: web.Request) -> web.Response:
        await self._call(self._site.store.forget, await self._require_guest(request))
        response = web.json_response({})
        response.del_cookie(GUEST_COOKIE)
        return response

    async def redeem_link(self, request: web.Request) -> web.Response:
        redeemed = await self._call(self._site.store.sessions.redeem, (await _body(request, _Proof)).proof)
        if redeemed is None:
            raise Refused("spent_link")
        token, address = redeemed
        return self._with_cookie(web.json_response({"address": address}), PLAYER_COOKIE, token)

    async def launch_mini_app(self, request: web.Request) -> web.Response:
        """Telegram may show the page in a frame, where cookies fail, so the page keeps this token itself."""
        init_data, bot = (await _body(request, _Proof)).proof, self._site.settings.telegram_token
        launch = read_launch(init_data, bot.get_secret_value().strip(), time.time()) if bot else None
        if launch is None:
            raise Refused("telegram")
        token = await self._call(self._site.store.sessions.begin, "telegram", launch.user, launch.name)
        return web.json_response({"address": launch.address, "token": token})

    def _words(self, language: str) -> dict[str, object]:
        return {
            "language": language,
            "right_to_left": is_right_to_left(language),
            "languages": languages(),
            "words": page_words(language),
            "games": self._site.store.games(language),
        }

    async def _require_guest(self, request: web.Request) -> Session:
        self._site.require_guests()
        guest = await self._site.session(request.cookies.get(GUEST_COOKIE))
        if guest is None:
            raise Refused("signed_out")
        return guest

    async def _count(self, request: web.Request, what: str, most: int) -> None:
        if await self._call(self._site.store.count, what, self._site.client(request)) > most:
            raise Refused(f"too_many_{what}", 429)

    def _with_cookie(self, response: web.Response, name: str, token: str) -> web.Response:
        secure = self._site.settings.is_secure
        response.set_cookie(
            name, token, max_age=SESSION_LIFE // 1000, httponly=True, samesite="Strict", secure=secure
        )
        return response


async def _body(request: web.Request, kind: type[Body]) -> Body:
    try:
        return kind.model_validate_json(await request.read())
    except ValidationError:
        raise Refused("unreadable", 400) from None
