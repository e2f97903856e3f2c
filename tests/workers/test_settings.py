import re
from pathlib import Path

import pytest

from cardtable_adapters.irc.settings import IrcSettings
from cardtable_adapters.matrix.settings import MatrixSettings
from cardtable_adapters.settings import BadSetting
from cardtable_adapters.telegram.settings import TelegramSettings
from cardtable_workers.cli.platforms import configured_adapters
from cardtable_workers.env_file import check_env_file, unknown_settings
from cardtable_workers.settings import Settings
from tests.support.operating import ROOT, steps

EXAMPLE = (ROOT / ".env.example").read_text("utf-8")
PAGE = (ROOT / "docs/settings.md").read_text("utf-8")


@pytest.fixture
def env(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "command", ["serve", "worker", "adapter pipe", "status", "tables", "forget pipe ann"]
)
def test_a_bad_setting_stops_every_command_with_one_line_that_names_it(cardtable, command):
    result = cardtable(command, prefix="deal")
    assert result == (2, "", "cardtable: CARDTABLE_PREFIX: it must be one to three symbols, such as ! or .\n")
    assert not Path("data").exists()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("redis_url", "localhost:6379"),
        ("redis_url", "redis://:sesame/x@localhost/0"),
        ("redis_url", "redis://:sesame#x@localhost/0"),
        ("redis_url", "redis://localhost/zero"),
        ("redis_url", "redis://localhost:port"),
        ("redis_url", "unix://relative/path"),
        ("data_dir", __file__),
        ("data_dir", "~no-such-user/data"),
        ("command_limit", "-7"),
        ("command_limit", "twenty"),
        ("bot_delay", "1,5"),
        ("bot_delay", "nan"),
        ("language", "../x"),
        ("allowed_chats", "#poker"),
        ("blocked_users", "telegram:1 987"),
        ("log_level", "loud"),
        ("log_format", "xml"),
        ("metrics_host", "127.0.0.1:80"),
        ("metrics_port", "70000"),
        ("telegram_token", "sesame"),
    ],
)
def test_the_line_never_repeats_the_value(cardtable, name, value):
    result = cardtable("serve", **{name: value})
    (line,) = result.err.splitlines()
    assert result.status == 2 and line.startswith(f"cardtable: CARDTABLE_{name.upper()}: ")
    assert value not in line and "sesame" not in line


def test_a_platform_that_is_half_set_up_names_what_is_missing(cardtable):
    result = cardtable("serve", irc_url="irc://127.0.0.1")
    assert result == (2, "", "cardtable: CARDTABLE_IRC_CHANNELS is not set\n")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffCARDTABLE_BLOCKED_USERS=irc:#a,irc:b\r\n",
        "export CARDTABLE_BLOCKED_USERS = 'irc:#a, irc:b'",
        '  cardtable_blocked_users="irc:#a; irc:b" #pests\n',
        "CARDTABLE_BLOCKED_USERS=irc:#a, irc:b # pests\nANOTHER PROGRAM'S LINE\n",
        "CARDTABLE_BLOCKED_USERS=irc:#a,irc:b,\nCARDTABLE_PREFIX= # later\nCARDTABLE_BOT_DELAY=5 #seconds",
        "B=irc:b\nCARDTABLE_BLOCKED_USERS=irc:#a,${B}",
    ],
)
def test_an_env_file_is_read_as_people_write_it(env, text):
    env.write_bytes(text.encode())
    settings = Settings.read()
    assert (settings.blocked_users, settings.prefix) == ({"irc:#a", "irc:b"}, "!")


@pytest.mark.parametrize(
    "line",
    [
        *re.findall(r"^\| `(CARDTABLE_IRC_.*?)` \|", PAGE, re.MULTILINE),
        "CARDTABLE_IRC_CHANNELS= #cards",
        "CARDTABLE_IRC_CHANNELS=#cards #poker",
        "CARDTABLE_IRC_NICK\u200b=dealer",
        "CARDTABLE_IRC_NICK=dealer CARDTABLE_IRC_NAME=net",
        "CARDTABLE_IRC_PASSWORD='a${PATH}b'",
        "set CARDTABLE_IRC_NICK=dealer",
    ],
)
def test_a_line_that_would_be_misread_is_refused_by_its_number(env, line):
    env.write_text(f"# Ours\n\n{line}\n", "utf-8")
    with pytest.raises(BadSetting, match=r"^CARDTABLE_IRC_[A-Z]+, on line 3 of \.env: "):
        check_env_file()


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_another_encoding_is_refused(env, encoding):
    env.write_text("CARDTABLE_PREFIX=§" if encoding == "cp1252" else "CARDTABLE_PREFIX=.", encoding)
    with pytest.raises(BadSetting, match="save it as UTF-8"):
        Settings.read()


def test_the_environment_wins(env, monkeypatch):
    env.write_text("CARDTABLE_PREFIX=.\nCARDTABLE_LOG_LEVEL=DEBUG\n")
    monkeypatch.setenv("CARDTABLE_PREFIX", "%")
    assert (Settings.read().prefix, Settings.read().log_level) == ("%", "debug")


@pytest.mark.parametrize("name", ["CARDTABLE_TELEGRAM_TOKN", "CARDTABEL_TELEGRAM_TOKEN", "TELEGRAM_TOKEN"])
def test_a_misspelt_name_gets_the_right_one(env, name):
    env.write_text(f"{name}=1:a\n")
    assert unknown_settings() == [
        f"{name} is not a setting, and is ignored: did you mean CARDTABLE_TELEGRAM_TOKEN?"
    ]


def test_the_example_as_shipped_changes_nothing(env):
    env.write_text(EXAMPLE, "utf-8")
    assert Settings.read() == Settings(_env_file=None)
    assert (configured_adapters(), unknown_settings()) == (({}, []), [])


@pytest.mark.parametrize("kind", [Settings, IrcSettings, MatrixSettings, TelegramSettings])
def test_the_example_has_every_setting_with_its_default(kind):
    shown = dict(re.findall(r"^#CARDTABLE_(\w+)=(.*)", EXAMPLE, re.MULTILINE))
    for name, field in kind.model_fields.items():
        default = field.default if isinstance(field.default, str | int | float) else ""
        assert shown[name.upper()] == str(default)


def test_the_page_has_every_setting_and_its_lists_are_valid(env):
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", PAGE, re.MULTILINE)) == set(
        map(str.upper, Settings.model_fields)
    )
    env.write_text(*steps("settings.md", "Allowed chats and blocked users"))
    assert "irc:#cards" in Settings.read().allowed_chats and len(Settings.read().blocked_users) == 3
