"""What a substitution may test (A3)."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.move import is_move, move_by_id
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.games.pokermon.battle.showdown import table
from cardtable.games.pokermon.battle.spelling import key, nearest
from cardtable.games.pokermon.battle.type_chart import every_type, type_words
from cardtable.plugin import Fact, Phrase, Quote, Refusal, phrase

Test: TypeAlias = Callable[[Battler, Use | None], bool]


@dataclass(frozen=True, slots=True)
class Condition:
    text: str
    #: Given the side whose order it is, and the foe's move if that side may know it.
    test: Test
    reads_move: bool = False
    #: What `text` says, for a reader in any language.
    words: Fact = ""


STATES: dict[str, Callable[[Battler], bool]] = {
    "burned": lambda side: side.status == "brn",
    "poisoned": lambda side: side.is_poisoned,
    "paralyzed": lambda side: side.status == "par",
    "asleep": lambda side: side.status == "slp",
    "frozen": lambda side: side.status == "frz",
    "confused": lambda side: side.confused,
}
CLASSES: dict[str, Callable[[Use], bool]] = {
    "protective": lambda use: "protective" in use.move.rule.traits,
    "damaging": lambda use: use.move.is_attack,
    "priority": lambda use: use.priority > 0,
    "status": lambda use: not use.move.is_attack,
    "physical": lambda use: use.is_physical,
    "special": lambda use: use.is_special,
}
_SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
_ALSO_SAID = {
    "burnt": "burned", "paralysed": "paralyzed", "sleeping": "asleep", "protection": "protective",
    "attack": "damaging", "attacking": "damaging", "below": "<", "under": "<", "less than": "<",
    "above": ">", "over": ">", "more than": ">", "at most": "<=", "at least": ">=", "≤": "<=", "≥": ">=",
    "==": "=",
}  # fmt: skip

_SUBJECT = re.compile(r"(?:(?P<me>i|my|me)|(?:the )?(?:foe|opponent|enemy|they|their))(?:'?s)?\b ?")
_ACTION = re.compile(r"(?:it is |it's )?(?:action|turn) ?(?:is |= ?)?([0-9]{1,3})")
_GAUGE = re.compile(r"(hp|energy) ?(?:is )?([<>=]=?|[≤≥]|[a-z]+(?: [a-z]+)?) ?([0-9]{1,3})")
_STATE = re.compile(r"(?:(?:am|is|are|'m|'re) )?(not )?([a-z]+)")
_SUBSTITUTE = re.compile(r"(?:has|have) (no |an? )?sub(?:stitute)?")
_USES = re.compile(
    r"(?:uses?|is using) (?:an? )?(?P<exact>(?:the )?move )?(?P<name>.+?)(?:[ -]type)?(?P<tail> moves?)?"
)


def read_condition(text: str) -> Condition:
    said = " ".join(text.lower().replace("’", "'").split()).strip(" ,.()")
    if (action := _ACTION.fullmatch(said)) and 1 <= (number := int(action[1])) <= 3:
        words = _when("action", number=number)
        return Condition(f"action {number}", lambda side, _: side.arena.action == number, words=words)
    subject = _SUBJECT.match(said)
    mine = subject is None or bool(subject["me"])
    rest = said[subject.end() :] if subject else said
    if not mine and (uses := _USES.fullmatch(rest)):
        # In "Mirror Move" the last word is part of the name.
        named = uses["name"] + (uses["tail"] or "")
        return _about_move(named if is_move(key(named)) else uses["name"], exact=bool(uses["exact"]))
    if found := _about_state(rest, mine=mine):
        wording, words, holds = found
        return Condition(wording, lambda side, _: holds(side if mine else side.foe), words=words)
    raise Refusal("battle.orders.condition", given=Quote(text, 40), nearest=_nearest_condition(said))


def _about_state(text: str, *, mine: bool) -> tuple[str, Phrase, Callable[[Battler], bool]] | None:
    whose = "my" if mine else "foe"
    if (gauge := _GAUGE.fullmatch(text)) and (sign := _ALSO_SAID.get(gauge[2], gauge[2])) in _SIGNS:
        name, limit = gauge[1], int(gauge[3])
        wording, words = f"{whose} {name} {sign} {limit}", _when(f"{whose}.{name}", bound=f"{sign} {limit}")
        return wording, words, lambda side: _SIGNS[sign](side.hp if name == "hp" else side.energy, limit)
    if text in ("missed", "miss", "misses"):
        return "i missed" if mine else "foe missed", _when(f"{whose}.missed"), _missed
    if decoy := _SUBSTITUTE.fullmatch(text):
        none = decoy[1] == "no "
        wording = f"{'i have' if mine else 'foe has'} {'no ' * none}substitute"
        return wording, _when(f"{whose}.{'no_' * none}substitute"), lambda side: (side.substitute > 0) != none
    if (state := _STATE.fullmatch(text)) and (word := _ALSO_SAID.get(state[2], state[2])) in STATES:
        denied = bool(state[1])
        return (
            f"{'i am' if mine else 'foe is'} {'not ' * denied}{word}",
            _when(f"{whose}.is{'_not' * denied}", state=_when(f"state.{word}")),
            lambda side: STATES[word](side) != denied,
        )
    return None


def _missed(side: Battler) -> bool:
    return side.last is not None and side.last.outcome == "missed"


def _about_move(text: str, *, exact: bool) -> Condition:
    word = _ALSO_SAID.get(key(text), key(text))
    types = {name.lower(): name for name in every_type()}
    if word in CLASSES:
        return _on_move(word, _when("uses", what=_when(f"kind.{word}")), CLASSES[word])
    if word in types and not (exact and is_move(word)):
        words = _when("uses_type", type=type_words(types[word]))
        return _on_move(word, words, lambda use: use.type == types[word])
    if is_move(word):
        move = move_by_id(move_by_id(word).id)
        # Psychic is a type as well as a move.
        wording = f"the move {move.name}" if word in types else move.name
        words = _when("uses", what=_when("the_move", move=move.name) if word in types else move.name)
        return _on_move(wording, words, lambda use: use.move.id == move.id)
    closest = nearest(word, [*CLASSES, *types, *table("moves")]) or ""
    raise Refusal(
        "battle.orders.condition", given=Quote(text, 40), nearest=_about_move(closest, exact=False).text
    )


def _on_move(wording: str, words: Phrase, matches: Callable[[Use], bool]) -> Condition:
    return Condition(f"foe uses {wording}", lambda _, use: use is not None and matches(use), True, words)


def _when(name: str, /, **facts: Fact) -> Phrase:
    return phrase(f"battle.when.{name}", **facts)


def _nearest_condition(said: str) -> str:
    number = next(iter(re.findall(r"[0-9]{1,3}", said)), "30")
    examples = [f"{who} hp {sign} {number}" for who in ("my", "foe") for sign in "<>"]
    examples += [f"{who} {state}" for who in ("i am", "foe is") for state in STATES]
    examples += [f"foe uses {kind}" for kind in CLASSES]
    examples += ["i missed", "foe missed", "i have substitute", "foe has substitute"]
    examples += ["action 1", "action 2", "action 3"]
    return nearest(said, examples) or examples[0]
