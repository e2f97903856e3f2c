"""Attacks that are begun in the first action, and land in the third."""

from cardtable.games.pokermon.battle.engine.move import script
from cardtable.games.pokermon.battle.engine.numbers import half_up
from cardtable.games.pokermon.battle.engine.rule import HALF_AGAIN, Rule, given
from cardtable.games.pokermon.battle.engine.turn import perform
from cardtable.games.pokermon.battle.engine.use import Use
from cardtable.plugin import phrase

_WAIT = 2
_MOST_FROM_BIDE = 50


def _strike_only_as_echo(use: Use) -> None:
    # A forecast is made before the first action, and is of the blow itself.
    use.strikes = use.aimed = use.echo or not use.arena.action


def _foresee(use: Use) -> None:
    due = use.arena.action + _WAIT
    land = given(lambda _: use.arena.action == due, lambda _: perform(Use(use.user, use.move, echo=True)))
    use.target.gain(Rule(use.move.name, end=land))


def _waited(use: Use) -> int:
    return sum(earlier.move is use.move and earlier.outcome == "hit" for earlier in use.user.history)


def _borne(use: Use) -> int:
    """The HP that the foe's attacks have taken since its user began to wait."""
    began = next((earlier.sequence for earlier in use.user.history if earlier.move is use.move), use.sequence)
    return sum(blow.dealt for blow in use.target.history if blow.sequence > began and not blow.hit_substitute)


def _strike_after_waiting(use: Use) -> None:
    use.strikes = use.aimed = _waited(use) == _WAIT


script(
    "futuresight doomdesire",
    Rule(
        traits=("gamble", "once", "unborrowed"),
        about=phrase("battle.about.future_sight"),
        prepare=_strike_only_as_echo,
        works=lambda use: use.echo or use.arena.action <= 1,
        hit=given(lambda use: not use.strikes, _foresee),
    ),
)
script(
    "bide",
    Rule(
        traits=("gamble", "unborrowed"),
        about=phrase("battle.about.bide", most=_MOST_FROM_BIDE),
        prepare=_strike_after_waiting,
        works=lambda use: _borne(use) > 0 if use.strikes else use.arena.action - _waited(use) == 1,
        damage=lambda use: min(_MOST_FROM_BIDE, half_up(_borne(use) * HALF_AGAIN)),
        hit=lambda use: use.user.gain(Rule(use.move.name, forces=lambda _: use.move), "locked"),
    ),
)
