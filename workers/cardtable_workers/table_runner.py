"""The claim-and-commit loop, which an RQ job runs."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from types import FrameType
from typing import Literal, NamedTuple

import structlog

from cardtable.plugin import NewerFormat
from cardtable.store import salvage
from cardtable.store.claims import Claim, Commit, Exchange, Parked, exchange, wait_for_work
from cardtable.store.commits import BadCommit, commit_of, discarding_commit, new_post
from cardtable.store.database import Database, Unavailable
from cardtable.store.formats import arrival_time, read_input
from cardtable.store.reader import RedisReader
from cardtable.table.model.config import TableConfig
from cardtable.table.model.inputs import Input
from cardtable.table.on_hold import hold_notices
from cardtable.table.processor import Outcome, describe, serve_in_stages
from cardtable.table.stages import Stages, without_pause
from cardtable_workers import rewinds

#: Under load, a larger round shares each trip to Redis and each disk write among more moves.
TABLES_AT_ONCE = 64
#: Seconds. Tables that are not begun by then go back, well inside their 2-second lease.
_ROUND = 0.25
#: A job lingers between moves, since starting one costs more than many moves do.
_LINGER = 10.0
_LONGEST_JOB = 60.0
_LAPSES_ALLOWED = 4
#: Seconds of processor time, so that a worker that was only frozen blames no input.
_LONGEST_TABLE = 10.0
#: Milliseconds for which another worker may take a table that this one cannot, before its chats are told.
_QUIET_HOLD = 4000

log = structlog.get_logger()


class TookTooLong(Exception):
    pass


class _Attempt(NamedTuple):
    """How a claim is worked out. Each time that Redis refuses its commit, the next `step` asks for less."""

    claim: Claim
    step: Literal["apply", "set_aside", "discard", "park"] = "apply"
    fault: str = ""

    def after(self, fault: str) -> "_Attempt":
        if len(self.claim.inputs) > 1:
            # One input at a time shows which is to blame.
            return _Attempt(self.claim._replace(inputs=self.claim.inputs[:1]))
        if self.step == "apply":
            return _Attempt(self.claim, "set_aside", fault)
        return _Attempt(self.claim, "discard" if self.step == "set_aside" else "park", self.fault)


@dataclass(slots=True)
class _Work:
    attempt: _Attempt
    stages: Stages[Commit]
    game: str = ""
    commit: Commit | None = None


@dataclass(slots=True)
class _Done:
    commits: list[Commit] = field(default_factory=list)
    #: One for each commit.
    attempts: list[_Attempt] = field(default_factory=list)
    handed_back: list[str] = field(default_factory=list)
    parked: list[Parked] = field(default_factory=list)


class TableRunner:
    """It holds nothing that matters: whatever it has not committed, another worker will do again."""

    def __init__(self, database: Database, config: TableConfig, linger: float = _LINGER) -> None:
        self.database = database
        self.config = config
        self.stopping = threading.Event()
        self.draining = False
        self.archive = RedisReader(database)
        #: Whether to look for a rewind before each commit, as a worker that runs for long must.
        self.checks_for_rewinds = False
        #: The latest commit that it knows of.
        self.mark = 0
        self._patience = linger
        self._reported: set[str] = set()

    @property
    def house(self) -> TableConfig:
        """The earlier name of `config`."""
        return self.config

    @house.setter
    def house(self, config: TableConfig) -> None:
        self.config = config

    def drain(self) -> None:
        """Serves whichever tables are ready, until none has been for `linger` seconds."""
        self.draining = True
        try:
            self._drain()
        finally:
            self.draining = False

    def work_out(self, claim: Claim, now: int) -> Commit:
        """Raises `NewerFormat` and `Unavailable`."""
        return without_pause(self.work_out_in_stages(claim, now))

    def work_out_in_stages(self, claim: Claim, now: int) -> Stages[Commit]:
        return self._serve(claim, now, "it keeps stopping workers" if claim.lapses > _LAPSES_ALLOWED else "")

    def _serve(self, claim: Claim, now: int, fault: str) -> Stages[Commit]:
        """With a `fault`, the first input is set aside."""
        commits = []

        def encode(outcome: Outcome) -> None:
            reasons = outcome.set_aside | {0: fault} if fault else outcome.set_aside
            commits.append(commit_of(claim, replace(outcome, set_aside=reasons) if fault else outcome))
            for reason in reasons.values():
                log.error("set an input aside", table=claim.id, reason=reason)

        inputs = _readable(claim.inputs)
        yield from serve_in_stages(self.config, claim.load, inputs, self.archive, now, bool(fault), encode)
        return commits[-1]

    def _drain(self) -> None:
        began = last_work = time.monotonic()
        done = _Done()
        while True:
            leaving = self.stopping.is_set() or time.monotonic() > began + _LONGEST_JOB
            reply = self._exchange(0 if leaving else TABLES_AT_ONCE, done)
            if reply is None:
                return
            if leaving:
                if reply.refused:
                    self._exchange(0, _Done(handed_back=[done.attempts[at].claim.id for at in reply.refused]))
                return
            again = [done.attempts[position].after(fault) for position, fault in reply.refused.items()]
            attempts = [*again, *map(_Attempt, reply.claims)]
            done = self._work_through(attempts, reply.now)
            if attempts:
                last_work = time.monotonic()
            elif not reply.ready and not self._linger(last_work + self._patience):
                return

    def _exchange(self, wanted: int, done: _Done) -> Exchange | None:
        """Waits out an outage, unless the worker is stopping."""
        while True:
            try:
                reply = exchange(
                    self.database, wanted, done.commits, done.handed_back, done.parked, self.mark
                )
                break
            except Unavailable:
                if self.stopping.wait(0.1):
                    return None
        self.mark = reply.mark if self.checks_for_rewinds else 0
        rewinds.report(reply.rewind)
        with suppress(Unavailable):
            self.database.wake_worker(reply.needs_job)
        return reply

    def _linger(self, until: float) -> bool:
        with suppress(Unavailable):
            while not self.stopping.is_set() and (left := until - time.monotonic()) > 0.01:
                if wait_for_work(self.database, min(left, 1.0)):
                    return True
        return False

    def _work_through(self, attempts: list[_Attempt], now: int) -> _Done:
        """All tables are loaded, then those of one game after another meet its rules, and so on."""
        done = _Done()
        until = time.monotonic() + _ROUND
        works = [_Work(attempt, self._attempt(attempt, now)) for attempt in attempts]
        with _watchdog(bool(attempts)):
            by_game: dict[str, list[_Work]] = {}
            for work in works:
                if self._advance(work, done, now):
                    by_game.setdefault(work.game, []).append(work)
            begun = []
            for position, work in enumerate(chain.from_iterable(by_game.values())):
                if position and (time.monotonic() > until or self.stopping.is_set()):
                    done.handed_back.append(work.attempt.claim.id)
                elif self._advance(work, done, now):
                    begun.append(work)
            while begun:
                begun = [work for work in begun if self._advance(work, done, now)]
        for work in works:
            if work.commit:
                done.commits.append(work.commit)
                done.attempts.append(work.attempt)
        return done

    def _advance(self, work: _Work, done: _Done, now: int) -> bool:
        """Runs one stage. Returns whether there is another."""
        try:
            work.game = next(work.stages)
        except StopIteration as end:
            work.commit = end.value
        except Unavailable:
            done.handed_back.append(work.attempt.claim.id)
        except Exception as error:
            reason = str(error) if isinstance(error, NewerFormat | BadCommit) else describe(error)
            done.parked.append(self._park(work.attempt.claim, reason, now))
        else:
            return True
        return False

    def _attempt(self, attempt: _Attempt, now: int) -> Stages[Commit]:
        claim, step, fault = attempt
        if step == "apply":
            return (yield from self.work_out_in_stages(claim, now))
        if step == "set_aside":
            return (yield from self._serve(claim, now, fault))
        if step == "discard":
            return discarding_commit(claim, fault, now)
        raise BadCommit(fault)

    def _park(self, claim: Claim, reason: str, now: int) -> Parked:
        if reason not in self._reported and len(self._reported) < 100:
            self._reported.add(reason)
            log.warning("left a table queued for another worker", table=claim.id, reason=reason)
        if now - arrival_time(claim.inputs[0]) < _QUIET_HOLD:
            return Parked(claim.id)
        chats = salvage.chats_of(claim.id, claim.table, claim.inputs)
        return Parked(claim.id, [new_post(each) for each in hold_notices(chats, self.config.language)])


def _readable(stored: list[str]) -> list[Input]:
    """Those before the first of a newer format."""
    inputs: list[Input] = []
    for each in stored:
        try:
            inputs.append(read_input(each))
        except NewerFormat:
            if not inputs:
                raise
            break
    return inputs


@contextmanager
def _watchdog(needed: bool) -> Iterator[None]:
    """Breaks into rules that never return."""
    if not needed or threading.current_thread() is not threading.main_thread():
        yield
        return
    if signal.getsignal(signal.SIGVTALRM) is not _break_in:
        signal.signal(signal.SIGVTALRM, _break_in)
    signal.setitimer(signal.ITIMER_VIRTUAL, _LONGEST_TABLE, _LONGEST_TABLE)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _break_in(_: int, __: FrameType | None) -> None:
    raise TookTooLong
