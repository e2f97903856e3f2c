"""Logging in: with a password, with an access token, or as an application service."""

import hashlib

from peewee import DatabaseError  # type: ignore[import-untyped]

from cardtable_adapters.adapter import Fatal
from cardtable_adapters.matrix.account import appservice
from cardtable_adapters.matrix.account.discovery import find_homeserver
from cardtable_adapters.matrix.account.session import SessionFolder, new_device_id
from cardtable_adapters.matrix.homeserver import Homeserver, Refused, RequestFailed
from cardtable_adapters.matrix.settings import MatrixSettings

_DEVICE_NAME = "cardtable"
_ADVICE = {
    "password": "check CARDTABLE_MATRIX_USER and CARDTABLE_MATRIX_PASSWORD",
    "token": "give CARDTABLE_MATRIX_TOKEN a token that is still valid",
    "appservice": "check CARDTABLE_MATRIX_APPSERVICE_TOKEN, and that the homeserver has its registration",
}


async def log_in(server: Homeserver, settings: MatrixSettings, folder: SessionFolder) -> None:
    """Resumes the saved session. It logs in afresh only if there is none, or a setting has changed."""
    session = folder.session
    settings_hash = _hash(settings, session.pickle_key)
    await find_homeserver(server, settings.matrix_homeserver)
    if not session.token or session.settings_hash != settings_hash:
        proven = session.settings_hash == settings_hash
        await _authenticate(server, settings, session.device_id, proven=proven)
        session.user_id, session.device_id = server.me, server.nio.device_id
        session.token, session.settings_hash = server.nio.access_token, settings_hash
        folder.save()
    server.nio.restore_login(session.user_id, session.device_id, session.token)
    server.nio.is_appservice = settings.method == "appservice"
    try:
        server.keep_keys(folder.key_store, session.pickle_key)
    except (DatabaseError, ValueError):
        raise Fatal(f"{folder.key_store} is damaged: restore it, or delete it to start afresh") from None


async def log_out(server: Homeserver, settings: MatrixSettings) -> None:
    """Removes a device that the bot made. The device of an access token is the operator's, and stays."""
    if settings.method == "password":
        await server.ask("POST", "logout", body={})
    elif settings.method == "appservice":
        await server.ask("DELETE", "devices", server.nio.device_id, body={})


async def try_login(settings: MatrixSettings) -> str:
    """The bot's id. The trial does not disturb a running bot."""
    server = Homeserver(settings.matrix_homeserver, settings.matrix_user)
    try:
        await find_homeserver(server, settings.matrix_homeserver)
        await _authenticate(server, settings, new_device_id(), proven=False)
        await log_out(server, settings)
    except RequestFailed as failure:
        if isinstance(failure, Refused) and failure.status == 429:
            raise Fatal(f"The homeserver limits logins: try again in {failure.wait:.0f} seconds") from None
        raise Fatal(
            f"Cannot reach {server.nio.homeserver} ({failure}): check CARDTABLE_MATRIX_HOMESERVER"
        ) from None
    finally:
        await server.close()
    return server.me


async def _authenticate(
    server: Homeserver, settings: MatrixSettings, device_id: str, *, proven: bool
) -> None:
    """`proven` settings have worked before."""
    try:
        if settings.method == "password":
            await _with_password(server, settings, device_id)
        elif settings.method == "token":
            await _with_token(server, settings)
        else:
            await appservice.log_in(server, settings, device_id, _DEVICE_NAME)
    except Refused as refusal:
        if advice := _explain(refusal, settings, proven=proven):
            raise Fatal(
                advice.replace(settings.secret, "…") if len(settings.secret) > 8 else advice
            ) from None
        raise


async def _with_password(server: Homeserver, settings: MatrixSettings, device_id: str) -> None:
    server.nio.access_token = ""
    form = {
        "type": "m.login.password",
        "identifier": {"type": "m.id.user", "user": settings.matrix_user},
        "password": settings.secret,
        "device_id": device_id,
        "initial_device_display_name": _DEVICE_NAME,
    }
    answer = await server.ask("POST", "login", body=form)
    server.act_as(answer["user_id"], answer["device_id"], answer["access_token"])


async def _with_token(server: Homeserver, settings: MatrixSettings) -> None:
    server.nio.access_token = settings.secret
    answer = await server.ask("GET", "account", "whoami")
    owner = answer["user_id"]
    if not settings.names(owner):
        raise Fatal(
            f"CARDTABLE_MATRIX_TOKEN is {owner}'s, but CARDTABLE_MATRIX_USER is {settings.matrix_user}"
        )
    if not answer.get("device_id"):
        raise Fatal(
            "CARDTABLE_MATRIX_TOKEN has no device, which encryption needs: give it the token of a login. "
            "An application service's token goes in CARDTABLE_MATRIX_APPSERVICE_TOKEN"
        )
    server.act_as(owner, answer["device_id"], settings.secret)


def _explain(refusal: Refused, settings: MatrixSettings, *, proven: bool) -> str | None:
    """What the operator must do, or None if waiting may be enough."""
    user = settings.matrix_user
    if refusal.code in ("M_USER_DEACTIVATED", "M_USER_LOCKED"):
        return f"The Matrix account {user} is closed or locked: ask the homeserver's admin"
    if refusal.status in (400, 401, 403) and refusal.code:
        line = f"Matrix refused the login of {user} ({refusal.code}): {_ADVICE[settings.method]}"
        # Synapse's usual reason says no more than the advice does.
        if refusal.reason in ("", "Invalid username or password"):
            return line
        otherwise = ", or use CARDTABLE_MATRIX_TOKEN" if settings.method == "password" else ""
        return f"{line}{otherwise}. The homeserver says: {refusal.reason}"
    # At an address that has worked before, this is only a proxy whose homeserver is down.
    if refusal.status < 500 and refusal.status != 429 and not proven:
        return (
            f"{settings.matrix_homeserver} offers no Matrix login ({refusal}): "
            "set CARDTABLE_MATRIX_HOMESERVER to the address that Matrix apps connect to, "
            "and with single sign-on use CARDTABLE_MATRIX_TOKEN"
        )
    return None


def _hash(settings: MatrixSettings, salt: str) -> str:
    parts = (settings.matrix_homeserver, settings.matrix_user, settings.secret)
    return hashlib.scrypt(ascii(parts).encode(), salt=salt.encode(), n=2**14, r=8, p=1).hex()
