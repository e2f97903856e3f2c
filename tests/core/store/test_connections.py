import pytest

from cardtable.store.connections import SentinelAddress


def test_a_sentinel_url_gives_its_hosts_name_database_and_passwords():
    address = SentinelAddress.parse("redis+sentinel://bot:a%2Fb@one,[::1]:7/main/3?sentinel_password=c+d%26")
    assert (address.sentinels, address.name, address.db) == ([("one", 26379), ("::1", 7)], "main", 3)
    assert address.login == {"username": "bot", "password": "a/b"}
    assert address.sentinel_logins == [{"username": None, "password": "c+d&"}]
    assert "a/b" not in repr(address)


@pytest.mark.parametrize(
    "rest", ["host:1", "host:1/", "host:x/n", "host:99999/n", "a,,b/n", "h/n?x=1", ":a/b@h/n"]
)
def test_a_sentinel_url_that_would_be_misread_is_refused(rest):
    with pytest.raises(ValueError):
        SentinelAddress.parse(f"redis+sentinel://{rest}")
