"""The betting commands, and what people type after them. Money is never guessed."""

import re

from cardtable.games.betting.cycle import Betting
from cardtable.games.betting.offers import what_works
from cardtable.games.betting.turns import require_price, require_turn
from cardtable.plugin import Command, Move, Quote, Refusal, read_amount

BETTING_COMMANDS = (
    Command("check"),
    Command("call"),
    Command("raise", ("bet",)),
    Command("allin", ("all in", "all-in")),
    Command("fold"),
    Command("next", kind="private move"),
)
#: The commands that `read_bet` reads, which include the name of every move that `play_bet` makes.
BETTING_MOVES = frozenset(command.name for command in BETTING_COMMANDS)

_WAY = re.compile(r"(?:it\s+)?(?:up\s+)?(to|by)(?![^\W\d])\s*", re.IGNORECASE)
_SIZE = re.compile(
    r"(?:the\s+)?(?:(?P<half>(?:half|½|1/2)(?:[\s-]*(?:of\s+)?(?:the\s+|a\s+)?pot)?)|(?P<pot>(?:full\s+)?pot)"
    r"|(?P<min>min(?:imum)?)|(?P<all>all(?:[\s-]?in)?|max(?:imum)?|everything))(?![\w/-])[.,!]*\s*",
    re.IGNORECASE,
)
# Words that look like flavour, but would make the sum another: "10 more", "3 bb", "half my stack".
_QUALIFIER = re.compile(
    r"(?:(?:more|extra|bbs?|(?:big\s+)?blinds?|times|pots?|stack|but|plus|minus|(?:of\s+)?my\s+(?:stack|chips|money))\b"
    r"|(?:(?:to|or|and|by)\s+|[-+*x×/]\s*)?\$?\d)",
    re.IGNORECASE,
)
_ADVANCE = re.compile(
    r"!?(?:(?P<either>check(?:\s*[/|,-]\s*|\s+or\s+|\s*)fold)|(?P<fold>fold)|(?P<check>check)|(?P<call>call)"
    r"|(?P<cancel>cancel|clear|off|none))(?![^\W\d])\.?\s*",
    re.IGNORECASE,
)


def read_bet(betting: Betting, seat: int, command: str, text: str) -> tuple[Move, str]:
    """The move that one of `BETTING_MOVES` means, and the flavour left over. Raises `Refusal`.

    `allin` comes back as the raise or the call that it is, and a call of nothing as a check.
    """
    text = text.strip()
    if command == "next":
        return _read_advance(text), ""
    require_turn(betting, seat)
    if command == "raise":
        return _read_raise(betting, seat, text)
    if command == "allin":
        dollars, rest = read_amount(text)
        if dollars not in (None, betting.stacks[seat], betting.most(seat)):
            raise Refusal("bet.refuse.all_in_amount", typed=str(dollars))
        return _all_in(betting, seat), rest
    if command == "call":
        dollars, rest = read_amount(text)
        if dollars is not None:
            require_price(betting, seat, dollars)
        return Move("call" if betting.owed(seat) else "check"), rest
    return Move(command), text


def _read_raise(betting: Betting, seat: int, text: str) -> tuple[Move, str]:
    way = _WAY.match(text)
    amount = text[way.end() :] if way else text
    if size := _SIZE.match(amount):
        move, rest = _sized(betting, seat, size.lastgroup), amount[size.end() :]
    else:
        dollars, rest = read_amount(amount)
        if dollars is None:
            raise Refusal("bet.refuse.no_amount", moves=what_works(betting, seat))
        move = Move("raise", betting.price + dollars if way and way[1].lower() == "by" else dollars)
    if _QUALIFIER.match(rest):
        raise Refusal("bet.refuse.unclear", given=Quote(text, 30))
    return move, rest


def _sized(betting: Betting, seat: int, size: str | None) -> Move:
    if size == "all":
        return _all_in(betting, seat)
    if size == "min":
        return Move("raise", betting.least_raise(seat))
    return Move("raise", betting.pot_raise(seat, 2 if size == "half" else 1))


def _all_in(betting: Betting, seat: int) -> Move:
    most = betting.most(seat)
    return Move("raise", most) if most > betting.price else Move("call")


def _read_advance(text: str) -> Move:
    advance = _ADVANCE.match(text)
    if not advance:
        raise Refusal("bet.refuse.next")
    if advance["call"]:
        return Move("next", read_amount(text[advance.end() :])[0], detail="call")
    if advance["check"]:
        return Move("next", 0, detail="call")
    return Move("next", detail="check/fold" if advance["either"] else advance.lastgroup or "")
