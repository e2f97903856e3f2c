"""How the installation is doing, for `cardtable status`, the metrics and the health checks."""

from dataclasses import dataclass

from cardtable.store.database import Database


@dataclass(frozen=True, slots=True)
class Platform:
    up: bool
    away_seconds: float
    waiting_chats: int
    delivery_lag_seconds: float
    delivered_total: int
    dropped_total: int


@dataclass(frozen=True, slots=True)
class Vitals:
    """`platforms` are those that have ever connected. A parked table's commands do not count as waiting."""

    workers: list[str]
    platforms: dict[str, Platform]
    oldest_command_seconds: float
    timer_lag_seconds: float
    open_tables: int
    waiting_tables: int
    parked_tables: int
    set_aside: int
    inputs_total: int
    moves_total: int
    failures_total: int

    def is_up(self, platform: str) -> bool:
        return platform in self.platforms and self.platforms[platform].up


def read_vitals(database: Database) -> Vitals:
    workers, rows, oldest, timer_lag, *counts = database.run("vitals")
    platforms = {
        name: Platform(bool(up), away / 1000, chats, lag / 1000, delivered, dropped)
        for name, up, away, chats, lag, delivered, dropped in sorted(rows)
    }
    return Vitals(sorted(workers), platforms, oldest / 1000, timer_lag / 1000, *counts)
