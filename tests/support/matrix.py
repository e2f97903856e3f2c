"""Matrix for tests. With the fixture `matrix`:

bot = matrix.bot()
stack.start_adapter("matrix", **bot.settings)
ann = matrix.person("Ann")
room = matrix.room(ann, bot)
ann.say(room, "!new")
ann.react(ann.wait_to_read("Join"), "Join")
"""

from contextlib import ExitStack, closing

import pytest

from tests.support.matrix_client import Person
from tests.support.matrix_element import ElementApps, ElementUser
from tests.support.matrix_proxy import Proxy
from tests.support.matrix_server import Synapse

_shared = []


class Matrix:
    """One test's accounts on a Synapse."""

    def __init__(self, synapse, cleanup):
        self.synapse, self._cleanup = synapse, cleanup
        self._apps = None

    def bot(self):
        return self.synapse.register("Dealer")

    def person(self, name, **habits):
        return self._cleanup.enter_context(closing(Person(self.synapse.register(name), **habits)))

    def element_user(self, name):
        self._apps = self._apps or self._cleanup.enter_context(
            closing(ElementApps(self.synapse.folder / "js.log"))
        )
        return ElementUser(self.synapse.register(name), self._apps)

    def proxy(self, *rewrite):
        return self._cleanup.enter_context(closing(Proxy(self.synapse, *rewrite)))

    def room(self, host, bot, *guests, **options):
        """An encrypted room, unless told otherwise, that all have joined. The adapter must be running."""
        # The bot comes last, as nobody who is invited after its greeting can decrypt that.
        room = host.create_room(*guests, bot, **options)
        for guest in guests:
            guest.do("join", room)
        host.wait_until(lambda: bot.id in host.members(room), "the bot to join")
        return room


@pytest.fixture
def matrix(request, tmp_path_factory):
    """Every test of a process shares one Synapse, whichever module imports this."""
    if not _shared:
        synapse = Synapse(tmp_path_factory.mktemp("synapse"))
        synapse.start()
        request.config.add_cleanup(synapse.kill)
        _shared.append(synapse)
    with ExitStack() as cleanup:
        yield Matrix(_shared[0], cleanup)
