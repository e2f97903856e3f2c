"""Works through a table's inputs, and keeps one that fails from taking the table with it."""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from cardtable.plugin import NewerFormat
from cardtable.table.context import Context
from cardtable.table.handlers import erase, links, notices, router, timeouts
from cardtable.table.model.config import TableConfig
from cardtable.table.model.inputs import Input, Kind
from cardtable.table.model.state import Table
from cardtable.table.model.transaction import CommitFirst, StoreReader, Transaction
from cardtable.table.output.posts import publish
from cardtable.table.play import ending, steps

_HANDLERS: dict[Kind, Callable[[Context], None]] = {
    "message": router.hear,
    "tick": timeouts.tick,
    "added": notices.added,
    "moved": notices.moved,
    "removed": notices.removed,
    "reachable": notices.reachable,
    "unreachable": notices.unreachable,
    "repeat": timeouts.repeat_prompt,
    "link": links.on_link,
    "unlink": links.on_unlink,
    "end": notices.end,
    "forget": erase.erase,
}


class StoreDown(Exception):
    """The archive cannot be read just now. It is no fault of the input, which is tried again."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """What to commit for the first `taken` inputs. `set_aside` says why, by position, each one failed."""

    table: Table
    saved: str
    ledger: Transaction
    taken: int
    set_aside: dict[int, str] = field(default_factory=dict)


def serve(
    config: TableConfig,
    load: Callable[[], tuple[Table, str]],
    inputs: Sequence[Input],
    archive: StoreReader,
    now: int,
    *,
    deadly: bool = False,
) -> Outcome:
    """After a failure it starts again from `load`, so nothing half done is kept.

    `deadly` says that the first input keeps killing workers. Raises `NewerFormat` and `ArchiveDown`.
    """
    failures: dict[int, list[str]] = {0: ["it keeps stopping workers"]} if deadly else {}
    count = len(inputs)
    while True:
        sitting = Context(config, *load(), Transaction(archive), now)
        position = 0
        try:
            for position in range(count):
                _apply(sitting, inputs[position], len(failures.get(position, ())))
                if sitting.ledger.erased:
                    # The erasure comes last in a commit, and would take with it what later inputs write.
                    count = position + 1
                    break
            saved = sitting.save()
        except StoreDown:
            raise
        except (CommitFirst, NewerFormat):
            if not position:
                raise
            count = position
        except Exception as error:
            count = position + 1
            failures.setdefault(position, []).append(describe(error))
            if len(failures[position]) > 3:
                raise
        else:
            reasons = {at: errors[0] for at, errors in failures.items() if at < count}
            return Outcome(sitting.table, saved, sitting.ledger, count, reasons)


def describe(error: BaseException) -> str:
    """The kind and the place. An error's own message might hold a card."""
    frames = traceback.extract_tb(error.__traceback__)[-4:]
    places = [f"{PurePath(frame.filename).name}:{frame.lineno} {frame.name}" for frame in reversed(frames)]
    return f"{type(error).__name__} at {' < '.join(places)}"


def _apply(sitting: Context, given: Input, failures: int) -> None:
    sitting.take(given)
    table, chat = sitting.table, given.chat
    if chat and chat.id == table.id and chat not in table.chats:
        table.chats = [chat, *(other for other in table.chats if other.id != chat.id)]
    if not failures:
        _HANDLERS[given.kind](sitting)
    elif table.match and (given.kind in ("tick", "end", "removed", "forget") or router.is_end(sitting)):
        _end_broken_game(sitting, failures)
    elif given.message and failures < 3:
        sitting.answer(sitting.lines("table.fault.set_aside"))
    publish(sitting)


def _end_broken_game(sitting: Context, failures: int) -> None:
    """Each failure leaves out more of the game's own code: its move, its ranking, and last its careers."""
    sitting.say("table.fault.ended")
    if failures == 1:
        steps.end_early(sitting)
    else:
        ending.clear(sitting, careers=failures == 2)
