import pytest

from cardtable_adapters.matrix.settings import MatrixSettings
from cardtable_adapters.settings import BadSetting


@pytest.fixture
def read(monkeypatch, tmp_path):
    def read(**given):
        monkeypatch.chdir(tmp_path)
        for name, value in ({"homeserver": "x.org", "user": "dealer", "password": "hush"} | given).items():
            monkeypatch.setenv(f"CARDTABLE_MATRIX_{name.upper()}", value)
        return MatrixSettings.read()

    return read


def test_a_bare_host_means_https_and_both_forms_of_id_share_their_keys(read):
    assert read(homeserver=" x.org/ ").matrix_homeserver == "https://x.org"
    assert read(user="@Dealer:x.org").folder_name == read(user="@dealer").folder_name == "@dealer"
    assert read(user="../up").folder_name == "@..%2Fup"
    assert "hush" not in repr(read())


@pytest.mark.parametrize("address", ["ftp://x.org", "https://", "x.org:port", "https://me:hush@x.org", "a b"])
def test_a_bad_address_is_named(read, address):
    with pytest.raises(BadSetting) as raised:
        read(homeserver=address)
    assert str(raised.value) == (
        "CARDTABLE_MATRIX_HOMESERVER: give the homeserver's address, such as https://matrix.example.org"
    )


@pytest.mark.parametrize("user", ["dealer:x.org", "dealer@x.org", "@dealer:", "the dealer"])
def test_a_bad_id_is_named(read, user):
    with pytest.raises(BadSetting) as raised:
        read(user=user)
    assert str(raised.value) == "CARDTABLE_MATRIX_USER: give the bot's Matrix id, such as @dealer:example.org"


def test_a_token_outranks_the_password_and_one_of_them_is_needed(read):
    assert (read(token=" syt_1 ").method, read().secret) == ("token", "syt_1")
    with pytest.raises(BadSetting, match=r"^CARDTABLE_MATRIX_TOKEN: give the token alone"):
        read(token="Bearer syt_1")
    with pytest.raises(BadSetting, match=r"^CARDTABLE_MATRIX_PASSWORD is not set, and neither is"):
        read(password="", token="")
