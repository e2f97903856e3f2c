"""Running as an application service, which the homeserver does not rate-limit.

Synapse does not let a service's own sender sync, so the bot is the one user in the service's namespace.
It syncs like any app, and the homeserver needs no address at which to reach it.
"""

import json
import re
import secrets

from cardtable_adapters.matrix.homeserver import Homeserver, Refused
from cardtable_adapters.matrix.settings import MatrixSettings


def registration_file(user_id: str, token: str) -> str:
    """The YAML that the homeserver's admin installs. `user_id` is whole, as in `@dealer:example.org`."""
    name = user_id[1:].partition(":")[0]
    fields = {
        "id": f"cardtable-{name}",
        "url": None,
        "as_token": token,
        "hs_token": secrets.token_hex(),
        "sender_localpart": f"{name}-service",
        "rate_limited": False,
        "namespaces": {"users": [{"regex": f"^{re.escape(user_id)}$", "exclusive": True}]},
    }
    # A JSON value is a YAML value too.
    return "".join(f"{key}: {json.dumps(value)}\n" for key, value in fields.items())


async def log_in(server: Homeserver, settings: MatrixSettings, device_id: str, device_name: str) -> None:
    """Makes the bot's account and device, unless they are there."""
    server.nio.access_token, server.nio.is_appservice = settings.secret, False
    domain = (await server.ask("GET", "account", "whoami"))["user_id"].partition(":")[2]
    form = {"type": "m.login.application_service", "username": settings.localpart, "inhibit_login": True}
    try:
        await server.ask("POST", "register", body=form)
    except Refused as refusal:
        if refusal.code != "M_USER_IN_USE":
            raise
    user_id = f"@{settings.localpart}:{domain}"
    await server.ask(
        "PUT", "devices", device_id, body={"display_name": device_name}, query={"user_id": user_id}
    )
    server.act_as(user_id, device_id, settings.secret)
    server.nio.is_appservice = True
