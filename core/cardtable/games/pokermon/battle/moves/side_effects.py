"""Moves that give or end a status, or break something, by a rule of their own."""

from collections.abc import Callable

from cardtable.games.pokermon.battle.engine.field import SCREENS
from cardtable.games.pokermon.battle.engine.move import script
from cardtable.games.pokermon.battle.engine.rule import SURE, Rule, given, times
from cardtable.games.pokermon.battle.engine.status import MAJOR, cure, inflict
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.plugin import phrase

_BULL_TYPES = {"taurospaldeacombat": "Fighting", "taurospaldeablaze": "Fire", "taurospaldeaaqua": "Water"}


def _one_of(*statuses: str) -> Rule:
    return Rule(secondary=lambda use: inflict(use.target, use.arena.pick("choice", statuses)))


def _punishes_rise(status: str) -> Rule:
    return Rule(secondary=given(lambda use: use.target.rose, lambda use: inflict(use.target, status)))


def _shatter(use: Use) -> None:
    if not (use.is_immune or use.blocker):
        use.target.shed(*SCREENS)


def _psycho_shift(use: Use) -> None:
    inflict(use.target, use.user.status)
    if use.target.status:
        cure(use.user, *MAJOR)


def _only_for(species_id: str) -> Rule:
    return Rule(works=lambda use: use.user.species.id == species_id)


def _tires(energy: int) -> Callable[[Use], None]:
    def tire(use: Use) -> None:
        if use.target.last:
            use.target.energy -= energy
            use.target.say("tires", amount=energy)

    return tire


script("spite", Rule(about=phrase("battle.about.tires", amount=8), hit=_tires(8)))
script("eeriespell", Rule(about=phrase("battle.about.tires", amount=6), secondary=_tires(6)))
script("thunderwave", Rule(traits=("typed",)))
script(
    "toxic",
    Rule(about=phrase("battle.about.toxic"), accuracy=times(SURE, lambda use: "Poison" in use.user.types)),
)
script("darkvoid", _only_for("darkrai"))
script("hyperspacefury", _only_for("hoopaunbound"))
script("triattack", _one_of("brn", "par", "frz"))
script("direclaw", _one_of("psn", "par", "slp"))
script("alluringvoice", _punishes_rise("confusion"))
script("burningjealousy", _punishes_rise("brn"))
script("sparklingaria", Rule(secondary=lambda use: cure(use.target, "brn")))
script("aromatherapy healbell", Rule(hit=lambda use: cure(use.user, *MAJOR)))
script("refresh", Rule(hit=lambda use: cure(use.user, "brn", "psn", "tox", "par")))
script(
    "psychoshift", Rule(works=lambda use: bool(use.user.status) and not use.target.status, hit=_psycho_shift)
)
script("brickbreak psychicfangs", Rule(begin=_shatter))
script("ragingbull", Rule(type=lambda use: _BULL_TYPES.get(use.user.species.id), begin=_shatter))
