"""Makes Redis clients from a URL: of one server, or of whichever one the Sentinels name as primary."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, Self
from urllib.parse import parse_qsl, unquote

from redis import AuthenticationError, Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry
from redis.sentinel import Sentinel

_SENTINEL_URL = re.compile(
    r"(?P<scheme>rediss?)\+sentinel://(?:(?P<user>[^:@/?#]*):(?P<password>[^@/?#]*)@)?"
    r"(?P<hosts>[^@/?#]+)/(?P<name>[^@/?#]+)(?:/(?P<db>\d*))?(?:\?(?P<query>[^#@]*))?"
)
_HOST = re.compile(r"(?:\[(?P<v6>[0-9A-Fa-f:.]+)\]|(?P<name>[\w.-]+))(?::(?P<port>\d{1,5}))?")
_USUAL_SENTINEL_PORT = 26379
_TLS_OPTIONS = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")


@dataclass(frozen=True, slots=True)
class SentinelAddress:
    """`login` is the primary's. `sentinel_logins` are tried in turn at each Sentinel."""

    sentinels: list[tuple[str, int]]
    name: str
    db: int
    tls: dict[str, Any]
    login: dict[str, Any] = field(repr=False)
    sentinel_logins: list[dict[str, Any]] = field(repr=False)

    @classmethod
    def parse(cls, url: str) -> Self:
        """Raises `ValueError`, which never repeats the URL."""
        parts = _SENTINEL_URL.fullmatch(url)
        if parts is None:
            raise ValueError("not a Sentinel URL")
        # A + in a password is itself, as it is before the @.
        options = dict(parse_qsl((parts["query"] or "").replace("+", "%2B")))
        login = _login(unquote(parts["user"] or ""), unquote(parts["password"] or ""))
        own = _login(options.pop("sentinel_username", ""), options.pop("sentinel_password", ""))
        tls = parts["scheme"] == "rediss"
        if not set(options) <= set(_TLS_OPTIONS if tls else ()):
            raise ValueError("an unknown option")
        return cls(
            [_host_and_port(each) for each in parts["hosts"].split(",")],
            unquote(parts["name"]),
            int(parts["db"] or 0),
            {"ssl": True, **options} if tls else {},
            login,
            [own] if own or not login else [{}, login],
        )


def is_sentinel_url(url: str) -> bool:
    return url.partition("://")[0].endswith("+sentinel")


def client_factory(url: str) -> Callable[..., Redis]:
    """The result takes `decode_responses`, and makes a new client each time."""

    def direct(*, decode_responses: bool) -> Redis:
        return Redis.from_url(url, decode_responses=decode_responses, **_patience(5, 2))

    if not is_sentinel_url(url):
        return direct
    address = SentinelAddress.parse(url)
    sentinels = Sentinel([], **address.login, **address.tls, **_patience(5, 2))
    sentinels.sentinels = [client for each in address.sentinels for client in _clients_of(each, address)]

    def through_sentinels(*, decode_responses: bool) -> Redis:
        client: Redis = sentinels.master_for(address.name, db=address.db, decode_responses=decode_responses)
        return client

    return through_sentinels


def sentinels_refuse(url: str) -> bool:
    """Whether one refuses every login, and none takes any. In a failover they let us in, and name nobody."""
    address = SentinelAddress.parse(url)
    answers = [{_greet(client) for client in _clients_of(each, address)} for each in address.sentinels]
    return {"refused"} in answers and not any("welcome" in each for each in answers)


def _clients_of(sentinel: tuple[str, int], address: SentinelAddress) -> list[Redis]:
    host, port = sentinel
    return [Redis(host, port, **login, **address.tls, **_patience(1, 1)) for login in address.sentinel_logins]


def _greet(client: Redis) -> Literal["welcome", "refused", "away"]:
    try:
        with client:
            client.ping()
    except AuthenticationError:
        return "refused"
    except (RedisError, OSError):
        return "away"
    return "welcome"


def _patience(to_answer: float, to_connect: float) -> dict[str, Any]:
    """The client never retries: callers do, for as long as it takes, and know what is safe to repeat."""
    return {"socket_timeout": to_answer, "socket_connect_timeout": to_connect, "retry": Retry(NoBackoff(), 0)}


def _login(user: str, password: str) -> dict[str, Any]:
    return {"username": user or None, "password": password} if password else {}


def _host_and_port(text: str) -> tuple[str, int]:
    host = _HOST.fullmatch(text)
    if host is None or not 0 < (port := int(host["port"] or _USUAL_SENTINEL_PORT)) < 1 << 16:
        raise ValueError("not a host and a port")
    return host["v6"] or host["name"], port
