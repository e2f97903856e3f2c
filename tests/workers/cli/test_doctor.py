from dataclasses import replace
from pathlib import Path

import pytest

from cardtable.store.admin.server import read_server
from cardtable_workers.runtime import wiring
from cardtable_workers.runtime.private_redis import redis_program
from tests.support.processes import free_port, need
from tests.support.telegram import TOKEN, FakeTelegram


def complaints(result):
    return [
        " ".join(line.split()) for line in result.out.splitlines() if line.startswith(("FAULT", "warning"))
    ]


@pytest.fixture
def bot_api():
    fake = FakeTelegram()
    yield fake
    fake.close()


@pytest.fixture
def doctor(service, cardtable, bot_api):
    """Of a sound installation, unless the test changes it."""
    sound = {"telegram_token": TOKEN, "telegram_api_url": bot_api.url}
    return lambda **settings: cardtable("doctor", **sound | settings)


def test_a_new_machine_is_checked_without_leaving_anything_behind(cardtable):
    need(redis_program(), "redis-server")
    result = cardtable("doctor")
    assert result.status == 0 and "every write reaches the disk" in result.out and "redis.sock" in result.out
    assert complaints(result) == [
        "warning adapters no chat platform has settings: fill in .env as .env.example shows"
    ]
    assert list(Path().iterdir()) == []


def test_without_redis_it_says_how_to_install_it(cardtable, monkeypatch):
    monkeypatch.setenv("PATH", "")
    for command in ("doctor", "serve"):
        result = cardtable(command)
        assert result.status and "sudo apt install redis-server" in result.out + result.err


def test_a_sound_installation_names_its_bot(doctor):
    result = doctor()
    assert (result.status, complaints(result)) == (0, [])
    assert "@maria_bot" in result.out and TOKEN not in result.out + result.err


@pytest.mark.parametrize(
    ("name", "value", "grade", "remedy"),
    [
        ("appendonly", "no", "FAULT", "set `appendonly yes`"),
        ("appendfsync", "everysec", "warning", "set `appendfsync always`"),
        ("maxmemory-policy", "allkeys-lru", "FAULT", "set `maxmemory-policy noeviction`"),
        ("maxmemory", "100kb", "FAULT", "raise `maxmemory`"),
        ("requirepass", "sesame", "FAULT", "refused the password, or needs one"),
    ],
)
def test_each_fault_of_redis_comes_with_its_remedy(doctor, service, name, value, grade, remedy):
    service.redis.config_set(name, value)
    result = doctor()
    (line,) = complaints(result)
    assert line.startswith(f"{grade} redis") and line.endswith(remedy)
    assert result.status == (grade == "FAULT")


@pytest.mark.parametrize(
    ("change", "words"),
    [({"version": "6.0.16"}, "install 6.2 or later"), ({"clustered": True}, "Redis Cluster")],
)
def test_an_old_or_clustered_redis_is_unfit(stack, change, words):
    server = replace(read_server(stack.database), version="10.0.1")
    assert wiring.unfitness(server) is None
    assert words in wiring.unfitness(replace(server, **change))


def test_each_wrong_setting_or_login_is_named_and_no_secret_is_shown(doctor, stack):
    closed = f"127.0.0.1:{free_port()}"
    for settings, words in [
        ({"bot_delay": "soon"}, "CARDTABLE_BOT_DELAY"),
        ({"bot_dealy": "1"}, "did you mean CARDTABLE_BOT_DELAY?"),
        ({"blocked_users": "telegarm:1"}, "names telegarm, which is no platform"),
        ({"language": "tlh"}, "has no translation"),
        ({"translations": "nowhere"}, "CARDTABLE_TRANSLATIONS"),
        ({"data_dir": f"{__file__}/data"}, "set CARDTABLE_DATA_DIR"),
        ({"redis_url": f"redis://:sesame@{closed}"}, "correct CARDTABLE_REDIS_URL"),
        ({"redis_url": f"{stack.url}?db=99"}, "no database of that number"),
        ({"redis_url": f"{stack.url}?colour=red"}, "an option after `?`"),
        ({"telegram_token": "1:sesame"}, "CARDTABLE_TELEGRAM_TOKEN"),
        ({"irc_url": f"irc://{closed}", "irc_channels": "#c", "irc_password": "sesame"}, "FAULT irc"),
        (
            {"matrix_homeserver": f"http://{closed}", "matrix_user": "bot", "matrix_password": "sesame"},
            "CARDTABLE_MATRIX_HOMESERVER",
        ),
    ]:
        result = doctor(**settings)
        (line,) = complaints(result)
        assert words in line and "sesame" not in result.out + result.err


def test_an_env_file_that_all_can_read_gets_a_warning(doctor):
    Path(".env").write_text("CARDTABLE_PREFIX=.")
    Path(".env").chmod(0o644)
    (line,) = complaints(doctor())
    assert "chmod o-r .env" in line


@pytest.mark.parametrize(
    ("name", "entry", "form"),
    [
        ("blocked_users", "telegram:@spammer", "telegram:12345678"),
        ("blocked_users", "matrix:spam", "matrix:@spam:example.org"),
        ("blocked_users", "irc:spam", "irc:account:spam"),
        ("allowed_chats", "irc:cards", "irc:#cards"),
        ("allowed_chats", "matrix:#alias:example.org", "matrix:!a1b2c3:example.org"),
        ("allowed_chats", "telegram:–1001234567890", "telegram:-1001234567890"),
        ("allowed_chats", "telegram:1001234567890", "telegram:-1001234567890"),
    ],
)
def test_field_case_42_an_entry_that_matches_nobody_is_named_with_the_form_that_works(
    doctor, name, entry, form
):
    (line,) = complaints(doctor(**{name: f"{entry},{form}"}))
    assert f"has {entry}, which matches nobody" in line and f"as in {form}" in line
