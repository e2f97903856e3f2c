import asyncio
import base64
import logging

import pytest

from cardtable_adapters.adapter import Fatal
from tests.support.irc_bot import adapter_with
from tests.support.irc_servers import PASSWORD, Ngircd


def check_login(server, **settings):
    return asyncio.run(adapter_with(server.settings("#cards") | settings).check_login())


def refusal(call, *arguments, **settings):
    with pytest.raises(Fatal) as fatal:
        call(*arguments, **settings)
    return str(fatal.value)


def test_the_bot_logs_in_over_tls_and_logs_no_password(inspircd, caplog, capsys):
    caplog.set_level(logging.DEBUG)
    assert check_login(inspircd) == f"logged in as cardtable on 127.0.0.1:{inspircd.tls_port}, with TLS"
    logs = caplog.text + "".join(capsys.readouterr())
    assert PASSWORD not in logs
    assert base64.b64encode(f"\0cardtable\0{PASSWORD}".encode()).decode() not in logs


def test_the_account_may_differ_from_the_nick(inspircd):
    assert check_login(inspircd, irc_nick="Maria", irc_account="cardtable").startswith(
        "logged in as cardtable "
    )


def test_a_wrong_password_stops_the_adapter(inspircd, start_bot):
    assert refusal(start_bot, inspircd, irc_password="wrong") == (
        "127.0.0.1 refused the login as cardtable: check CARDTABLE_IRC_PASSWORD"
    )


def test_an_unknown_certificate_stops_the_adapter(inspircd, start_bot):
    message = refusal(start_bot, inspircd, irc_ca_file=None)
    assert message.startswith("the certificate of 127.0.0.1 is not trusted (self")
    assert message.endswith("CARDTABLE_IRC_CA_FILE")


def test_a_certificate_for_another_host_is_refused(inspircd):
    message = refusal(check_login, inspircd, irc_url=f"ircs://localhost:{inspircd.tls_port}")
    assert message.startswith("the certificate of localhost is not trusted (Hostname mismatch")


def test_the_bot_never_goes_on_without_the_login_it_was_given(ngircd, start_bot):
    assert refusal(start_bot, ngircd, irc_password=PASSWORD).startswith(
        "127.0.0.1 offers no SASL PLAIN login"
    )


def test_a_nick_that_the_server_refuses_stops_the_adapter(ngircd, start_bot):
    assert refusal(start_bot, ngircd, irc_nick="MariaTheDealer") == (
        "127.0.0.1 refused the nick (Nickname too long, max. 9 characters): check CARDTABLE_IRC_NICK"
    )


def test_a_server_may_have_a_password_of_its_own():
    with Ngircd(password="sesame") as server:
        assert refusal(check_login, server) == (
            "127.0.0.1 wants its own password: check CARDTABLE_IRC_SERVER_PASSWORD"
        )
        assert check_login(server, irc_server_password="sesame") == (
            f"cardtable, with no account, on 127.0.0.1:{server.port}, without TLS"
        )


def test_the_check_says_when_the_server_is_down(ngircd):
    ngircd.kill()
    assert refusal(check_login, ngircd) == (
        f"cannot reach 127.0.0.1:{ngircd.port} (connection refused): check CARDTABLE_IRC_URL"
    )
