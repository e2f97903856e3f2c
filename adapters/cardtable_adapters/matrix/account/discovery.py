"""Finds the homeserver behind a domain, by its `.well-known` file."""

from contextlib import suppress

from cardtable_adapters.matrix.homeserver import Homeserver, RequestFailed, part
from cardtable_adapters.settings import is_web_address


async def find_homeserver(server: Homeserver, address: str) -> None:
    """Points `server` where `address` says, unless a homeserver answers at `address` itself.

    If neither answers nothing changes, and the next request reports the fault.
    """
    with suppress(RequestFailed):
        if "versions" in await server.fetch(f"{address}/_matrix/client/versions"):
            server.nio.homeserver = address
            return
    with suppress(RequestFailed):
        found = part(await server.fetch(f"{address}/.well-known/matrix/client"), "m.homeserver").get(
            "base_url"
        )
        if isinstance(found, str) and is_web_address(found) and not is_downgrade(address, found):
            server.nio.homeserver = found.rstrip("/")


def is_downgrade(given: str, found: str) -> bool:
    """Whether the password would travel unencrypted, where the operator asked for HTTPS."""
    return given.lower().startswith("https:") and not found.lower().startswith("https:")
