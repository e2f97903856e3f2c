"""The answer to `calc`."""

import re

from cardtable.games.pokermon.battle.engine.move import is_move
from cardtable.games.pokermon.battle.fighter import Fighter, fresh
from cardtable.games.pokermon.battle.forecast import forecast, intended, squared_up
from cardtable.games.pokermon.battle.naming import read_pokemon
from cardtable.games.pokermon.battle.orders.legality import legal_move
from cardtable.games.pokermon.battle.report import sum_line
from cardtable.games.pokermon.battle.spelling import MOST_WORDS, key, short
from cardtable.plugin import Phrase, Refusal, phrase

_BETWEEN = re.compile(r"[,~>/;，、]|\s(?:uses|using|vs\.?|against)\s", re.IGNORECASE)
_HIDDEN = re.compile(r"\bhidden\b", re.IGNORECASE)


def calc(text: str) -> Phrase:
    """The answer to `calc ATTACKER, MOVE, DEFENDER`. Raises `Refusal`."""
    attacker, named, defender = _parts(short(text, 3))
    user = squared_up(_fighter(attacker), _fighter(defender))
    move = legal_move(named, user.species)
    use = intended(user, move)
    facts = {"who": user.label, "move": move.name, "foe": user.foe.label}
    if not move.is_attack:
        return phrase("battle.calc.harmless", **facts)
    if not (use.can_work or use.has("reads_foe")):
        return phrase("battle.calc.fails", **facts)
    if worked := forecast(use):
        return sum_line(worked)
    blocker = use.blocker
    return (
        phrase("battle.calc.blocked", name=blocker.name, **facts)
        if blocker
        else phrase("battle.calc.immune", **facts)
    )


def _parts(text: str) -> list[str]:
    """With no commas, the longest move's name in the middle parts the two Pokémon."""
    parts = [part.strip() for part in _BETWEEN.split(text) if part.strip()]
    if len(parts) == 3:
        return parts
    words = " ".join(parts).split()
    for length in range(MOST_WORDS, 0, -1):
        for start in range(1, len(words) - length):
            named = " ".join(words[start : start + length])
            if len(parts) < 3 and is_move(key(named)):
                return [" ".join(words[:start]), named, " ".join(words[start + length :])]
    raise Refusal("battle.calc.form")


def _fighter(text: str) -> Fighter:
    species, nature = read_pokemon(_HIDDEN.sub("", text).strip())
    return fresh(species.id, nature or "", hidden=bool(_HIDDEN.search(text)))
