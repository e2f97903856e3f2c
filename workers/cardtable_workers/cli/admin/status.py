"""`cardtable status`: what is waiting, and on whom."""

import statistics
import time
from dataclasses import asdict, dataclass, replace

from cardtable.store.admin.server import read_server, write_fault
from cardtable.store.admin.vitals import Vitals, read_vitals
from cardtable.store.database import Database
from cardtable.store.pages import web_vitals
from cardtable_workers.cli.admin.installation import attach
from cardtable_workers.cli.printing import AsJson, duration, print_columns, print_json

#: Seconds that a player would notice.
_SLOW_COMMAND = 0.5
_SLOW_DELIVERY = 10.0
#: Redis runs on one core. Past this share of it, or this round trip in seconds, workers queue for Redis.
_BUSY_REDIS = 0.8
_SLOW_REDIS = 0.05
#: Seconds for which a rewind is news.
_RECENT = 86400

PARKED_ADVICE = (
    "Parked tables need a newer release or a missing game, or are damaged. A worker's log says which,"
    " and `cardtable tables end --force TABLE` closes one."
)


@dataclass(frozen=True, slots=True)
class RedisLoad:
    core_share: float = 0.0
    round_trip: float = 0.0


def status(as_json: AsJson = False) -> None:
    """Show workers, tables and delays, and say whether more workers would help."""
    with attach() as installation:
        vitals = read_vitals(installation.database)
        if installation.stopped:
            # A process that was killed looks alive for a few seconds more.
            platforms = {name: replace(each, up=False) for name, each in vitals.platforms.items()}
            vitals = replace(vitals, workers=[], platforms=platforms)
        fault, (webs, pages) = write_fault(installation.database), web_vitals(installation.database)
        is_slow = vitals.workers and _is_behind(vitals) and not fault
        load = _measure(installation.database) if is_slow else RedisLoad()
    helps, verdict = judge(vitals, load)
    if installation.stopped:
        verdict = "The service is stopped. `cardtable serve` resumes its games."
    advice = [verdict, *other_advice(vitals)]
    if fault:
        # Workers and adapters cannot report in either, and are not to blame.
        helps, advice = False, [f"Play is stopped. {fault}.", *rewind_advice(vitals)]
    if as_json:
        print_json(
            {
                **asdict(vitals),
                "more_workers_would_help": helps,
                "redis_fault": fault and fault.cause,
                "web_processes": webs,
                "web_sockets": pages,
                "advice": advice,
            }
        )
    else:
        _print_figures(vitals)
        if webs:
            print(f"\nWeb processes: {webs}. Pages connected: {pages}.")
        print("", *advice, sep="\n")


def judge(vitals: Vitals, load: RedisLoad) -> tuple[bool, str]:
    """Whether more workers would help, and why."""
    if not vitals.workers:
        return True, "No worker is running, so nothing moves. Start one with `cardtable worker`."
    if not _is_behind(vitals):
        return False, "The workers keep up. More workers would not help."
    if load.core_share >= _BUSY_REDIS:
        return False, (
            f"Redis is using {load.core_share:.0%} of its one core. More workers would not help:"
            " give it a faster core, or split the installation."
        )
    if load.round_trip >= _SLOW_REDIS:
        return False, (
            f"Redis takes {load.round_trip * 1000:.0f} ms to answer. More workers would not help:"
            " look at its disk and the network."
        )
    if not vitals.waiting_tables and vitals.timer_lag_seconds < _SLOW_COMMAND:
        return False, (
            "Every table that has a command is in a worker's hands, and one of those is slow."
            " More workers would not help."
        )
    return True, "Commands wait for the workers. More workers would help, if there is a free core for each."


def other_advice(vitals: Vitals) -> list[str]:
    advice = rewind_advice(vitals)
    for name, platform in vitals.platforms.items():
        if platform.waiting_chats and not platform.up:
            advice.append(f"Posts wait for {name}, which is not connected. See its adapter's log.")
        elif platform.delivery_lag_seconds >= _SLOW_DELIVERY:
            advice.append(f"Posts to {name} are held up by its flood limits or errors, not by the workers.")
        if platform.muted_chats:
            advice.append(f"Some chats on {name} have muted the bot. `cardtable posts` lists them.")
    if vitals.parked_tables:
        advice.append(PARKED_ADVICE)
    if vitals.set_aside:
        advice.append("Some commands failed. `cardtable tables aside` lists them.")
    return advice


def rewind_advice(vitals: Vitals) -> list[str]:
    advice = []
    if (age := vitals.emptied_age_seconds) is not None and age < _RECENT:
        advice.append(
            f"Redis was found empty {duration(age)} ago, and it held games before."
            " `cardtable restore` brings a backup back."
        )
    if (age := vitals.rewind_age_seconds) is not None and age < _RECENT:
        advice.append(f"Redis went back in time {duration(age)} ago. Each open table has told its chat.")
    return advice


def _is_behind(vitals: Vitals) -> bool:
    return max(vitals.oldest_command_seconds, vitals.timer_lag_seconds) >= _SLOW_COMMAND


def _measure(database: Database) -> RedisLoad:
    began, before, trips = time.monotonic(), read_server(database), []
    for _ in range(9):
        time.sleep(0.05)
        sent = time.monotonic()
        database.now()
        trips.append(time.monotonic() - sent)
    used = read_server(database).cpu_seconds_total - before.cpu_seconds_total
    return RedisLoad(used / (time.monotonic() - began), statistics.median(trips))


def _print_figures(vitals: Vitals) -> None:
    print_columns(
        [
            ("Workers", len(vitals.workers)),
            ("Open tables", vitals.open_tables),
            ("Tables waiting for a worker", vitals.waiting_tables),
            ("Oldest waiting command", duration(vitals.oldest_command_seconds)),
            ("Timer lag", duration(vitals.timer_lag_seconds)),
            ("Parked tables", vitals.parked_tables),
            ("Commands set aside", vitals.set_aside),
        ]
    )
    rows = [
        (
            name,
            "connected" if each.up else f"away for {duration(each.away_seconds)}",
            each.waiting_chats,
            duration(each.delivery_lag_seconds),
            each.muted_chats,
        )
        for name, each in vitals.platforms.items()
    ]
    if rows:
        print()
        print_columns([("Platform", "State", "Chats waiting", "Delivery lag", "Muted chats"), *rows])
