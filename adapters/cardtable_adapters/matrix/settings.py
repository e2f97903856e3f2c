"""The bot's account."""

import re
from typing import Literal, Self
from urllib.parse import quote

from pydantic import SecretStr, field_validator

from cardtable_adapters.settings import BadSetting, EnvSettings, is_web_address

USER_ID = re.compile(r"@[^\s:@]+:[^\s@/]+")
_USER = re.compile(rf"{USER_ID.pattern}|@?[^\s:@]+")


class MatrixSettings(EnvSettings):
    matrix_homeserver: str
    matrix_user: str
    matrix_password: SecretStr | None = None
    matrix_token: SecretStr | None = None
    matrix_appservice_token: SecretStr | None = None

    @classmethod
    def read(cls) -> Self:
        settings = super().read()
        if not settings.secret:
            raise BadSetting("CARDTABLE_MATRIX_PASSWORD is not set, and neither is CARDTABLE_MATRIX_TOKEN")
        return settings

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

    @field_validator("matrix_token", "matrix_appservice_token")
    @classmethod
    def _token(cls, given: SecretStr | None) -> SecretStr | None:
        token = given.get_secret_value().strip() if given else None
        if token is not None and not re.fullmatch(r"[!-~]+", token):
            raise ValueError("give the token alone, with no spaces")
        return SecretStr(token) if token else None

    @property
    def method(self) -> Literal["appservice", "token", "password"]:
        """How the bot logs in. Of several secrets, the first of these is used."""
        return "appservice" if self.matrix_appservice_token else "token" if self.matrix_token else "password"

    @property
    def secret(self) -> str:
        given = self.matrix_appservice_token or self.matrix_token or self.matrix_password
        return given.get_secret_value() if given else ""

    @property
    def localpart(self) -> str:
        return self.matrix_user.removeprefix("@").partition(":")[0].lower()

    def names(self, user_id: str) -> bool:
        """Whether `user_id` is the account that was asked for, in either form."""
        return self.matrix_user.lower() in (user_id.lower(), user_id[1:].partition(":")[0].lower())

    @property
    def folder_name(self) -> str:
        """The same for `dealer` and `@dealer:example.org`."""
        return "@" + quote(self.localpart, safe="")
