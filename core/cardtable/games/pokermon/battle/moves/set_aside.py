"""Moves that need no script, because of what this kind of battle leaves out."""

from cardtable.games.pokermon.battle.engine.move import set_aside
from cardtable.plugin import phrase

set_aside(
    """aquaring healorder ingrain junglehealing lifedew lunarblessing milkdrink moonlight morningsun painsplit
    purify recover rest roost shoreup slackoff softboiled strengthsap swallow synthesis wish""",
    "recovery",
)

# Attacks whose extra effect is about switching, items, allies, money, Terastallizing or a later foe.
set_aside("uturn voltswitch flipturn circlethrow dragontail pursuit", "plain")
set_aside("anchorshot jawlock spiritshackle thousandwaves ceaselessedge stoneaxe", "plain")
set_aside("bugbite covet incinerate knockoff pluck thief judgment multiattack technoblast ivycudgel", "plain")
set_aside("firepledge grasspledge waterpledge flameburst orderup pollenpuff retaliate lastrespects", "plain")
set_aside("fellstinger payday terablast terastarstorm", "plain")

# Moves that are about nothing else.
set_aside(
    """batonpass block fairylock healingwish lunardance meanlook revivalblessing roar shedtail spiderweb
    spikes stealthrock stickyweb teleport toxicspikes whirlwind""",
    "idle",
)
set_aside(
    """belch bestow corrosivegas embargo fling magicroom naturalgift poltergeist recycle stuffcheeks
    switcheroo teatime trick""",
    "idle",
)
set_aside(
    """afteryou allyswitch aromaticmist assist coaching dragoncheer followme helpinghand quash ragepowder
    spotlight""",
    "idle",
)
set_aside("celebrate happyhour holdhands splash", "idle")
set_aside("attract captivate", "idle", phrase("battle.idle.gender"))
set_aside("floralhealing healpulse", "idle", phrase("battle.idle.heals_another"))
set_aside("grudge", "idle", phrase("battle.idle.after_knock_out"))
set_aside("perishsong", "idle", phrase("battle.idle.too_late"))
