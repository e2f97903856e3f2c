"""How the installation is doing, for `cardtable status`, the metrics and the health checks."""

from dataclasses import dataclass
from typing import Any

from cardtable.store.database import Database


@dataclass(frozen=True, slots=True)
class Platform:
    up: bool
    away_seconds: float
    waiting_chats: int
    delivery_lag_seconds: float
    delivered_total: int
    dropped_total: int
    #: Chats that refuse the bot's posts. They count towards neither `waiting_chats` nor the lag.
    muted_chats: int = 0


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
    #: How long ago Redis last went back in time, and was last found empty where there were games.
    rewind_age_seconds: float | None = None
    emptied_age_seconds: float | None = None

    def is_up(self, platform: str) -> bool:
        return platform in self.platforms and self.platforms[platform].up


def read_vitals(database: Database) -> Vitals:
    workers, rows, oldest, timer_lag, *counts, rewound, emptied = database.inspect("vitals")
    platforms = {
        name: Platform(bool(up), away / 1000, chats, lag / 1000, *others)
        for name, up, away, chats, lag, *others in sorted(rows)
    }
    ages: list[Any] = [None if age < 0 else age / 1000 for age in (rewound, emptied)]
    figures = (oldest / 1000, timer_lag / 1000, *counts, *ages)
    return Vitals(sorted(workers), platforms, *figures)
