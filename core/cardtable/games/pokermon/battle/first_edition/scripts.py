"""The moves and abilities that the second edition changed or added, as they were."""

from dataclasses import replace

from cardtable.games.pokermon.battle.engine import ability
from cardtable.games.pokermon.battle.engine.move import formerly, script_of
from cardtable.games.pokermon.battle.engine.rule import Rule
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.games.pokermon.battle.moves.guards import payback, protection

_FLAIL = ((2, 20), (5, 15), (10, 10), (17, 8), (33, 4), (49, 2))


def _flail(use: Use) -> int:
    return next(bap for below, bap in _FLAIL if 48 * use.user.hp // use.user.max_hp < below)


def _halves_user(move_id: str, *outcomes: str) -> None:
    def halve(use: Use) -> None:
        if use.outcome in outcomes:
            use.user.suffer(use.user.share(2), scores=False)

    formerly(move_id, replace(script_of(move_id), after=halve))


def _destiny_bond(use: Use) -> None:
    def avenge(blow: Use) -> None:
        if blow.target.hp <= 0:
            blow.user.lose(blow.user.hp, scores=True)
            blow.user.say("follows")

    name = use.move.name
    use.user.gain(Rule(name, struck=avenge, begin=lambda later: later.user.effects.pop(name, None)))


def _imprison(use: Use) -> None:
    knows = use.user.species.knows
    use.target.gain(
        Rule(use.move.name, forbids=lambda foes: foes.move.id != "struggle" and knows(foes.move.id))
    )


def _struggle(use: Use) -> None:
    use.say("pays", amount=use.user.lose(use.user.share(4), scores=False))


def _aftermath(use: Use) -> None:
    if use.touches and use.target.hp <= 0 and not (use.has("damp") or use.meets("damp")):
        use.user.suffer(use.user.share(4), scores=True)


formerly("fissure guillotine horndrill sheercold", Rule(bap=lambda _: 25))
formerly("flail reversal", Rule(bap=_flail))
formerly("endure", replace(script_of("endure"), traits=("once",)))
formerly(
    "endeavor",
    Rule(
        traits=("gamble",),
        works=lambda use: use.user.hp < use.target.hp,
        damage=lambda use: use.target.hp - use.user.hp,
    ),
)
formerly("finalgambit", replace(script_of("finalgambit"), damage=lambda use: use.user.hp))
formerly("destinybond", Rule(works=lambda use: use.repeats % 2 == 0, hit=_destiny_bond))
formerly("spikyshield", protection(on_contact=lambda use: use.user.suffer(use.user.share(8), scores=True)))
formerly("metalburst comeuppance", payback("physical", "special"))
formerly("imprison", Rule(hit=_imprison))
formerly("struggle", replace(script_of("struggle"), hit=_struggle))
formerly("curse", replace(script_of("curse"), works=None))
for _move_id in ("mindblown", "steelbeam"):
    _halves_user(_move_id, "hit", "missed", "blocked")
for _move_id in ("axekick", "highjumpkick", "jumpkick", "supercellslam"):
    _halves_user(_move_id, "missed", "blocked")
_halves_user("chloroblast", "hit")
formerly(
    """attract aurawheel beatup bide captivate conversion conversion2 courtchange doomdesire eeriespell
    floralhealing futuresight gearup grassyglide grassyterrain grudge healpulse hiddenpower instruct
    lastresort magneticflux matblock mefirst mimic perishsong powder present relicsong sketch snatch spite
    telekinesis transform trumpcard wideguard""",
    None,
)

ability.formerly("aftermath", Rule(struck=_aftermath))
ability.formerly(
    """comatose cutecharm disguise forecast grasspelt gulpmissile hungerswitch iceface imposter mimicry
    mirrorarmor opportunist perishbody poisonpuppeteer rivalry schooling shieldsdown terashift zenmode""",
    None,
)
