"""Prometheus metrics. They are read from Redis at each scrape, so a move pays nothing for them."""

import math
from collections.abc import Iterator
from contextlib import suppress

from prometheus_client import CollectorRegistry, Metric, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from cardtable.store.admin.server import Server, read_server, write_fault
from cardtable.store.admin.vitals import Vitals, read_vitals
from cardtable.store.database import Database, Unavailable
from cardtable.store.errors import EXPLANATIONS
from cardtable.store.pages import web_vitals

# By the field that each is read from. A name that ends in _total is a counter's.
_OF_THE_SERVICE = {
    "open_tables": "Tables with a lobby or a game",
    "waiting_tables": "Tables with commands that wait for a worker",
    "parked_tables": "Tables that the running workers cannot serve",
    "set_aside": "Failed commands that are kept for the operator",
    "oldest_command_seconds": "How long the oldest waiting command has waited",
    "timer_lag_seconds": "How long ago the most overdue timer fell due",
    "inputs_total": "Commands, timers and notices applied",
    "moves_total": "Moves made",
    "failures_total": "Commands ever set aside",
    "rewind_age_seconds": "How long ago Redis last went back in time, or +Inf",
    "emptied_age_seconds": "How long ago Redis was found empty where there were games, or +Inf",
}
_OF_A_PLATFORM = {
    "up": "Whether its adapter is connected",
    "away_seconds": "How long it has been disconnected",
    "waiting_chats": "Chats with posts to deliver",
    "delivery_lag_seconds": "How long its oldest undelivered post has waited",
    "muted_chats": "Chats that refuse the bot's posts, which count as neither waiting nor lag",
    "delivered_total": "Posts delivered",
    "dropped_total": "Posts dropped, since their chat or person was out of reach",
}
_OF_REDIS = {
    "memory_bytes": "Memory that Redis uses",
    "memory_limit_bytes": "Redis's maxmemory, or 0",
    "cpu_seconds_total": "Processor time that Redis has used",
    "durable": "Whether Redis writes its append-only file without error, and evicts nothing",
}


def registry_of(database: Database) -> CollectorRegistry:
    registry = CollectorRegistry()
    registry.register(_Installation(database))
    ProcessCollector(registry=registry)
    return registry


class _Installation(Collector):
    def __init__(self, database: Database) -> None:
        self._database = database

    def collect(self) -> list[Metric]:
        fault = write_fault(self._database)
        figures: list[Metric] = []
        up = fault is None or fault.cause != "away"
        if up:
            refusals = GaugeMetricFamily(
                "cardtable_redis_write_fault", "Whether Redis refuses writes for that cause", labels=["cause"]
            )
            for cause in EXPLANATIONS.keys() - {"away"}:
                refusals.add_metric([cause], bool(fault and fault.cause == cause))
            figures.append(refusals)
            with suppress(Unavailable):
                figures += list(_figures(read_vitals(self._database), read_server(self._database)))
                figures += _web_figures(*web_vitals(self._database))
        return [GaugeMetricFamily("cardtable_redis_up", "Whether Redis answers", up), *figures]


def _figures(vitals: Vitals, server: Server) -> Iterator[Metric]:
    yield GaugeMetricFamily("cardtable_workers", "Workers that are running", len(vitals.workers))
    for head, source, meanings in (("", vitals, _OF_THE_SERVICE), ("redis_", server, _OF_REDIS)):
        for name, meaning in meanings.items():
            value = getattr(source, name)
            yield _kind(name)(f"cardtable_{head}{name}", meaning, math.inf if value is None else value)
    for name, meaning in _OF_A_PLATFORM.items():
        family = _kind(name)(f"cardtable_platform_{name}", meaning, labels=["platform"])
        for platform, figures in vitals.platforms.items():
            family.add_metric([platform], getattr(figures, name))
        yield family


def _web_figures(processes: int, sockets: int) -> Iterator[Metric]:
    yield GaugeMetricFamily("cardtable_web_processes", "Web processes that are running", processes)
    yield GaugeMetricFamily("cardtable_web_sockets", "Pages that are connected", sockets)


def _kind(name: str) -> type[CounterMetricFamily] | type[GaugeMetricFamily]:
    return CounterMetricFamily if name.endswith("_total") else GaugeMetricFamily
