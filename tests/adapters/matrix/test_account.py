"""The login and the keys, on Synapse."""

import json
import shutil
import socket

import pytest
import vodozemac

from cardtable_adapters.adapter import Fatal
from cardtable_adapters.matrix.inbound import backlog
from tests.support.matrix_loop import run
from tests.support.matrix_stand_in import post

pytestmark = pytest.mark.xdist_group("synapse")


def published(dealer):
    keys = dealer.account.ask("POST", "keys", "query", body={"device_keys": {dealer.id: []}})
    return {kind: keys[f"{kind}_keys"][dealer.id] for kind in ("device", "master", "self_signing")}


def verify(thing, signer):
    ((key_id, key),) = signer["keys"].items()
    bare = {name: value for name, value in thing.items() if name not in ("signatures", "unsigned")}
    signature = vodozemac.Ed25519Signature.from_base64(thing["signatures"][signer["user_id"]][key_id])
    canonical = json.dumps(bare, sort_keys=True, separators=(",", ":")).encode()
    vodozemac.Ed25519PublicKey.from_base64(key).verify_signature(canonical, signature)


def signed_devices(dealer):
    keys = published(dealer)
    verify(keys["self_signing"], keys["master"])
    signer = next(iter(keys["self_signing"]["keys"]))
    signed = [device for device in keys["device"].values() if signer in device["signatures"][dealer.id]]
    for device in signed:
        verify(device, keys["self_signing"])
    return [device["device_id"] for device in signed]


def test_the_signed_device_its_keys_and_its_transactions_outlast_a_restart(matrix, dealer):
    ann = matrix.person("Ann")
    room = dealer.joins(matrix, ann)
    dealer.converse(ann, room, "one")
    dealer.send(post("Once.", id="same"), chat=room)
    before = published(dealer)
    dealer.stop()
    dealer.start()
    dealer.send(post("Once.", id="same"), chat=room)
    dealer.converse(ann, room, "two")
    assert [seen.text for seen in ann.read(by=dealer)] == ["heard one", "Once.", "heard two"]
    assert published(dealer) == before
    assert signed_devices(dealer) == list(before["device"])
    (folder,) = (dealer.data_dir / "matrix").iterdir()
    assert (folder.stat().st_mode & 0o777, (folder / "session.json").stat().st_mode & 0o777) == (0o700, 0o600)


def test_a_gap_longer_than_a_sync_is_filled_in_order(matrix, dealer):
    ann = matrix.person("Ann")
    room = dealer.joins(matrix, ann)
    dealer.converse(ann, room, "first")
    dealer.stop()
    dealer.service.messages.clear()
    for number in range(25):
        ann.say(room, f"!bet {number}")
    dealer.start()
    assert [message.text for message in dealer.service.messages] == [f"!bet {n}" for n in range(25)]


def test_an_old_backup_becomes_a_new_device_under_the_same_identity(matrix, dealer, tmp_path):
    backup = shutil.copytree(dealer.data_dir, tmp_path / "backup")
    before = published(dealer)
    ann = matrix.person("Ann")
    room = dealer.joins(matrix, ann)
    dealer.converse(ann, room, "after the backup")
    dealer.stop()
    shutil.rmtree(dealer.data_dir)
    shutil.copytree(backup, dealer.data_dir)
    dealer.start()
    dealer.tells("repeat_prompts")
    dealer.converse(ann, room, "after the restore")
    after = published(dealer)
    assert after["master"] == before["master"]
    assert signed_devices(dealer) == list(after["device"]) != list(before["device"])


def test_with_the_data_folder_lost_it_signs_a_new_identity(matrix, dealer):
    ann = matrix.person("Ann")
    room = dealer.joins(matrix, ann)
    dealer.converse(ann, room, "one")
    before = published(dealer)
    dealer.stop()
    shutil.rmtree(dealer.data_dir)
    dealer.start()
    dealer.converse(ann, room, "two")
    assert signed_devices(dealer) == list(published(dealer)["device"].keys() - before["device"].keys())


def test_signed_out_by_an_admin_it_signs_in_again(matrix, dealer):
    ann = matrix.person("Ann")
    room = dealer.joins(matrix, ann)
    dealer.converse(ann, room, "one")
    (device,) = signed_devices(dealer)
    matrix.synapse.administer("DELETE", f"v2/users/{dealer.id}/devices/{device}")
    ann.say(room, "wake up")
    dealer.tells("repeat_prompts")
    dealer.converse(ann, room, "two")


def test_a_message_whose_key_never_comes_is_reported_once_and_holds_up_nobody(matrix, dealer, monkeypatch):
    monkeypatch.setattr(backlog, "KEY_WAIT", 0)
    ann = matrix.person("Ann")
    room = dealer.joins(matrix, ann)
    sealed = {"algorithm": "m.megolm.v1.aes-sha2", "device_id": "D", "sender_key": "k", "session_id": "s"}
    for _ in range(2):
        ann.send_raw(room, "m.room.encrypted", sealed | {"ciphertext": "AAAA"})
    dealer.converse(ann, room, "next")
    assert [seen.text for seen in ann.read(by=dealer)] == [
        "I couldn't decrypt a message from Ann. If it was a move, send it again. "
        "If that fails too, send /discardsession first.",
        "heard next",
    ]


def test_a_wrong_password_is_fatal_even_with_a_saved_session(dealer):
    line = (
        f"Matrix refused the login of {dealer.id} (M_FORBIDDEN): "
        "check CARDTABLE_MATRIX_USER and CARDTABLE_MATRIX_PASSWORD"
    )
    with pytest.raises(Fatal) as checked:
        run(dealer.adapter(matrix_password="wrong").check_login())
    dealer.stop()
    with pytest.raises(Fatal) as started:
        dealer.start(matrix_password="wrong")
    assert str(checked.value) == str(started.value) == line


def test_checking_the_login_names_the_bot_and_leaves_no_device(dealer):
    devices = dealer.account.ask("GET", "devices")["devices"]
    short_name = dealer.id[1:].partition(":")[0]
    assert run(dealer.adapter(matrix_user=short_name).check_login()) == f"logs in as {dealer.id}"
    assert len(dealer.account.ask("GET", "devices")["devices"]) == len(devices) == 2


def test_checking_the_login_tells_a_wrong_address_from_a_dead_one(matrix, dealer):
    with pytest.raises(Fatal, match=r"/web offers no Matrix login \(HTTP 404"):
        run(dealer.adapter(matrix_homeserver=f"{matrix.synapse.url}/web").check_login())
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(Fatal, match=rf"^Cannot reach {address} .*: check CARDTABLE_MATRIX_HOMESERVER$"):
            run(dealer.adapter(matrix_homeserver=address).check_login())


@pytest.mark.parametrize("pattern", ["session.json", "*.db"])
def test_a_damaged_file_is_named_and_deleting_it_mends_it(dealer, pattern):
    dealer.stop()
    (file,) = dealer.data_dir.rglob(pattern)
    file.write_bytes(b"damaged" * 1000)
    with pytest.raises(Fatal, match=f"^{file} is damaged"):
        dealer.start()
    file.unlink()
    dealer.start()
    assert len(signed_devices(dealer)) == 1
