"""The account of a round, and the terms of its sums (A13)."""

from collections.abc import Sequence

from cardtable.games.pokermon.battle.engine.arena import Arena
from cardtable.games.pokermon.battle.engine.battler import Battler
from cardtable.games.pokermon.battle.engine.damage import Sum, Term
from cardtable.games.pokermon.battle.fighter import Fighter
from cardtable.plugin import Fact, Phrase, phrase

# The damage, or the move's own name, already says as much.
_ASIDES = {f"battle.event.{event}" for event in ("effective", "resisted", "braces", "substitution")}


def labels(fighters: Sequence[Fighter], trainers: Sequence[Fact] | None) -> list[Fact]:
    if fighters[0].species != fighters[1].species:
        return [fighter.name for fighter in fighters]
    owners = trainers or (phrase("battle.report.challenger"), phrase("battle.report.target"))
    return [phrase("battle.report.owned", trainer=owner, name=fighters[0].name) for owner in owners]


def lines(arena: Arena, told: Sequence[Sequence[Phrase]]) -> tuple[Phrase, ...]:
    """The whole report."""
    return (*_actions(told), *details(arena))


def summary(arena: Arena, told: Sequence[Sequence[Phrase]]) -> tuple[Phrase, ...]:
    """The report that a chat gets unasked."""
    short = [[event for event in events if event.key not in _ASIDES] for events in told]
    sides = [_standing("battle.report.short_side", side) for side in arena.sides]
    return (*_actions(short), phrase("battle.report.scores", sides=sides))


def details(arena: Arena) -> tuple[Phrase, ...]:
    return (
        *([phrase("battle.report.rolls", groups=arena.told_rolls)] if arena.told_rolls else []),
        phrase("battle.report.scores", sides=[_standing("battle.report.side", side) for side in arena.sides]),
    )


def _actions(told: Sequence[Sequence[Phrase]]) -> list[Phrase]:
    entry, *actions = told
    return [
        *([phrase("battle.report.entry", events=entry)] if entry else []),
        *(phrase("battle.report.action", number=n, events=events) for n, events in enumerate(actions, 1)),
    ]


def sum_in_action(action: int, worked: Sum) -> Phrase:
    return phrase("battle.report.action", number=action, events=[sum_line(worked)])


def sum_line(worked: Sum) -> Phrase:
    use = worked.use
    terms = phrase("battle.sum.fixed") if worked.bap is None else _formula(worked, float(worked.bap))
    return phrase(
        "battle.sum.line", who=use.user.label, move=use.move.name, foe=use.target.label, terms=terms,
        damage=worked.damage,
    )  # fmt: skip


def _formula(worked: Sum, bap: float) -> Phrase:
    inside = [phrase("battle.sum.bap", count=worked.use.hits, bap=bap)]
    inside += [*map(_times, worked.scales), *map(_plus, worked.terms)]
    parts = [phrase("battle.sum.brackets", parts=inside), _times((worked.type, phrase("battle.term.type")))]
    if worked.stages:
        parts.append(_plus((worked.stages, phrase("battle.term.stages"))))
    if worked.softeners:
        parts = [phrase("battle.sum.brackets", parts=parts), *map(_times, worked.softeners)]
    return phrase("battle.sum.parts", parts=parts)


def _times(term: Term) -> Phrase:
    return phrase("battle.sum.times", amount=float(term[0]), name=term[1])


def _plus(term: Term) -> Phrase:
    key = "battle.sum.plus" if term[0] > 0 else "battle.sum.minus"
    return phrase(key, amount=float(abs(term[0])), name=term[1])


def _standing(key: str, side: Battler) -> Phrase:
    return phrase(
        key, who=side.label, score=side.score, hp=side.hp, most=side.max_hp,
        energy=max(0, side.energy),
    )  # fmt: skip
