"""The hooks through which a move, an ability or a lasting effect changes a battle."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, TypeAlias, TypeVar

from cardtable.plugin import Phrase

if TYPE_CHECKING:
    from cardtable.games.pokermon.battle.engine.battler import Battler
    from cardtable.games.pokermon.battle.engine.move import Move
    from cardtable.games.pokermon.battle.engine.use import Use

Number: TypeAlias = int | Fraction
Subject = TypeVar("Subject")

HALF = Fraction(1, 2)
HALF_AGAIN = Fraction(3, 2)
#: An accuracy factor that no evasion can undo.
SURE = 10_000

#: Switches that are read in one known place, where a hook would only be ceremony.
Trait: TypeAlias = Literal[
    "airborne", "alternates", "borrows", "breaks_auras", "calms_weather", "comatose", "contrary",
    "copies_rises", "corrodes", "crashes", "damp", "early_bird", "endures", "final", "gamble", "grounded",
    "hailproof", "half_burn", "hits_ghosts", "hungers", "ignores_burn", "ignores_evasion",
    "ignores_paralysis", "ignores_stages", "infiltrates", "innate", "liquid_ooze", "mirrors_falls",
    "most_hits", "neutralizes", "no_critical", "no_healing", "no_indirect", "no_recoil", "no_secondary",
    "once", "one_hit", "pays_back", "pierces", "protective", "reads_foe", "reverses_speed", "sandproof",
    "simple", "sleepwalks", "spares", "sporeproof", "typed", "unborrowed", "unbreakable", "undaunted",
]  # fmt: skip


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    """Hooks that give a value must change nothing, because forecasts call them too."""

    #: What the report calls it. A move's own rule has no name.
    name: str = ""
    traits: tuple[Trait, ...] = ()
    #: What `dex` says, where the games' own summary would mislead.
    about: Phrase | None = None
    #: A lasting effect that ends with the action.
    brief: bool = False

    # Only for a move

    #: BAP for one hit, in place of the games' power.
    bap: Callable[["Use"], Number] | None = None
    #: Damage in place of the formula.
    damage: Callable[["Use"], Number] | None = None
    #: Energy in place of the usual cost.
    cost: Callable[["Use"], Number] | None = None
    #: What its secondary effect does, when the chance comes up.
    secondary: Callable[["Use"], object] | None = None
    #: At the start of the action, before either side moves.
    ready: Callable[["Use"], object] | None = None

    # When its owner uses a move

    type: Callable[["Use"], str | None] | None = None
    #: Changes the `Use` itself, and nothing else.
    prepare: Callable[["Use"], object] | None = None
    #: Added to the priority.
    priority: Callable[["Use"], int] | None = None
    #: Above 0 it moves first among moves of its priority, and below 0 last. It may roll.
    haste: Callable[["Use"], int] | None = None
    #: The move is lost, and costs nothing.
    forbids: Callable[["Use"], bool] | None = None
    begin: Callable[["Use"], object] | None = None
    #: Unless it is true the move fails, and is paid for.
    works: Callable[["Use"], bool] | None = None
    #: Multiplies the accuracy.
    accuracy: Callable[["Use"], Number] | None = None
    #: Added to the critical-hit stage. Three make it certain.
    critical: Callable[["Use"], int] | None = None
    #: Multiplies the BAP.
    scale: Callable[["Use"], Number] | None = None
    #: Added inside the sum's brackets.
    bonus: Callable[["Use"], int] | None = None
    #: Added to the type steps.
    steps: Callable[["Use"], int] | None = None
    hit: Callable[["Use"], object] | None = None
    #: Once the move is over, whatever its outcome.
    after: Callable[["Use"], object] | None = None

    # When the foe uses a move

    #: Added to the foe's energy cost.
    toll: Callable[["Use"], int] | None = None
    blocks: Callable[["Use"], bool] | None = None
    on_block: Callable[["Use"], object] | None = None
    #: Multiplies the foe's accuracy.
    evasion: Callable[["Use"], Number] | None = None
    #: Multiplies the foe's BAP.
    screen: Callable[["Use"], Number] | None = None
    #: Taken off inside the sum's brackets.
    armour: Callable[["Use"], int] | None = None
    #: Taken off the type steps.
    resists: Callable[["Use"], int] | None = None
    #: Multiplies the whole sum.
    softens: Callable[["Use"], Number] | None = None
    #: After an attack took its owner's HP.
    struck: Callable[["Use"], object] | None = None
    #: After any move of the foe's.
    witness: Callable[["Use"], object] | None = None

    # About its owner

    enter: Callable[["Battler"], object] | None = None
    #: A move that it must use, whatever its orders.
    forces: Callable[["Battler"], "Move | None"] | None = None
    #: Multiplies the Speed.
    speed: Callable[["Battler"], Number] | None = None
    #: Multiplies the weight.
    weight: Callable[["Battler"], Number] | None = None
    #: Added to the rank of the given stat.
    rank: Callable[["Battler", str], int] | None = None
    #: Keeps off the given status, or "confusion", "flinch", "taunt" and the like.
    wards: Callable[["Battler", str], bool] | None = None
    #: After the foe gave it the given status, or it flinched.
    afflicted: Callable[["Battler", str], object] | None = None
    #: Keeps the foe from lowering the given stat.
    holds: Callable[["Battler", str], bool] | None = None
    #: After the foe lowered one of its stats.
    lowered: Callable[["Battler"], object] | None = None
    #: At the end of each action.
    end: Callable[["Battler"], object] | None = None
    #: After the weather or the terrain changed.
    adapts: Callable[["Battler"], object] | None = None
    #: The move that it uses when it is ordered to use the given one.
    replaces: Callable[["Move"], "Move | None"] | None = None
    #: Takes the foe's blow in its owner's place. The blow still scores.
    absorbs: Callable[["Use"], bool] | None = None
    #: For a move: the types that it cannot touch, beyond the type chart's.
    harmless_to: tuple[str, ...] = ()


def times(factor: Number, when: Callable[[Subject], object]) -> Callable[[Subject], Number]:
    """A hook that multiplies by `factor` when a condition holds."""
    return lambda subject: factor if when(subject) else 1


def given(when: Callable[[Subject], object], act: Callable[[Subject], object]) -> Callable[[Subject], None]:
    """A hook that acts only when a condition holds."""

    def hook(subject: Subject) -> None:
        if when(subject):
            act(subject)

    return hook
