import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock

from cardtable_adapters.matrix.inbound.membership import Membership


def test_an_invitation_is_found_among_malformed_state():
    me, invites = "@dealer:x.org", AsyncMock()
    membership = Membership(SimpleNamespace(me=me), AsyncMock(), {}, AsyncMock(), invites)
    about_me = {"type": "m.room.member", "state_key": me}
    invitation = about_me | {"sender": "@ann:y.org", "content": {"membership": "invite"}}
    state = [None, "text", {"state_key": me}, about_me, about_me | {"content": 7}, invitation]
    asyncio.run(membership.invited("!room", state))
    invites.enter.assert_awaited_once_with("!room", "y.org")
