"""The betting commands, and what people type after them. Money is never guessed."""

from cardtable.games.betting.cycle import Betting
from cardtable.games.betting.offers import what_works
from cardtable.games.betting.turns import require_price, require_turn
from cardtable.plugin import Command, Move, Quote, Refusal, read_amount
from cardtable.plugin.amounts import Doubt, starts_with_amount
from cardtable.plugin.leftover import read_leftover
from cardtable.plugin.words import load_words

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

# The table has put other languages' words into English by now.
_WORDS = load_words(("cardtable.games.betting",))
_SIZES = ("half", "pot", "min", "max", "all")


def read_bet(betting: Betting, seat: int, command: str, text: str) -> tuple[Move, str]:
    """The move that one of `BETTING_MOVES` means, and the flavour left over. Raises `Refusal`.

    `allin` comes back as the raise or the call that it is, and a call of nothing as a check.
    """
    text = text.strip()
    if command == "next":
        return _read_advance(text)
    require_turn(betting, seat)
    if command == "raise":
        return _read_raise(betting, seat, text)
    if command == "allin":
        dollars, rest = _named_price(command, text)
        if dollars not in (None, betting.stacks[seat], betting.most(seat)):
            raise Doubt("bet.refuse.all_in_amount", typed=str(dollars))
        return _all_in(betting, seat), rest
    if command == "call":
        dollars, rest = _named_price(command, text)
        if dollars is not None:
            require_price(betting, seat, dollars)
        return Move("call" if betting.owed(seat) else "check"), rest
    return Move(command), text


def _named_price(command: str, text: str) -> tuple[int | None, str]:
    word, rest = _WORDS.argument(command, text)
    return read_amount(rest if word and starts_with_amount(rest) else text)


def _read_raise(betting: Betting, seat: int, text: str) -> tuple[Move, str]:
    way, amount = _WORDS.argument("raise", text)
    size, rest = _WORDS.argument("raise", amount) if way in ("to", "by") else (way, amount)
    if size in _SIZES:
        move = _sized(betting, seat, size)
    else:
        dollars, rest = read_amount(amount)
        if dollars is None:
            raise Doubt("bet.refuse.no_amount", moves=what_works(betting, seat))
        move = Move("raise", betting.price + dollars if way == "by" else dollars)
    leftover = read_leftover(rest, _WORDS)
    # In "half the bet", the size is of something else than the pot.
    part_of = size in _SIZES and _WORDS.skip("determiners", rest) != rest
    if part_of or leftover.qualified or any(other != move.amount for other in leftover.amounts):
        raise Doubt("bet.refuse.unclear", given=Quote(text, 30))
    return move, rest.lstrip(".,! ")


def _sized(betting: Betting, seat: int, size: str | None) -> Move:
    if size == "max" and betting.price < betting.cap(seat):
        return Move("raise", betting.cap(seat))
    if size in ("all", "max"):
        return _all_in(betting, seat)
    if size == "min":
        return Move("raise", betting.least_raise(seat))
    return Move("raise", betting.pot_raise(seat, 2 if size == "half" else 1))


def _all_in(betting: Betting, seat: int) -> Move:
    most = betting.most(seat)
    return Move("raise", most) if most > betting.price else Move("call")


def _read_advance(text: str) -> tuple[Move, str]:
    advance, rest = _WORDS.argument("next", text.removeprefix("!"))
    if advance in (None, "any"):
        raise Refusal("bet.refuse.next")
    if advance == "check":
        return Move("next", 0, detail="call"), rest
    if advance != "call":
        return Move("next", detail=advance or ""), rest
    word, after = _WORDS.argument("next", rest)
    if word == "any":
        return Move("next", detail="call any"), after
    dollars, rest = read_amount(rest)
    return Move("next", dollars, detail="call"), rest
