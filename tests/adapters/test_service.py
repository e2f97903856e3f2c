"""What an adapter hands over and keeps, on real Redis."""

import asyncio

from cardtable.chat import Message
from cardtable.store.formats import read_input
from cardtable_adapters.service import Service
from tests.support.manual_service import TABLE


def test_messages_that_are_handed_over_together_each_get_their_own_result(stack):
    service = Service(stack.gateway("test"))
    said = [("1", "!help"), ("2", "just talk"), ("1", "!help"), ("3", "!top")]

    async def all_at_once():
        return await asyncio.gather(*(service.submit(Message(name, "c", "ann", text)) for name, text in said))

    assert asyncio.run(all_at_once()) == [True, False, False, True]
    stored = stack.database.redis.lrange(f"ct:inbox:{TABLE}", 0, -1)
    assert [read_input(each).message.text for each in stored] == ["!help", "!top"]


def test_a_note_is_found_only_in_its_own_version_and_an_old_one_has_the_first(stack):
    service = Service(stack.gateway("test"))
    stack.database.redis.hset("ct:note:test:seen", "seen", "as the first release kept it")

    async def upgrade():
        await service.remember("seen", "newer", version=2)
        return [await service.recall("seen", version=version) for version in (1, 2, 3)]

    assert asyncio.run(upgrade()) == ["as the first release kept it", "newer", None]
