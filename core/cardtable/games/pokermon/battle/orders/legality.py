"""Which moves a Pokémon may be ordered to use, and what to offer in place of the others (A5)."""

from cardtable.games.pokermon.battle.engine.move import Move, is_move, move_by_id, sizes, usable_moves
from cardtable.games.pokermon.battle.species import Species, species_by_id
from cardtable.games.pokermon.battle.spelling import key, nearest
from cardtable.plugin import Quote, Refusal

# For an attack whose power the data does not give.
_USUAL_POWER = 70


def legal_move(text: str, species: Species) -> Move:
    """The move that all of `text` names. Raises `Refusal` with the nearest legal one."""
    typed = key(text)
    if typed == "chill":
        raise Refusal("battle.orders.chill", nearest=_most_alike(move_by_id("protect"), species))
    if not is_move(typed):
        raise _unknown(text, species)
    move = move_by_id(typed, species.edition)
    if move.usable and species.knows(move.id) and move.id not in species.resting:
        return move
    raise Refusal(
        f"battle.orders.{_fault(move, species)}",
        who=species.name,
        move=move.name,
        nearest=_most_alike(move, species),
        why=move.rule.about or "",
    )


def _fault(move: Move, species: Species) -> str:
    if move.support == "recovery":
        return "recovery"
    if not species.knows(move.id):
        return "untaught" if move.usable and species_by_id(species.id).knows(move.id) else "unlearned"
    if move.usable:
        return "resting"
    return "pointless" if move.rule.about else move.support


def _unknown(text: str, species: Species) -> Refusal:
    stem = key(text).rstrip("0123456789")
    if allowed := sizes(stem):
        return Refusal("battle.orders.size", move=move_by_id(stem).name, sizes=allowed)
    closest = nearest(key(text), [move.id for move in usable_moves(species)]) or "struggle"
    return Refusal(
        "battle.orders.unknown", given=Quote(text, 30), who=species.name, nearest=move_by_id(closest).name
    )


def _most_alike(wanted: Move, species: Species) -> str:
    def likeness(move: Move) -> tuple[object, ...]:
        return (
            move.is_attack == wanted.is_attack,
            move.type == wanted.type if wanted.is_attack else move.aimed == wanted.aimed,
            "gamble" not in move.rule.traits,
            move.id == "protect",
            move.rule.bap is None and move.rule.damage is None,
            -abs(move.power - (wanted.power or _USUAL_POWER)) - 20 * (move.category != wanted.category),
            move.type == wanted.type,
        )

    return max(usable_moves(species), key=likeness).name
