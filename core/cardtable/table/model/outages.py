"""When a turn ends, given that time in which a player could not have moved does not count."""

from collections.abc import Sequence
from typing import TypeAlias

#: Stretches of time as start and end, in order and apart.
Outages: TypeAlias = Sequence[tuple[int, int]]

# Without a limit, a platform that blinks every few seconds would keep a turn open for ever.
_MOST_TOP_UPS = 3


def turn_end(start: int, length: int, least_left: int, outages: Outages) -> int:
    """The turn gets back the time of each outage, and is then topped up to `least_left`."""
    end, top_ups = start + length, 0
    for began, ended in outages:
        if ended > start and began < end:
            end += ended - max(began, start)
            if end < ended + least_left and top_ups < _MOST_TOP_UPS:
                end, top_ups = ended + least_left, top_ups + 1
    return end


def time_down(outages: Outages, start: int, end: int) -> int:
    return sum(max(min(ended, end) - max(began, start), 0) for began, ended in outages)
