"""The ways to log in, on Synapse."""

import json
import re
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from cardtable.chat import Button, Turn
from cardtable_adapters.adapter import Fatal
from cardtable_adapters.matrix.account.discovery import is_downgrade
from tests.support.matrix import Matrix
from tests.support.matrix_loop import run
from tests.support.matrix_server import Account, Synapse
from tests.support.matrix_stand_in import Dealer, post
from tests.support.stack import CARDTABLE, clean_env

pytestmark = pytest.mark.xdist_group("synapse")


@pytest.fixture
def new_dealer(tmp_path):
    with ExitStack() as cleanup:

        def make(account):
            dealer = Dealer(account, tmp_path / "data")
            cleanup.callback(dealer.stop)
            return dealer

        yield make


def test_an_access_token_does_for_a_password_and_stays_valid(matrix, new_dealer):
    dealer, ann = new_dealer(matrix.bot()), matrix.person("Ann")
    token = {"matrix_password": None, "matrix_token": dealer.account.token}
    assert run(dealer.adapter(**token).check_login()) == f"logs in as {dealer.id}"
    dealer.start(**token)
    room = dealer.joins(matrix, ann)
    dealer.converse(ann, room, "one")
    dealer.stop()
    dealer.start(**token)
    dealer.converse(ann, room, "two")
    assert len(dealer.account.ask("GET", "devices")["devices"]) == 1

    dealer.stop()
    shutil.rmtree(dealer.data_dir)
    with pytest.raises(Fatal, match=r"has other keys .*: log in afresh for a new token$"):
        dealer.start(**token)
    assert dealer.account.ask("GET", "account", "whoami")["user_id"] == dealer.id


def test_a_wrong_token_is_refused_with_the_homeservers_own_reason(matrix, new_dealer):
    dealer, other = new_dealer(matrix.bot()), matrix.bot()
    with pytest.raises(Fatal, match=r"CARDTABLE_MATRIX_TOKEN .* The homeserver says: Invalid access token"):
        dealer.start(matrix_token="not-a-token")
    with pytest.raises(Fatal, match=f"^CARDTABLE_MATRIX_TOKEN is {other.id}'s, but CARDTABLE_MATRIX_USER is"):
        dealer.start(matrix_token=other.token)


def test_a_domain_names_its_homeserver_in_a_well_known_file(matrix, new_dealer):
    def website(path, status, answer):
        found = path == "/.well-known/matrix/client"
        return (200, {"m.homeserver": {"base_url": f"{matrix.synapse.url}/"}}) if found else (404, {})

    dealer, address = new_dealer(matrix.bot()), matrix.proxy(website).url
    assert run(dealer.adapter(matrix_homeserver=address).check_login()) == f"logs in as {dealer.id}"
    dealer.start(matrix_homeserver=address)
    assert dealer.joins(matrix, matrix.person("Ann"))
    assert [is_downgrade("https://x.org", f"{scheme}://y.org") for scheme in ("http", "https")] == [
        True,
        False,
    ]


def test_events_without_deprecated_fields_are_read_and_one_time_keys_never_run_out(matrix, new_dealer):
    def modern(path, status, answer):
        answer.pop("device_one_time_keys_count", None)
        for room in answer.get("rooms", {}).get("join", {}).values():
            for event in room["timeline"]["events"]:
                event["content"] = {
                    k: v for k, v in event["content"].items() if k not in ("sender_key", "device_id")
                }
        return status, answer

    dealer, ann = new_dealer(matrix.bot()), matrix.person("Ann")
    dealer.start(matrix_homeserver=matrix.proxy(modern).url)
    device = json.loads(next(dealer.data_dir.rglob("session.json")).read_text())["device_id"]

    def claim():
        wanted = {"one_time_keys": {dealer.id: {device: "signed_curve25519"}}}
        return ann.account.ask("POST", "keys", "claim", body=wanted)["one_time_keys"].get(dealer.id)

    while claim():
        pass
    room = dealer.joins(matrix, ann)
    dealer.wait_for(claim, "new one-time keys")
    dealer.converse(ann, room, "one")


def test_the_bot_gets_an_avatar_unless_it_has_one(dealer):
    path = ("profile", dealer.id, "avatar_url")
    picture = dealer.account.ask("GET", *path)["avatar_url"].removeprefix("mxc://")
    target = f"/_matrix/client/v1/media/download/{picture}"
    assert (
        dealer.account.server.request("GET", target, token=dealer.account.token, raw=True)[:4] == b"\x89PNG"
    )
    dealer.account.ask("PUT", *path, body={"avatar_url": "mxc://localhost/own"})
    dealer.stop()
    dealer.start()
    assert dealer.account.ask("GET", *path)["avatar_url"] == "mxc://localhost/own"


def test_under_default_limits_only_an_exempt_account_or_application_service_greets_with_buttons(
    tmp_path, new_dealer
):
    user = "@dealer:localhost"
    made = subprocess.run([*CARDTABLE, "registration", user], env=clean_env(), capture_output=True, text=True)
    (tmp_path / "service.yaml").write_text(made.stdout)
    token = re.search(r"CARDTABLE_MATRIX_APPSERVICE_TOKEN=(\w+)", made.stderr)[1]
    buttons = tuple(Button(f"Game {number}", "new") for number in range(15))
    synapse = Synapse(tmp_path, default_limits=True, app_service_config_files=["service.yaml"])
    with synapse, ExitStack() as cleanup:
        matrix = Matrix(synapse, cleanup)
        ann = matrix.person("Ann")

        def greets(dealer, **settings):
            dealer.start(**settings)
            cleanup.callback(dealer.stop)
            room = dealer.joins(matrix, ann)
            dealer.send(post("Hello!", buttons=buttons, id="greeting"), chat=room)
            return room, len(ann.read(room)[0].buttons)

        limited, exempt = new_dealer(matrix.bot()), new_dealer(matrix.bot())
        synapse.limit(exempt.account, per_second=0, burst=0)
        assert greets(exempt)[1] == 15
        room, shown = greets(limited)
        assert shown == 0
        limited.send(post("Your move.", prompt=Turn(1, (ann.id,)), buttons=buttons[:3]), chat=room)
        assert len(ann.read(room)[-1].buttons) == 3

        service = new_dealer(Account(synapse, user, None, None, None))
        assert run(service.adapter(matrix_appservice_token=token).check_login()) == f"logs in as {user}"
        room, shown = greets(service, matrix_appservice_token=token)
        assert shown == 15
        service.converse(ann, room, "one")
        service.stop()
        shutil.rmtree(service.data_dir / "matrix" / "@dealer")
        service.start(matrix_appservice_token=token)
        service.converse(ann, room, "two")
        with pytest.raises(Fatal, match="check CARDTABLE_MATRIX_APPSERVICE_TOKEN"):
            run(service.adapter(matrix_appservice_token="wrong").check_login())
