"""What adapters keep, in Redis, on disk and in old buttons, exactly as format 1 has it."""

import asyncio
import json
from types import SimpleNamespace

from cardtable.chat import Button
from cardtable_adapters.irc.events import Person
from cardtable_adapters.irc.identities import Identities
from cardtable_adapters.irc.network import Network
from cardtable_adapters.matrix.account.session import SessionFolder
from cardtable_adapters.matrix.buttons import Asked
from cardtable_adapters.telegram.buttons import Data

SESSION = {
    "format": 1,
    "user_id": "@dealer:example.org",
    "device_id": "CARDS0123ABCD",
    "token": "made-up",
    "settings_hash": "0" * 64,
    "revision": 3,
    "pickle_key": "1" * 64,
    "master_seed": "2" * 64,
    "self_signing_seed": "3" * 64,
}
NOTES = {
    (
        "asked a5695c289105a44127ee99122afecdd4",
        None,
    ): '{"format":1,"turn":7,"buttons":{"9a253fee9c551581c7467533308a2454":["call",7]}}',
    ("guests:438c4c7afe600cdf1e45", None): "guest1:438c4c7afe600cdf1e45",
    ("seen", "guest1:438c4c7afe600cdf1e45"): "ann!ann@example.org",
    ("button:0123456789abcdef01234567", None): "orders Surf ~ Protect ~ Surf",
}


class Notes:
    async def recall(self, key, *, user=None):
        return NOTES.get((key, user))


def test_a_matrix_login_opens_whole(tmp_path):
    (tmp_path / "session.json").write_text(json.dumps(SESSION))
    folder = SessionFolder(tmp_path)
    assert folder.session.model_dump() == SESSION
    assert folder.key_store.name == "CARDS0123ABCD.db"


def test_a_matrix_reaction_still_means_its_move():
    asked = asyncio.run(Asked.recall(Notes(), "!room", "$event"))
    assert (asked.turn, asked.pressed("Call $5")) == (7, Button("Call $5", "call", 7))


def test_a_telegram_button_still_means_its_move():
    assert Data.read("7@42:raise 10") == Data("raise 10", 7, "42")
    noted = Data.read("7#0123456789abcdef01234567")
    assert asyncio.run(noted.whole_command(Notes())) == "orders Surf ~ Protect ~ Surf"


def test_an_irc_guest_is_still_the_same_player():
    identities = Identities(Notes(), SimpleNamespace(network=Network()), None)
    assert asyncio.run(identities.is_player(Person("Ann", "ann@example.org"), "guest1:438c4c7afe600cdf1e45"))
