"""From an address to a registered connection."""

import asyncio
import ssl

from cardtable.chat import clean
from cardtable_adapters.adapter import Fatal
from cardtable_adapters.irc.client import Client
from cardtable_adapters.irc.events import Event
from cardtable_adapters.irc.link import Link
from cardtable_adapters.irc.network import Network
from cardtable_adapters.irc.settings import IrcSettings

_LOGIN_SECONDS = 60
_SPARE_NICKS = 9


class Mismatch(ConnectionError):
    """The server does not suit the settings: the operator's mistake, unless they have worked before."""


async def log_in(settings: IrcSettings) -> Link:
    """Raises `Fatal` when the server turns the bot down, and `OSError` when it cannot be reached."""
    client = Client(settings)
    try:
        async with asyncio.timeout(_LOGIN_SECONDS):
            await _open(client, settings)
            return await _register(client, settings)
    except BaseException:
        client.close()
        raise


async def _open(client: Client, settings: IrcSettings) -> None:
    host, port, _ = settings.address
    try:
        await client.open()
    except ssl.SSLCertVerificationError as error:
        raise Mismatch(
            f"the certificate of {host} is not trusted ({error.verify_message.rstrip('.')}): "
            "check CARDTABLE_IRC_URL, or name a private authority's certificate in CARDTABLE_IRC_CA_FILE"
        ) from None
    except ssl.SSLError as error:
        if error.reason not in ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE"):
            raise
        raise Mismatch(f"{host} does not speak TLS on port {port}: check CARDTABLE_IRC_URL") from None


async def _register(client: Client, settings: IrcSettings) -> Link:
    network = Network()
    nick = account = ""
    spares = 0
    while True:
        message = await client.read()
        event = Event.of(message)
        match event.command, event.params:
            case "CAP" | "AUTHENTICATE" | "903", _ if not nick:
                await client.on_raw(message)
            case "PING", params:
                client.write(("PONG", *params))
            case "900", (_, _, account, *_):
                pass
            case "001", (nick, *_):
                if settings.irc_password and not account:
                    raise Mismatch(
                        f"{settings.address.host} offers no SASL PLAIN login: "
                        "unset CARDTABLE_IRC_PASSWORD, or wait for the network's services to return"
                    )
            case "005", (_, *tokens, _):
                network.learn(tokens)
            case "376" | "422", _:
                return Link(client, network, nick, account, settings.irc_timeout)
            case "433" | "436" | "437", _ if spares < _SPARE_NICKS:
                # Our own dead connection may hold the nick. A longer one might be over the server's limit.
                spares += 1
                client.write(("NICK", f"{settings.irc_nick[: max(len(settings.irc_nick) - 1, 8)]}{spares}"))
            case _:
                _stop_if_refused(event, settings)


def _stop_if_refused(event: Event, settings: IrcSettings) -> None:
    host, reason = settings.address.host, clean(event.reason, 200)
    if event.command in ("902", "904", "905"):
        account = settings.irc_account or settings.irc_nick
        raise Fatal(f"{host} refused the login as {account}: check CARDTABLE_IRC_PASSWORD")
    if event.command == "432":
        raise Fatal(f"{host} refused the nick ({reason}): check CARDTABLE_IRC_NICK")
    if event.command == "464" or (event.command == "ERROR" and "password" in reason.lower()):
        raise Fatal(f"{host} wants its own password: check CARDTABLE_IRC_SERVER_PASSWORD")
    if event.command == "465":
        raise Mismatch(f"{host} has banned the bot ({reason}): ask the network's staff")
    if event.command in ("ERROR", "906"):
        raise ConnectionError(reason)
