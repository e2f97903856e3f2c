"""Pages on tables in memory. `tests.support.tables` has the rest of the room."""

import json
from dataclasses import replace
from itertools import count
from unittest import mock

from cardtable.chat import Message
from cardtable.table import processor
from cardtable.table.model.chat import Chat
from cardtable.table.model.inputs import Input
from cardtable.table.model.page_keys import Address, Role, chat_key
from cardtable.table.model.pages import Page, Visit
from cardtable.table.model.transaction import Slot
from tests.support import tables
from tests.support.web import text_of

ALIVE = Slot("web", "process", "up")


class PagedRoom(tables.Room):
    """A room with the web on, and one web process."""

    def __init__(self, **more):
        super().__init__(**more)
        self.config = replace(self.config, web_url="https://cards.example")
        self.records[ALIVE] = "1"
        self.tabs = {}

    def address(self, role=Role.MEMBER, chat="group", platform="test", table="group"):
        found = self.table_of(table)
        return Address(chat_key(found.page_secret, Chat.of_group(platform, chat), role), found.id)

    def open(self, user=None, address=None, platform="test", language="en", **more):
        """With no `user` it is a watcher's."""
        address = address or self.address(Role.MEMBER if user else Role.WATCHER)
        tab = Tab(self, Page(f"process.{len(self.tabs)}", language, in_view=True), address, platform, user)
        self.tabs[tab.page.id] = tab
        tab.visit("open", **more)
        return tab

    def _serve(self, name, given):
        def serve(*arguments, **more):
            outcome = processor.serve(*arguments, **more)
            self._delivered[name].update(outcome.transaction.pages.stamps)
            self._share_out(outcome.transaction.pages.frames.get("process", ()))
            return outcome

        with mock.patch.object(tables, "serve", serve):
            return super()._serve(name, given)

    def _share_out(self, lines):
        frames = {}
        for line in lines:
            pages, _, members = line.partition(" ")
            for page in filter(None, pages.split(",")):
                frames.setdefault(page, {}).update(json.loads(f"{{{members}}}"))
            while frames and not line:
                page, frame = frames.popitem()
                self.tabs[page].frames.append(frame)


class Tab:
    def __init__(self, room, page, address, platform, user):
        self.room, self.page, self.address, self.user = room, page, address, user
        self.person = Chat.of_user(platform, user) if user else None
        self.frames = []
        self._numbers = count(1)

    @property
    def table(self):
        return self._snapshot()["table"]

    @property
    def you(self):
        return self._snapshot().get("you")

    @property
    def news(self):
        return text_of(
            line for frame in self.frames for entry in frame.get("news", ()) for line in entry["lines"]
        )

    def visit(self, action, message=None, **more):
        """Returns the posts that it caused."""
        visit = Visit(self.page, action, self.address.key, **more)
        return self.room.give(self.address.table, Input("page", self.person, message, visit=visit))

    def look(self, *, away):
        self.page = replace(self.page, in_view=not away)
        return self.visit("change")

    def send(self, text, action="command", **more):
        text = f"!{text}" if action == "command" else text
        message = Message(
            str(next(self._numbers)), None, self.user, text, self.user.title(), addressed=True, **more
        )
        return self.visit(action, message)

    def move(self, text):
        return self.send(text, turn=self.table["turn"], game=self.table["tag"])

    def answer(self, text, **more):
        self.send(text, **more)
        return text_of(self.frames[-1]["answer"]["lines"])

    def _snapshot(self):
        return next(frame for frame in reversed(self.frames) if "table" in frame)
