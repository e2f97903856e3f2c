"""A real Synapse on loopback, with federation off."""

import hashlib
import hmac
import itertools
import json
import secrets
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlencode
from urllib.request import ProxyHandler, Request, build_opener

from tests.support.processes import Process, free_port, wait_for
from tests.support.side_env import side_env

SYNAPSE = "matrix-synapse==1.163.2"
SERVER_NAME = "localhost"
_UNLIMITED = {"per_second": 1000, "burst_count": 1000}
_NO_LIMITS = {
    "rc_message": _UNLIMITED,
    "rc_presence": {"per_user": _UNLIMITED},
    "rc_registration": _UNLIMITED,
    "rc_room_creation": _UNLIMITED,
    "rc_joins_per_room": _UNLIMITED,
    "rc_media_create": _UNLIMITED,
    "rc_login": dict.fromkeys(("address", "account", "failed_attempts"), _UNLIMITED),
    "rc_joins": dict.fromkeys(("local", "remote"), _UNLIMITED),
    "rc_invites": dict.fromkeys(("per_room", "per_user", "per_issuer"), _UNLIMITED),
}
_direct = build_opener(ProxyHandler({}))


def synapse_python():
    return side_env("synapse", [SYNAPSE])


class Account:
    """A logged-in user, who makes plain requests of the client API."""

    def __init__(self, server, user_id, password, device_id, token):
        self.server, self.id, self.password = server, user_id, password
        self.device_id, self.token = device_id, token

    def ask(self, method, *path, body=None, **query):
        target = "/_matrix/client/v3/" + "/".join(quote(part, safe="") for part in path)
        return self.server.request(method, f"{target}?{urlencode(query)}", body, self.token)

    @property
    def settings(self):
        """For `stack.start_adapter("matrix", **account.settings)`."""
        return {
            "matrix_homeserver": self.server.url,
            "matrix_user": self.id,
            "matrix_password": self.password,
        }


class Synapse:
    """`overrides` replace top-level entries of its configuration. Only with `default_limits` has it any."""

    def __init__(self, folder, *, default_limits=False, **overrides):
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._secret = secrets.token_hex()
        self._numbers = itertools.count(1)
        self._admin = self._process = None
        config = self._config() | ({} if default_limits else _NO_LIMITS) | overrides
        (folder / "homeserver.yaml").write_text(json.dumps(config))

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        argv = [synapse_python(), "-I", "-m", "synapse.app.homeserver", "-c", "homeserver.yaml"]
        self._process = Process(argv, log_path=self.folder / "synapse.log", cwd=self.folder)
        try:
            wait_for(self._answers, "Synapse to start", timeout=180)
        except BaseException:
            self.kill()
            raise

    def kill(self):
        self._process.kill()

    def register(self, name, *, admin=False):
        """A new account, whose display name is `name`. Its id is never one that was used before."""
        user, password = f"user{next(self._numbers)}", f"pw-{secrets.token_hex(8)}"
        nonce = self.request("GET", "/_synapse/admin/v1/register")["nonce"]
        signed = "\0".join([nonce, user, password, "admin" if admin else "notadmin"])
        mac = hmac.new(self._secret.encode(), signed.encode(), hashlib.sha1).hexdigest()
        form = {"nonce": nonce, "username": user, "displayname": name, "password": password, "mac": mac}
        made = self.request("POST", "/_synapse/admin/v1/register", form | {"admin": admin})
        return Account(self, made["user_id"], password, made["device_id"], made["access_token"])

    def limit(self, account, *, per_second, burst):
        """Gives one account a rate limit of its own. Zeros exempt it."""
        limits = {"messages_per_second": per_second, "burst_count": burst}
        self.administer("POST", f"v1/users/{account.id}/override_ratelimit", limits)

    def administer(self, method, path, body=None):
        self._admin = self._admin or self.register("Admin", admin=True)
        return self.request(method, f"/_synapse/admin/{path}", body, self._admin.token)

    def request(self, method, target, body=None, token=None, *, raw=False):
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        try:
            with _direct.open(Request(self.url + target, data, headers, method=method), timeout=60) as answer:
                return answer.read() if raw else json.load(answer)
        except HTTPError as error:
            raise AssertionError(f"{method} {target}: {error.code} {error.read().decode()}") from None

    def _answers(self):
        assert self._process.running, self._process.log
        try:
            return self.request("GET", "/_matrix/client/versions")
        except (URLError, ConnectionError):
            return None

    def _config(self):
        log_config = {"version": 1, "root": {"level": "ERROR"}, "disable_existing_loggers": False}
        (self.folder / "log.yaml").write_text(json.dumps(log_config))
        listener = {"port": self.port, "bind_addresses": ["127.0.0.1"], "type": "http"}
        return {
            "server_name": SERVER_NAME,
            "listeners": [listener | {"resources": [{"names": ["client"]}]}],
            "database": {"name": "sqlite3", "args": {"database": "homeserver.db"}},
            "log_config": "log.yaml",
            "signing_key": f"ed25519 a_test {secrets.token_hex(22)[:43]}",
            "registration_shared_secret": self._secret,
            "macaroon_secret_key": self._secret,
            "trusted_key_servers": [],
            "federation_domain_whitelist": [],
            "report_stats": False,
            "bcrypt_rounds": 4,
            "max_upload_size": "256K",
            "presence": {"enabled": False},
            "stats": {"enabled": False},
            "enable_search": False,
            "user_directory": {"enabled": False},
            "caches": {"sync_response_cache_duration": 0},
        }
