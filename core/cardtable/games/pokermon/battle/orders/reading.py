"""Reads orders as people type them."""

import re
import unicodedata
from functools import lru_cache

from cardtable.games.pokermon.battle.engine.move import Move, is_move, sizes
from cardtable.games.pokermon.battle.fighter import Fighter
from cardtable.games.pokermon.battle.orders.conditions import Condition, read_condition
from cardtable.games.pokermon.battle.orders.legality import legal_move
from cardtable.games.pokermon.battle.orders.orders import (
    ACTIONS,
    MOST_CONDITIONS,
    MOST_SUBSTITUTIONS,
    Orders,
    Substitution,
)
from cardtable.games.pokermon.battle.showdown import table
from cardtable.games.pokermon.battle.species import Species, species_by_id
from cardtable.games.pokermon.battle.spelling import MOST_WORDS, key, nearest
from cardtable.plugin import Quote, Refusal

LONGEST_ORDERS = 1000

_IF = re.compile(r"\b(?:if|when)\b", re.IGNORECASE)
_THEN = re.compile(r"\bthen\b", re.IGNORECASE)
_ELSE = re.compile(r"(?:or )?(?:else|otherwise|or)\b[\s:,]*(?:use\s+)?", re.IGNORECASE)
_AND = re.compile(r"\band\b|&+", re.IGNORECASE)
_BETWEEN = r"~>,/|;→〜、\n"
_GAP = re.compile(rf"(?:[\s{_BETWEEN}]|-(?=[\s>])|(?:and|then)\b)*", re.IGNORECASE)
_WORD = re.compile(rf"[^\S\n]*[^\s+{_BETWEEN}]+")
_PIECE = re.compile(rf"[^+{_BETWEEN}]*")
_NUMBERED = re.compile(r"[1-3][.):]\s*")
_TIMES = re.compile(r"\s+[x×*] ?([23])\b", re.IGNORECASE)
_COMBINED = re.compile(r"\s*[+&]")
_ANOTHER = re.compile(r"\s*(?:[~>/→]|->)\s*\w")


def read_orders(text: str, fighter: Fighter, foe: Fighter, *, challenger: bool) -> tuple[str, str]:
    """The canonical orders and the flavour text after them. Raises `Refusal`."""
    orders, flavour = _read(_tidy(text), fighter.kind_against(foe), foe.name)
    for substitution in orders.substitutions:
        for condition in substitution.conditions:
            if condition.reads_move and not challenger:
                raise Refusal("battle.orders.challenger_only", condition=condition.text)
    return str(orders), flavour


def read_partial_orders(text: str, fighter: Fighter, foe: Fighter | None = None) -> tuple[str, ...] | None:
    """The names of the 0, 1 or 2 moves in `text`, or None if it holds more: then use `read_orders`.

    Raises `Refusal` for a bad move. Joining names with " ~ " gives text that reads back.
    """
    moves, rest = _read_moves(_tidy(text), fighter.kind_against(foe or fighter))
    return None if rest or len(moves) == ACTIONS else tuple(move.name for move in moves)


@lru_cache(maxsize=256)
def stored_orders(canonical: str, species_id: str | Species) -> Orders:
    """Orders that were read before, for a species by its id or for a fighter's `kind_against` its foe."""
    return _read(canonical, species_by_id(species_id) if isinstance(species_id, str) else species_id, "")[0]


def _tidy(text: str) -> str:
    if len(text) > LONGEST_ORDERS:
        raise Refusal("battle.orders.long", most=LONGEST_ORDERS)
    return "".join(unicodedata.normalize("NFKC", char) if "！" <= char <= "～" else char for char in text)


def _read(text: str, species: Species, foe_name: str) -> tuple[Orders, str]:
    moves, rest = _read_moves(text, species)
    if len(moves) < ACTIONS:
        if not moves:
            raise Refusal("battle.orders.empty")
        filled = [*moves, *moves[-1:] * ACTIONS][:ACTIONS]
        raise Refusal("battle.orders.few", count=len(moves), example=str(Orders(tuple(filled))))
    substitutions = []
    while start := _IF.match(_past_gap(rest)):
        substitution, rest = _read_substitution(start, species, foe_name)
        substitutions.append(substitution)
        if len(substitutions) > MOST_SUBSTITUTIONS:
            raise Refusal("battle.orders.substitutions", most=MOST_SUBSTITUTIONS)
    orders = Orders(tuple(moves), tuple(substitutions))
    return orders, _flavour(rest, orders)


def _read_moves(text: str, species: Species) -> tuple[list[Move], str]:
    moves: list[Move] = []
    while len(moves) < ACTIONS:
        text = _past_gap(text)
        if numbered := _NUMBERED.match(text):
            text = text[numbered.end() :]
        if not any(char.isalnum() for char in text):
            return moves, ""
        if _IF.match(text):
            break
        move, text = _read_move(text, species, last=len(moves) == ACTIONS - 1)
        times = _TIMES.match(text)
        moves += [move] * (int(times[1]) if times else 1)
        text = text[times.end() :] if times else text
    if len(moves) > ACTIONS:
        raise Refusal("battle.orders.many", example=str(Orders(tuple(moves[:ACTIONS]))))
    return moves, text


def _read_move(text: str, species: Species, *, last: bool) -> tuple[Move, str]:
    """The move that `text` starts with, and the rest. Only the `last` may have flavour straight after it."""
    ends = _word_ends(text)
    end = _name_end(text)
    longer = [stop for stop in ends if stop > end]
    if end and longer:
        rest = text[end:].lstrip()
        follows = _name_end(rest) or _IF.match(rest) or _past_gap(rest) != rest
        if not (follows or _COMBINED.match(rest) or _NUMBERED.match(rest) or _TIMES.match(text, end)):
            # "Thunder Pnuch" must not be played as Thunder, with a word of flavour.
            slip = next((stop for stop in longer if _is_slip(text[:end], text[:stop])), 0)
            end = slip or (end if last else 0)
    piece = _PIECE.match(text)
    move = legal_move(text[:end] or (piece and piece[0].strip()) or text, species)
    if _COMBINED.match(text, end):
        raise Refusal("battle.orders.combination", given=Quote(text.split("~")[0], 40), nearest=move.name)
    return move, text[end:]


def _word_ends(text: str) -> list[int]:
    ends = [0]
    while len(ends) <= MOST_WORDS and (word := _WORD.match(text, ends[-1])):
        ends.append(word.end())
    return ends[1:]


def _name_end(text: str) -> int:
    """Where the longest move's name at the start of `text` ends, or 0."""
    found = {key(text[:end]): end for end in reversed(_word_ends(text))}
    return next((end for name, end in found.items() if is_move(name) or name == "chill"), 0)


def _is_slip(name: str, longer: str) -> bool:
    stem, typed = key(name), key(longer)
    if sizes(stem.rstrip("0123456789")) and typed[len(stem) :].isdigit():
        return True
    rivals = [move[len(stem) :] for move in table("moves") if move.startswith(stem) and move != stem]
    return typed != stem and nearest(typed[len(stem) :], rivals, likeness=0.6) is not None


def _read_substitution(start: re.Match[str], species: Species, foe_name: str) -> tuple[Substitution, str]:
    text = start.string[start.end() :]
    then = _THEN.search(text)
    order = then and re.sub(r"^[\s:,]*(?:use\s+)?", "", text[then.end() :], flags=re.IGNORECASE)
    if not then or not order or _IF.search(text, 0, then.start()):
        raise Refusal("battle.orders.substitution", given=Quote(start.string, 40))
    tests = _AND.split(text[: then.start()])
    if len(tests) > MOST_CONDITIONS:
        raise Refusal("battle.orders.conditions", most=MOST_CONDITIONS)
    conditions = tuple(_read_test(test, species.name, foe_name) for test in tests)
    move, rest = _read_move(order, species, last=True)
    return Substitution(conditions, move), rest


def _read_test(text: str, own_name: str, foe_name: str) -> Condition:
    """A condition may call either side by its species, when the two differ."""
    text = text.strip()
    for name, subject in ((own_name, "my"), (foe_name, "foe")):
        if name and own_name != foe_name and text.lower().startswith(name.lower()):
            return read_condition(subject + text[len(name) :])
    return read_condition(text)


def _flavour(text: str, orders: Orders) -> str:
    """What follows the orders, unless it looks like more of them, which must not be dropped in silence."""
    rest = _past_gap(text)
    then = _THEN.search(text)
    if then and _name_end(text[then.end() :].lstrip()) and text[: then.start()].strip():
        raise Refusal("battle.orders.substitution", given=Quote(rest, 40))
    if (other := _ELSE.match(rest)) and _name_end(rest[other.end() :]):
        raise Refusal("battle.orders.otherwise", example=str(orders))
    end = _name_end(rest)
    if _ANOTHER.match(text) or (end and not key(rest[end:].split("~")[0].split(",")[0].split(";")[0])):
        raise Refusal("battle.orders.many", example=str(orders))
    flavour = text.lstrip(" \t\n,;.").strip()
    return flavour if flavour.strip(_BETWEEN + "!") else ""


def _past_gap(text: str) -> str:
    return _GAP.sub("", text, count=1)
