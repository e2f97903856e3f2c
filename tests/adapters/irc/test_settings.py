import os

import pytest

from cardtable_adapters.irc.settings import IrcSettings
from cardtable_adapters.settings import BadSetting


@pytest.fixture
def read(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("CARDTABLE_")]:
        monkeypatch.delenv(name)

    def read(**settings):
        for name, value in ({"url": "ircs://irc.test", "channels": "#cards"} | settings).items():
            monkeypatch.setenv(f"CARDTABLE_IRC_{name.upper()}", value)
        return IrcSettings.read()

    return read


@pytest.mark.parametrize(
    ("url", "address"),
    [
        ("ircs://irc.test", ("irc.test", 6697, True)),
        ("irc://IRC.test/", ("irc.test", 6667, False)),
        ("ircs://[::1]:7000", ("::1", 7000, True)),
    ],
)
def test_the_url_gives_host_port_and_tls(read, url, address):
    assert read(url=url).address == address


def test_channels_have_commas_between_and_may_have_keys(read):
    assert read(channels=" #cards, #vip sesame,").channels == {"#cards": "", "#vip": "sesame"}
    assert read(channels="#vip\u00a0sesame").channels == {"#vip": "sesame"}


def test_a_password_may_hold_any_character_that_a_line_can_carry(read):
    password = "no\u00a0break 👩\u200d💻"
    assert read(password=password).irc_password.get_secret_value() == password


def test_the_default_pace_is_a_line_in_two_seconds(read):
    assert read().irc_line_delay == 2


def test_a_dotenv_file_may_leave_the_channels_unquoted(read, monkeypatch, tmp_path):
    (tmp_path / ".env").write_text("CARDTABLE_IRC_URL=irc://irc.test\nCARDTABLE_IRC_CHANNELS=#cards,#poker\n")
    assert IrcSettings.read().channels == {"#cards": "", "#poker": ""}


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("url", "irc.test:6697", "write ircs://HOST"),
        ("url", "https://irc.test", "write ircs://HOST"),
        ("url", "ircs://irc.test:port", "the host or the port is not valid"),
        ("url", "ircs://irc..test", "the host or the port is not valid"),
        ("url", "ircs://bot:hunter2@irc.test", "the password in CARDTABLE_IRC_PASSWORD"),
        ("url", "ircs://irc.test/#lounge", "the channels in CARDTABLE_IRC_CHANNELS"),
        ("channels", "lounge", "with commas between"),
        ("channels", "#one #two", "with commas between"),
        ("channels", "", "is not set"),
        ("nick", "card table", "a nick starts with a letter"),
        ("password", "hunter2\nQUIT", "a password is one line"),
        ("line_delay", "-1", "greater than or equal to 0"),
        ("line_delay", "nan", "Input should be"),
        ("ca_file", "missing.pem", "cannot read the file (No such file or directory)"),
        ("ca_file", __file__, "holds no PEM certificate"),
        ("name", "My Network", "a short word"),
    ],
    ids=lambda word: word.rpartition("/tests/")[2],
)
def test_a_bad_setting_is_named_and_not_repeated(read, name, value, cause):
    with pytest.raises(BadSetting) as refusal:
        read(**{name: value})
    assert str(refusal.value).startswith(f"CARDTABLE_IRC_{name.upper()}")
    assert cause in str(refusal.value)
    assert not value or value not in str(refusal.value)
