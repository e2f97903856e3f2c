"""The answer to `calc`."""

import re

from cardtable.games.pokermon.battle.fighter import Fighter, fresh
from cardtable.games.pokermon.battle.forecast import forecast, intended, squared_up
from cardtable.games.pokermon.battle.naming import read_pokemon
from cardtable.games.pokermon.battle.orders.legality import legal_move
from cardtable.games.pokermon.battle.report import sum_line
from cardtable.games.pokermon.battle.spelling import short
from cardtable.plugin import Phrase, Refusal, phrase

_BETWEEN = re.compile(r"[,~>/;，、]|\s(?:uses|using|vs\.?|against)\s", re.IGNORECASE)
_HIDDEN = re.compile(r"\bhidden\b", re.IGNORECASE)


def calc(text: str) -> Phrase:
    """The answer to `calc ATTACKER, MOVE, DEFENDER`. Raises `Refusal`."""
    parts = [part.strip() for part in _BETWEEN.split(short(text, 3)) if part.strip()]
    if len(parts) != 3:
        raise Refusal("battle.calc.form")
    user = squared_up(_fighter(parts[0]), _fighter(parts[2]))
    move = legal_move(parts[1], user.species)
    use = intended(user, move)
    facts = {"who": user.label, "move": move.name, "foe": user.foe.label}
    if not move.is_attack:
        return phrase("battle.calc.harmless", **facts)
    if move.rule.damage and not use.can_work:
        return phrase("battle.calc.fails", **facts)
    if worked := forecast(use):
        return sum_line(worked)
    blocker = use.blocker
    return (
        phrase("battle.calc.blocked", name=blocker.name, **facts)
        if blocker
        else phrase("battle.calc.immune", **facts)
    )


def _fighter(text: str) -> Fighter:
    species, nature = read_pokemon(_HIDDEN.sub("", text).strip())
    return fresh(species.id, nature or "", hidden=bool(_HIDDEN.search(text)))
