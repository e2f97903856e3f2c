"""Abilities that blunt the foe's attacks."""

from dataclasses import replace

from cardtable.games.pokermon.battle.abilities.sums import LARGE, SMALL, adds, flagged, of_type, takes
from cardtable.games.pokermon.battle.engine.ability import script
from cardtable.games.pokermon.battle.engine.rule import HALF, Number, Rule, times
from cardtable.games.pokermon.battle.engine.status import MAJOR
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.plugin import phrase

_FILTER = takes(SMALL, lambda use: use.chart_steps > 0)
_MULTISCALE = Rule(
    about=phrase("battle.about.multiscale"),
    softens=times(HALF, lambda use: use.target.first_hp == use.target.max_hp),
)


def _wonder_skin(use: Use) -> Number:
    accuracy = use.move.accuracy
    return 1 if use.move.is_attack or not accuracy else HALF * 100 / accuracy


script(
    "sturdy", Rule(about=phrase("battle.about.sturdy"), armour=lambda use: 10 if use.has("one_hit") else 1)
)
script("filter solidrock", _FILTER)
script("prismarmor", replace(_FILTER, traits=("unbreakable",)))
script("multiscale", _MULTISCALE)
script("shadowshield", replace(_MULTISCALE, traits=("unbreakable",)))
script(
    "thickfat", Rule(about=phrase("battle.about.thick_fat"), resists=lambda use: use.type in ("Fire", "Ice"))
)
script("pressure", Rule(about=phrase("battle.about.pressure"), traits=("unbreakable",), toll=lambda _: 2))

script("furcoat", takes(LARGE, lambda use: use.is_physical))
script("icescales", takes(LARGE, lambda use: use.is_special))
script("marvelscale", takes(LARGE, lambda use: use.is_physical and use.target.status))
script("fluffy", Rule(armour=lambda use: LARGE * (use.touches - (use.type == "Fire"))))
script("heatproof", replace(takes(LARGE, of_type("Fire")), traits=("half_burn",)))
script(
    "purifyingsalt",
    replace(takes(LARGE, of_type("Ghost")), wards=lambda _, trouble: trouble in (*MAJOR, "yawn")),
)
script("punkrock", replace(adds(SMALL, flagged("sound")), armour=takes(LARGE, flagged("sound")).armour))
script(
    "waterbubble",
    replace(
        adds(LARGE, of_type("Water")),
        armour=takes(LARGE, of_type("Fire")).armour,
        wards=lambda _, trouble: trouble == "brn",
    ),
)
script("tabletsofruin", replace(takes(SMALL, lambda use: use.is_physical), traits=("unbreakable",)))
script("vesselofruin", replace(takes(SMALL, lambda use: use.is_special), traits=("unbreakable",)))
script("swordofruin", adds(SMALL, lambda use: use.is_physical))
script("beadsofruin", adds(SMALL, lambda use: use.is_special))

script("battlearmor shellarmor", Rule(traits=("no_critical",)))
script("shielddust", Rule(traits=("no_secondary",)))
script("magicguard", Rule(traits=("no_indirect", "unbreakable")))
script("liquidooze", Rule(traits=("liquid_ooze", "unbreakable")))
script("unaware", Rule(traits=("ignores_stages",)))
script("contrary", Rule(traits=("contrary",)))
script("mirrorarmor", Rule(traits=("mirrors_falls",)))
script("opportunist", Rule(traits=("copies_rises", "unbreakable")))
script("simple", Rule(traits=("simple",)))
script("earlybird", Rule(traits=("early_bird",)))
script("tangledfeet", Rule(evasion=times(HALF, lambda use: use.target.confused)))
script("wonderskin", Rule(evasion=_wonder_skin))
script("heavymetal", Rule(weight=lambda _: 2))
script("lightmetal", Rule(weight=lambda _: HALF))
