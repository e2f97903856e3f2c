"""Pokermon's commands, and what people type after them."""

import re
from functools import partial

from cardtable.games.betting import BETTING_COMMANDS, BETTING_MOVES, read_bet
from cardtable.games.pokermon.battle import best_moves, read_orders, read_partial_orders, suggested_orders
from cardtable.games.pokermon.faults import unless_broken
from cardtable.games.pokermon.moves import require_moment
from cardtable.games.pokermon.offers import next_move_offers, target_menu
from cardtable.games.pokermon.poker.challenges import require_challenger
from cardtable.games.pokermon.tournament import Battle, Tournament
from cardtable.plugin import Command, Move, Players, Quote, Refusal

COMMANDS = (
    *BETTING_COMMANDS,
    Command("challenge"),
    Command("accept"),
    Command("refuse", ("decline",)),
    Command("orders", ("order", "pick"), multiline=True),
    Command("auto"),
    Command("sums", ("dice",), kind="look"),
    Command("team", ("roster",), kind="question"),
    Command("evolve", kind="question"),
    Command("buy", kind="question"),
    Command("teach", kind="question"),
    Command("unlock", kind="question"),
    Command("dex", ("pokedex", "pokédex"), kind="question"),
    Command("calc", kind="question"),
)

# Moves by their numbers in the prompt: "1 2 1" or "121" at the start, or one number between separators.
_NUMBERS = re.compile(r"(\d)\s?(\d)(?:\s?(\d))?(?=$|[\s;.])")
_NUMBER = re.compile(r"(^|[~>,/\n])\s*(\d)(?=$|[\s~>,/.])")
# In "1. Surf", on a line of its own, the number is only the action's.
_LIST_MARK = re.compile(r"^[^\S\n]*[1-3][.):][^\S\n]*(?=\w)", re.MULTILINE)
_SPACED_NUMBERS = re.compile(r"\d \d \d\.?")
_SUGGESTED = re.compile(r"suggested\b\.?\s*", re.IGNORECASE)


def read_move(state: Tournament, seat: int, command: str, text: str, players: Players) -> tuple[Move, str]:
    text = text.strip()
    # The table hands a bare number to `raise`, but "1 2 1" in answer to a battle prompt is no sum of money.
    if command == "raise" and state.battle and _SPACED_NUMBERS.fullmatch(text):
        command = "orders"
    require_moment(state, seat, command)
    if command in BETTING_MOVES:
        return read_bet(state.hand.betting, seat, command, text)
    if command == "challenge":
        require_challenger(state.hand, seat)
        if not text.strip(".!"):
            raise target_menu(state, seat)
        target, rest = players.find(text)
        return Move("challenge", target=target), rest
    if command == "orders" and state.battle:
        return unless_broken(partial(_read_orders, state.battle, text), (Move("void"), ""))
    return Move(command), text


def _read_orders(battle: Battle, text: str) -> tuple[Move, str]:
    fighter, foe = battle.sides
    if suggested := _SUGGESTED.match(text):
        return Move("orders", detail=suggested_orders(fighter, foe, battle.seen)), text[suggested.end() :]
    if text.lower().rstrip(".") == "auto":
        return Move("auto"), ""
    text = _name_numbered_moves(battle, text)
    chosen = read_partial_orders(text, fighter, foe)
    if chosen is not None:
        raise Refusal(
            "orders.more",
            offers=next_move_offers(battle, chosen),
            count=len(chosen),
            moves=" ~ ".join(chosen),
        )
    orders, rest = read_orders(text, fighter, foe, challenger=not battle.orders)
    return Move("orders", detail=orders), rest


def _name_numbered_moves(battle: Battle, text: str) -> str:
    def name(number: re.Match[str]) -> str:
        picks = best_moves(*battle.sides)
        if not 1 <= int(number[2]) <= len(picks):
            raise Refusal("orders.no_such_number", given=Quote(number[2]), count=len(picks))
        return f"{number[1]}{picks[int(number[2]) - 1].name}"

    text = _LIST_MARK.sub("", text)
    if numbers := _NUMBERS.match(text):
        text = "~".join(filter(None, numbers.groups())) + text[numbers.end() :]
    moves, semicolon, substitutions = text.partition(";")
    return _NUMBER.sub(name, moves, count=3) + semicolon + substitutions
