"""Checks the `initData` with which Telegram opens a Mini App."""

import hmac
import json
from dataclasses import dataclass
from urllib.parse import parse_qsl

#: Seconds. The page trades its data for a session as soon as it opens.
OLDEST_DATA = 600
_CLOCK_SKEW = 60


@dataclass(frozen=True, slots=True)
class Launch:
    """Who opened the app, and the start parameter of the button that they pressed."""

    user: str
    name: str
    address: str


def read_launch(init_data: str, bot_token: str, now: float) -> Launch | None:
    """None unless Telegram signed the data for this bot a short while ago."""
    try:
        fields = dict(parse_qsl(init_data, keep_blank_values=True, strict_parsing=True))
        signature = fields.pop("hash")
        signed = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
        key = hmac.digest(b"WebAppData", bot_token.encode(), "sha256")
        if not hmac.compare_digest(hmac.digest(key, signed.encode(), "sha256"), bytes.fromhex(signature)):
            return None
        if not -_CLOCK_SKEW <= now - int(fields["auth_date"]) <= OLDEST_DATA:
            return None
        user = json.loads(fields["user"])
        name = f"{user.get('first_name', '')} {user.get('last_name', '')}".strip()
        return Launch(str(user["id"]), name, fields.get("start_param", ""))
    except (KeyError, ValueError):
        return None
