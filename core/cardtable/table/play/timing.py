"""Starts a turn's clock."""

from cardtable.plugin import Prompt
from cardtable.table.context import Context
from cardtable.table.model import lifecycle
from cardtable.table.model.lengths import marks, nudge_delay, prompt_length
from cardtable.table.model.state import Clock, Table


def start_clock(ctx: Context, prompt: Prompt) -> None:
    """Posts the prompt. The clock itself runs from the delivery, which a later tick looks up."""
    match = ctx.match
    players = [match.players[seat] for seat in prompt.seats]
    computers = any(player.level for player in players)
    computers_at = ctx.now + ctx.config.bot_delay if computers else None
    clock = look_at = None
    if any(player.person for player in players):
        ctx.table.clocks += 1
        clock = Clock(ctx.table.clocks, ctx.now, prompt_length(match, prompt))
        look_at = ctx.now + first_look(ctx.table, prompt, clock)
        ctx.output.asks = ctx.output.starts_clock = True
    lifecycle.ask(ctx.table, clock, look_at, computers_at)


def awaits_nudge(table: Table, prompt: Prompt, clock: Clock) -> bool:
    """At the slow pace the nudge goes at once, and a short clock has none."""
    live = table.match is not None and not table.match.slow
    return live and prompt.clock == "turn" and not clock.nudged and any(map(table.has_board, table.editing))


def first_look(table: Table, prompt: Prompt, clock: Clock) -> int:
    """How long after the prompt's delivery its clock first needs a look."""
    assert table.match is not None
    if awaits_nudge(table, prompt, clock):
        return nudge_delay(clock.length)
    return marks(table.match, prompt, clock.length)[0]
