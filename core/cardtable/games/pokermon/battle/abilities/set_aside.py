"""Abilities that need no script, because of the rules or of what this kind of battle leaves out."""

from cardtable.games.pokermon.battle.engine.ability import set_aside
from cardtable.plugin import phrase

set_aside(
    """cheekpouch dryskin eartheater hospitality icebody poisonheal raindish regenerator voltabsorb
    waterabsorb grassysurge seedsower triage healer hydration naturalcure shedskin""",
    "off",
)

# Items.
set_aside(
    """ballfetch cudchew frisk gluttony harvest honeygather klutz magician multitype pickpocket pickup ripen
    rkssystem stickyhold symbiosis unburden unnerve""",
    "idle",
)
# Allies.
set_aside(
    """battery commander costar curiousmedicine friendguard illusion minus plus powerofalchemy powerspot
    propellertail receiver stalwart supremeoverlord telepathy""",
    "idle",
)
# Switching and fleeing, and screens left from before.
set_aside(
    """arenatrap emergencyexit magnetpull runaway screencleaner shadowtag stakeout suctioncups toxicdebris
    wimpout zerotohero""",
    "idle",
)
# A reward for a knock-out, which ends the battle.
set_aside("asoneglastrier asonespectrier beastboost chillingneigh grimneigh moxie soulheart", "idle")
# A look at the foe's moves, which the dex shows to everyone.
set_aside("anticipation forewarn", "idle")
set_aside("cutecharm rivalry", "idle", phrase("battle.idle.gender"))
set_aside("perishbody", "idle", phrase("battle.idle.too_late"))
