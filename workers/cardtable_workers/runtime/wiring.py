"""Builds the parts of the service from the settings."""

import secrets
from contextlib import suppress
from functools import cache

import structlog
from redis import AuthenticationError, RedisError, ResponseError
from redis.sentinel import MasterNotFoundError

from cardtable.chat.catalogue import languages_of
from cardtable.plugin.registry import AnyGame
from cardtable.store.access import AccessPolicy
from cardtable.store.admin.server import OLDEST_REDIS, Server, read_server
from cardtable.store.connections import sentinels_refuse
from cardtable.store.database import Database, Unavailable
from cardtable.store.gateway import Gateway
from cardtable.table.command_menu import command_menu
from cardtable.table.game_list import game_list
from cardtable.table.model.config import WORDING, TableConfig
from cardtable.table.plugin_check import load_vetted_games
from cardtable_adapters.adapter import Fatal
from cardtable_adapters.web_address import WebAddress
from cardtable_workers.env_file import unknown_settings
from cardtable_workers.runtime.private_redis import PrivateRedis
from cardtable_workers.settings import Settings

NO_APPEND_ONLY_FILE = "Redis has no append-only file, and will lose games when it stops: set `appendonly yes`"
MAY_EVICT = "Redis may evict games when it is full: set `maxmemory-policy noeviction`"

log = structlog.get_logger()


@cache
def installed_games() -> dict[str, AnyGame]:
    games, faults = load_vetted_games()
    for name, fault in faults.items():
        log.error("skipped a game that failed to load", game=name, fault=fault)
    return games


def table_config(settings: Settings) -> TableConfig:
    delay = round(settings.bot_delay * 1000)
    return TableConfig(
        installed_games(),
        lambda: secrets.token_hex(32),
        delay,
        settings.language,
        web_url=WebAddress.read().url,
    )


def gateway_to(database: Database, platform: str, settings: Settings) -> Gateway:
    access = AccessPolicy(
        settings.prefix, settings.command_limit, settings.allowed_chats, settings.blocked_users
    )
    return Gateway(
        database,
        platform,
        access,
        lambda: command_menu(installed_games().values(), settings.language),
        lambda language: game_list(installed_games().values(), language),
        menus=lambda: {
            code: command_menu(installed_games().values(), code) for code in languages_of(WORDING)
        },
    )


def redis_url(settings: Settings) -> str:
    """The one that is set, or else that of a running `serve`."""
    if settings.redis_url:
        return settings.redis_url.get_secret_value()
    private = PrivateRedis(settings.data_dir)
    if not private.is_kept() and not private.answers():
        raise Fatal(
            "No Redis: set CARDTABLE_REDIS_URL, or run `cardtable serve` first, with the same data folder"
        )
    return private.url


def connect(settings: Settings) -> Database:
    """Refuses a wrong password or an unfit Redis at once. One that is away is waited for by its users."""
    database = Database.at(redis_url(settings), settings.redis_replicas)
    try:
        database.redis.ping()
        if fault := unfitness(read_server(database)):
            raise Fatal(fault)
    except AuthenticationError:
        raise Fatal("CARDTABLE_REDIS_URL: Redis refused the password, or needs one") from None
    except MasterNotFoundError:
        if sentinels_refuse(redis_url(settings)):
            raise Fatal("CARDTABLE_REDIS_URL: the Sentinels refused the password, or need one") from None
    except ResponseError as error:
        # Any other refusal, such as for a full disk, passes as an outage does.
        if "DB index" in str(error) or "SELECT" in str(error):
            raise Fatal("CARDTABLE_REDIS_URL: Redis has no database of that number") from None
    except (RedisError, OSError, Unavailable):
        pass
    except (TypeError, ValueError):
        raise Fatal(
            "CARDTABLE_REDIS_URL: it has an option after `?` that the Redis client does not know"
        ) from None
    return database


def unfitness(server: Server) -> str | None:
    if server.too_old:
        return f"Redis {server.version} is too old: install {'.'.join(map(str, OLDEST_REDIS))} or later"
    if server.clustered:
        return "RQ does not work with Redis Cluster: point CARDTABLE_REDIS_URL at a single Redis"
    return None


def warn_if_forgetful(database: Database) -> None:
    with suppress(Unavailable):
        server = read_server(database)
        if not server.append_only:
            log.warning(NO_APPEND_ONLY_FILE)
        if server.eviction != "noeviction":
            log.warning(MAY_EVICT)


def warn_of_unknown_settings() -> None:
    for sentence in unknown_settings():
        log.warning(sentence)
