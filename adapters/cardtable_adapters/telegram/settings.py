"""The operator's settings."""

import re

from pydantic import SecretStr, field_validator

from cardtable_adapters.settings import EnvSettings, is_web_address


class TelegramSettings(EnvSettings):
    telegram_token: SecretStr
    telegram_api_url: str = "https://api.telegram.org"

    @field_validator("telegram_token")
    @classmethod
    def _looks_like_a_token(cls, token: SecretStr) -> SecretStr:
        bare = token.get_secret_value().strip()
        if not re.fullmatch(r"[0-9]+:[A-Za-z0-9_-]+", bare):
            raise ValueError("copy the whole token from @BotFather: digits, a colon, then letters")
        return SecretStr(bare)

    @field_validator("telegram_api_url")
    @classmethod
    def _is_a_root(cls, url: str) -> str:
        url = url.strip().rstrip("/")
        if not is_web_address(url) or re.search(r"[\s?#{}]|/bot([0-9]+:.*)?$", url):
            raise ValueError("give the server's root, such as http://localhost:8081, without /bot")
        return url
