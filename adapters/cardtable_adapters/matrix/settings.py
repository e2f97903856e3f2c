"""The bot's account."""

import re
from urllib.parse import quote

from pydantic import SecretStr, field_validator

from cardtable_adapters.settings import EnvSettings, is_web_address

_USER = re.compile(r"@[^\s:@]+:[^\s@/]+|@?[^\s:@]+")


class MatrixSettings(EnvSettings):
    matrix_homeserver: str
    matrix_user: str
    matrix_password: SecretStr

    @field_validator("matrix_homeserver")
    @classmethod
    def _address(cls, given: str) -> str:
        given = given.strip()
        address = given if "://" in given else f"https://{given}"
        if not is_web_address(address) or re.search(r"[\s@?#]", address):
            raise ValueError("give the homeserver's address, such as https://matrix.example.org")
        return address.rstrip("/")

    @field_validator("matrix_user")
    @classmethod
    def _user(cls, given: str) -> str:
        given = given.strip()
        if not _USER.fullmatch(given):
            raise ValueError("give the bot's Matrix id, such as @dealer:example.org")
        return given if ":" in given else given.removeprefix("@")

    @property
    def folder_name(self) -> str:
        """The same for `dealer` and `@dealer:example.org`."""
        return "@" + quote(self.matrix_user.removeprefix("@").partition(":")[0].lower(), safe="")
