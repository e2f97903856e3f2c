"""The menus from which a page in a browser builds battle orders."""

from functools import lru_cache

from cardtable.games.pokermon.battle import Fighter
from cardtable.games.pokermon.battle.engine.move import Move, usable_moves
from cardtable.games.pokermon.battle.forecast import forecast, intended, squared_up
from cardtable.games.pokermon.battle.orders.conditions import CLASSES, STATES
from cardtable.games.pokermon.battle.orders.orders import ACTIONS, MOST_SUBSTITUTIONS, orders_in_words
from cardtable.games.pokermon.battle.pokedex import move_notes
from cardtable.games.pokermon.battle.type_chart import type_words
from cardtable.games.pokermon.tournament import Battle
from cardtable.plugin import Condition, Phrase, Pick, Picker, phrase


def orders_picker(battle: Battle) -> Picker:
    own, foe = battle.sides
    title = phrase(
        "picker.answer" if battle.seen else "picker.open",
        pokemon=foe.name,
        orders=orders_in_words(battle.seen or ""),
    )
    states = [Pick(state, phrase(f"picker.state.{state}")) for state in STATES]
    conditions = [
        Condition("my hp < {}", phrase("picker.my_hp"), bounds=(1, own.max_hp)),
        Condition("foe hp < {}", phrase("picker.foe_hp"), bounds=(1, foe.max_hp)),
        Condition("action {}", phrase("picker.action"), bounds=(1, ACTIONS)),
        Condition("i am {}", phrase("picker.i_am"), states),
        Condition("foe is {}", phrase("picker.foe_is"), states),
        Condition("foe has substitute", phrase("picker.substitute")),
        Condition("i missed", phrase("picker.missed")),
    ]
    if not battle.seen:
        classes = [Pick(kind, phrase(f"picker.kind.{kind}")) for kind in CLASSES]
        conditions.insert(0, Condition("foe uses {}", phrase("picker.foe_uses"), classes))
    return Picker(
        "orders", title, ACTIONS, _picks(own, foe), conditions=conditions, most_rules=MOST_SUBSTITUTIONS
    )


@lru_cache(maxsize=64)
def _picks(own: Fighter, foe: Fighter) -> tuple[Pick, ...]:
    """Every move, by the damage that can be expected of it. Those that fell their user come last."""
    user = squared_up(own, foe)
    weighed = []
    for move in usable_moves(own.kind_against(foe)):
        use = intended(user, move)
        worked = forecast(use) if use.strikes and (use.can_work or use.has("reads_foe")) else None
        accuracy = min(100, int(use.accuracy))
        pick = Pick(
            move.name, move.name, _detail(move, use.type, accuracy), worked.damage if worked else None
        )
        weighed.append((use.has("final"), -(pick.score or 0) * accuracy, move.name, pick))
    return tuple(entry[-1] for entry in sorted(weighed, key=lambda entry: entry[:-1]))


def _detail(move: Move, kind: str, accuracy: int) -> Phrase:
    category = phrase(f"battle.dex.word.{move.category}")
    notes = [note for note in move_notes(move) if note.key != "battle.about.bap"]
    return phrase(
        "picker.move", type=type_words(kind or move.type), category=category, accuracy=accuracy, notes=notes
    )
