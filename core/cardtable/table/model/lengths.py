"""How long things may take, in milliseconds."""

from cardtable.plugin import Phrase, Prompt, phrase
from cardtable.table.model.state import DAY, HOUR, MINUTE, SECOND, Clock, Match

LONGEST_PAUSE = 7 * DAY
MISSES_ALLOWED = 2
LONGEST_AWAY = 15 * MINUTE
#: After this long with nothing happening in it, anyone may open another lobby in its place.
LOBBY_STALE_AFTER = 30 * MINUTE


def lobby_life(match: Match) -> int:
    """Also how long a game waits when nobody is there to play."""
    return 7 * DAY if match.slow else 30 * MINUTE


def longest_undelivered(match: Match) -> int:
    return 14 * DAY if match.slow else DAY


def least_after_outage(match: Match, clock: Clock) -> int:
    return min(clock.length, HOUR if match.slow else 30 * SECOND)


def turn_length(match: Match) -> int:
    # Someone who plays the computer in private keeps nobody waiting.
    alone = match.solo and match.host is not None and match.host.id == match.opened_in
    return int(match.options["clock"]) * SECOND or (3 * DAY if match.slow else HOUR if alone else 90 * SECOND)


def prompt_length(match: Match, prompt: Prompt) -> int:
    if prompt.clock == "turn":
        return turn_length(match)
    short = HOUR if match.slow else 20 * SECOND
    return min(turn_length(match), short if prompt.clock == "short" else prompt.clock * SECOND)


def marks(match: Match, prompt: Prompt, length: int) -> tuple[int, ...]:
    """When the reminders and then the time-out come, counted from the prompt's delivery."""
    if prompt.clock != "turn":
        return (length,)
    return (length // 3, length * 5 // 6, length) if match.slow else (length * 2 // 3, length)


def nudge_delay(length: int) -> int:
    """How long a player at the live pace has to notice their turn on the board."""
    return min(15 * SECOND, length // 3)


def in_words(length: int) -> Phrase:
    for unit, size, least in (("days", DAY, 2), ("hours", HOUR, 1.5), ("minutes", MINUTE, 2)):
        if length >= size * least * 0.99 or length == size:
            return phrase(f"table.time.{unit}", count=round(length / size))
    return phrase("table.time.seconds", count=max(1, round(length / SECOND)))
