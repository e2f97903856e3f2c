"""Works through a table's inputs, and keeps one that fails from taking the table with it."""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from cardtable.plugin import NewerFormat
from cardtable.table.context import Context
from cardtable.table.handlers import erase, language, links, notices, router, timeouts, web
from cardtable.table.handlers.setup import second_table
from cardtable.table.model.checks import BrokenRules
from cardtable.table.model.config import TableConfig
from cardtable.table.model.draft import Answer, Refused
from cardtable.table.model.inputs import Input, Kind
from cardtable.table.model.state import Table
from cardtable.table.model.transaction import CommitFirst, StoreReader, Transaction
from cardtable.table.output.pages.frames import publish_to_pages
from cardtable.table.output.posts import publish
from cardtable.table.play import ending, steps
from cardtable.table.stages import Stages, without_pause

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
    "language": language.on_change,
    "page": web.on_visit,
    "sibling": second_table.on_sibling,
    "rewind": notices.rewind,
    "abandon": notices.abandon,
}


class StoreDown(Exception):
    """The store cannot be read just now. It is no fault of the input, which is tried again."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """What to commit for the first `taken` inputs. `set_aside` says why, by position, each one failed."""

    table: Table
    saved: str
    transaction: Transaction
    taken: int
    set_aside: dict[int, str] = field(default_factory=dict)

    @property
    def ledger(self) -> Transaction:
        """The released name of `transaction`."""
        return self.transaction


def serve(
    config: TableConfig,
    load: Callable[[], tuple[Table, str]],
    inputs: Sequence[Input],
    reader: StoreReader,
    now: int,
    *,
    deadly: bool = False,
    check: Callable[[Outcome], object] = lambda _: None,
) -> Outcome:
    return without_pause(serve_in_stages(config, load, inputs, reader, now, deadly, check))


def serve_in_stages(
    config: TableConfig,
    load: Callable[[], tuple[Table, str]],
    inputs: Sequence[Input],
    reader: StoreReader,
    now: int,
    deadly: bool,
    check: Callable[[Outcome], object],
) -> Stages[Outcome]:
    """After a refusal or a failure it starts again from `load`, so nothing half done is kept.

    `deadly` says that the first input keeps killing workers. `check` raises an error for an outcome that
    cannot be stored, which then counts as its input's failure. Raises `NewerFormat` and `StoreDown`.
    """
    failures: dict[int, list[str]] = {0: ["it keeps stopping workers"]} if deadly else {}
    refusals: dict[int, Answer] = {}
    count = len(inputs)
    while True:
        ctx = Context(config, *load(), Transaction(reader), now)
        game = ctx.table.match.game if ctx.table.match else ""
        yield game
        position, applied = 0, False
        try:
            for position in range(count):
                failed = len(failures.get(position, ()))
                _apply(ctx, inputs[position], failed, refusals.get(position))
                if position == count - 1:
                    yield game
                if failed < 3:
                    publish_to_pages(ctx)
                publish(ctx)
                if ctx.transaction.erased:
                    # The erasure comes last in a commit, and would take with it what later inputs write.
                    count = position + 1
                    break
            applied = True
            yield game
            reasons = {at: errors[0] for at, errors in failures.items() if at < count}
            outcome = Outcome(ctx.table, ctx.save(), ctx.transaction, count, reasons)
            yield game
            check(outcome)
            return outcome
        except StoreDown:
            raise
        except (CommitFirst, NewerFormat):
            if not position:
                raise
            count = position
        except Refused as refused:
            count, refusals[position] = position + 1, refused.answer
        except Exception as error:
            if applied and count > 1:
                # Any of them may be to blame, so they go one at a time.
                count = 1
                continue
            count = position + 1
            failures.setdefault(position, []).append(describe(error))
            if len(failures[position]) > 3:
                raise


def describe(error: BaseException) -> str:
    """The kind and the place. An error's own message might hold a card."""
    frames = traceback.extract_tb(error.__traceback__)[-4:]
    places = [f"{PurePath(frame.filename).name}:{frame.lineno} {frame.name}" for frame in reversed(frames)]
    promise = f" ({error})" if isinstance(error, BrokenRules) else ""
    return f"{type(error).__name__}{promise} at {' < '.join(places)}"


def _apply(ctx: Context, given: Input, failures: int, refusal: Answer | None) -> None:
    given = web.as_typed(ctx.table, given)
    ctx.take(given)
    table, chat = ctx.table, given.chat
    if chat and chat.id == table.id and chat not in table.chats:
        table.chats = [chat, *(other for other in table.chats if other.id != chat.id)]
    if table.pages and given.kind == "tick":
        web.drop_dead_pages(ctx)
    if chat and given.message and not given.visit:
        table.editing = _with(table.editing, chat.platform, given.edits)
        table.popups = _with(table.popups, chat.platform, given.popups)
    if refusal and not failures:
        ctx.output.reply = refusal
    elif not failures:
        _HANDLERS[given.kind](ctx)
    elif table.match and (given.kind in ("tick", "end", "removed", "forget") or router.is_end(ctx)):
        _end_broken_game(ctx, failures)
    elif given.message and failures < 3:
        timeouts.excuse(ctx)
        ctx.output.answer(ctx.output.lines("table.fault.set_aside"))


def _with(platforms: list[str], platform: str, wanted: bool) -> list[str]:
    if (platform in platforms) == wanted:
        return platforms
    return [*platforms, platform] if wanted else [each for each in platforms if each != platform]


def _end_broken_game(ctx: Context, failures: int) -> None:
    """Each failure leaves out more of the game's own code: its move, its ranking, and last its careers."""
    ctx.output.say("table.fault.ended")
    if failures == 1:
        steps.end_early(ctx)
    else:
        ending.clear(ctx, careers=failures == 2)
