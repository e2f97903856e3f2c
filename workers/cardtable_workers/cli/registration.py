"""`cardtable registration`: the file that makes the Matrix bot an application service."""

import secrets
import sys
from typing import Annotated

import typer

from cardtable_adapters.registry import load_adapter


def registration(
    user: Annotated[str, typer.Argument(help="The bot's whole Matrix id, as in @dealer:example.org.")],
) -> None:
    """Print a Matrix application service's registration file, with a new token."""
    # This names the extra if it is missing.
    load_adapter("matrix")
    from cardtable_adapters.matrix.account.appservice import registration_file
    from cardtable_adapters.matrix.settings import USER_ID

    if not USER_ID.fullmatch(user) or user != user.lower():
        raise typer.BadParameter("give the bot's whole id in small letters, such as @dealer:example.org")
    token = secrets.token_hex()
    print(registration_file(user, token), end="")
    print(
        "List the file under app_service_config_files in homeserver.yaml, and restart the homeserver.\n"
        f"Then put these in .env:\nCARDTABLE_MATRIX_USER={user}\nCARDTABLE_MATRIX_APPSERVICE_TOKEN={token}",
        file=sys.stderr,
    )
