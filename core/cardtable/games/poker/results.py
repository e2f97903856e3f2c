"""How a hand came out: who shows what, who wins each pot, and why."""

from collections.abc import Iterable, Mapping, Sequence

from cardtable.games.poker.cards import faces
from cardtable.games.poker.hand_names import hand_name, why_it_wins
from cardtable.games.poker.showdown import Payout
from cardtable.plugin import Money, Phrase, Seat, phrase


def ordinal(place: int) -> Phrase:
    """For places up to the twentieth."""
    return phrase(f"ordinal.{place}") if place < 10 else phrase("ordinal.higher", place=place)


def hands_shown(
    board: Iterable[int], hole: Sequence[Sequence[int]] | Mapping[int, Sequence[int]], scores: dict[int, int]
) -> list[Phrase]:
    shows = [
        phrase("showdown.shows", who=Seat(seat), cards=faces(hole[seat]), hand=hand_name(score))
        for seat, score in scores.items()
    ]
    return [phrase("showdown.board", board=faces(board)), *shows] if shows else []


def pots_won(payouts: Sequence[Payout], scores: dict[int, int]) -> list[Phrase]:
    if not scores:
        dollars = Money(sum(payout.pot.dollars for payout in payouts))
        return (
            [phrase("pot.last_player", who=Seat(payouts[0].pot.claimants[0]), dollars=dollars)]
            if payouts
            else []
        )
    contested = sum(not payout.pot.uncalled for payout in payouts)
    return [
        _pot_won(payout, _pot_name(position, contested), scores) for position, payout in enumerate(payouts)
    ]


def shares_of(payout: Payout) -> list[Phrase]:
    return [
        phrase("pot.share", who=Seat(seat), dollars=Money(share)) for seat, share in payout.shares.items()
    ]


def _pot_name(position: int, count: int) -> Phrase:
    if position == 0:
        return phrase("pot.main" if count > 1 else "pot.only")
    return phrase("pot.side", count=count - 1, number=position)


def _pot_won(payout: Payout, name: Phrase, scores: dict[int, int]) -> Phrase:
    pot, winner = payout.pot, next(iter(payout.shares))
    who, dollars = Seat(winner), Money(pot.dollars)
    if pot.uncalled:
        return phrase("pot.uncalled", who=who, dollars=dollars)
    if len(pot.claimants) == 1:
        return phrase("pot.unopposed", who=who, pot=name, dollars=dollars)
    if len(payout.shares) > 1:
        return phrase(
            "pot.split", pot=name, dollars=dollars, hand=hand_name(scores[winner]), shares=shares_of(payout)
        )
    runner_up = max(scores[seat] for seat in pot.claimants if seat != winner)
    return phrase("pot.won", who=who, pot=name, dollars=dollars, why=why_it_wins(scores[winner], runner_up))
