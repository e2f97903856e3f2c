"""What was different in the first edition of the rules. Old tournaments and their proofs need it.

Nothing here may change: `tests/core/games/pokermon/battle/test_editions.py` holds it to recorded battles.
Three differences are not here: a blow scored only the HP that it took (`engine/turn.py`), Endure was
never barred (`round.py`), and Ditto had no moves but its own (`species.py`).
"""

from cardtable.games.pokermon.battle.first_edition import scripts  # noqa: F401
