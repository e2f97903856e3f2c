"""Logging in."""

import hashlib

from peewee import DatabaseError  # type: ignore[import-untyped]

from cardtable_adapters.adapter import Fatal
from cardtable_adapters.matrix.homeserver import Homeserver, Refused, Trouble, checked
from cardtable_adapters.matrix.session import SessionFolder
from cardtable_adapters.matrix.settings import MatrixSettings


async def log_in(server: Homeserver, settings: MatrixSettings, folder: SessionFolder) -> None:
    """Resumes the saved session. The password is sent only if there is none, or a setting has changed."""
    session = folder.session
    settings_hash = _hash(settings, session.pickle_key)
    if not session.token or session.settings_hash != settings_hash:
        server.nio.device_id = session.device_id
        await _give_password(server, settings, proven=session.settings_hash == settings_hash)
        session.user_id, session.token = server.me, server.nio.access_token
        session.settings_hash = settings_hash
        folder.save()
    server.nio.restore_login(session.user_id, session.device_id, session.token)
    try:
        server.keep_keys(folder.key_store, session.pickle_key)
    except (DatabaseError, ValueError):
        raise Fatal(f"{folder.key_store} is damaged: restore it, or delete it to start afresh") from None


async def try_login(settings: MatrixSettings) -> str:
    """The bot's id. The trial has a device of its own, so it does not disturb a running bot."""
    server = Homeserver(settings.matrix_homeserver, settings.matrix_user)
    try:
        await _give_password(server, settings, proven=False)
        await checked(server.nio.logout())
    except Trouble as trouble:
        if isinstance(trouble, Refused) and trouble.status == 429:
            raise Fatal(f"The homeserver limits logins: try again in {trouble.wait:.0f} seconds") from None
        raise Fatal(
            f"Cannot reach {settings.matrix_homeserver} ({trouble}): check CARDTABLE_MATRIX_HOMESERVER"
        ) from None
    finally:
        await server.close()
    return server.me


async def _give_password(server: Homeserver, settings: MatrixSettings, *, proven: bool) -> None:
    server.nio.access_token = ""
    try:
        await checked(server.nio.login(settings.matrix_password.get_secret_value(), device_name="cardtable"))
    except Refused as refusal:
        user = settings.matrix_user
        if refusal.code in ("M_USER_DEACTIVATED", "M_USER_LOCKED"):
            raise Fatal(
                f"The Matrix account {user} is closed or locked: ask the homeserver's admin"
            ) from None
        if refusal.status in (400, 401, 403) and refusal.code:
            raise Fatal(
                f"Matrix refused the login of {user} ({refusal.code}): "
                "check CARDTABLE_MATRIX_USER and CARDTABLE_MATRIX_PASSWORD"
            ) from None
        # At an address that has worked before, this is only a proxy whose homeserver is down.
        if refusal.status < 500 and refusal.status != 429 and not proven:
            raise Fatal(
                f"{settings.matrix_homeserver} offers no Matrix login ({refusal}): "
                "set CARDTABLE_MATRIX_HOMESERVER to the address that Matrix apps connect to"
            ) from None
        raise


def _hash(settings: MatrixSettings, salt: str) -> str:
    parts = (settings.matrix_homeserver, settings.matrix_user, settings.matrix_password.get_secret_value())
    return hashlib.scrypt(ascii(parts).encode(), salt=salt.encode(), n=2**14, r=8, p=1).hex()
