"""Names a poker hand, and says why it beats another."""

from cardtable.games.poker.cards import RANKS
from cardtable.games.poker.evaluator import category, is_natural, kickers, leading_ranks
from cardtable.plugin import Phrase, phrase


def hand_name(score: int) -> Phrase:
    kind, ranks = category(score), leading_ranks(score) + kickers(score)
    facts = {"rank": _rank(ranks[0]), "ranks": _ranks(ranks[0])}
    if kind in ("two_pair", "full_house"):
        facts["others"] = _ranks(ranks[1])
    return Phrase(f"poker.{kind}" if is_natural(score) else f"poker.wild.{kind}", facts)


def why_it_wins(winner: int, loser: int) -> Phrase:
    same_kind = category(winner) == category(loser)
    if same_kind and is_natural(winner) != is_natural(loser):
        return phrase("why.natural", hand=hand_name(winner), other=hand_name(loser))
    if hand_name(winner) == hand_name(loser):
        deciding = max({*kickers(winner)} - {*kickers(loser)})
        key = "why.next_card" if category(winner) == "flush" else "why.kicker"
        return phrase(key, hand=hand_name(winner), rank=_rank(deciding))
    return phrase("why.better", hand=hand_name(winner), other=hand_name(loser))


def _rank(rank: int) -> Phrase:
    return phrase(f"rank.{RANKS[rank]}", count=1)


def _ranks(rank: int) -> Phrase:
    return phrase(f"rank.{RANKS[rank]}", count=2)
