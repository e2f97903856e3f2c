"""How a battle or a hand came out: who won what, and why."""

from collections.abc import Sequence

from cardtable.games.poker.cards import faces
from cardtable.games.pokermon.poker.challenges import Settlement
from cardtable.games.pokermon.poker.hand import Hand
from cardtable.games.pokermon.poker.showdown import Payout
from cardtable.games.pokermon.tournament import Tournament
from cardtable.games.pokermon.words.hand_names import hand_name, why_it_wins
from cardtable.plugin import Money, Phrase, Seat, phrase


def ordinal(place: int) -> Phrase:
    return phrase(f"ordinal.{place}")


def showdown(hand: Hand, scores: dict[int, int]) -> list[Phrase]:
    shows = [
        phrase("showdown.shows", who=Seat(seat), cards=faces(hand.hole[seat]), hand=hand_name(score))
        for seat, score in scores.items()
    ]
    return [phrase("showdown.board", board=faces(hand.board)), *shows] if shows else []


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


def pots_shared(payouts: Sequence[Payout]) -> list[Phrase]:
    """Pots that a draw or a double knock-out left to nobody else."""
    return [
        phrase(
            "pot.shared",
            count=len(payout.shares),
            dollars=Money(payout.pot.dollars),
            shares=_shares(payout),
            who=Seat(payout.pot.claimants[0]),
        )
        for payout in payouts
    ]


def battle_won(state: Tournament, settlement: Settlement, place: int) -> list[Phrase]:
    losers, seized = [Seat(seat) for seat in settlement.losers], Money(settlement.seized)
    if settlement.winner is None:
        if not settlement.out:
            return [phrase("result.draw", losers=losers)]
        stacks = phrase("result.stacks_to_pot" if state.playing else "result.no_winner", dollars=seized)
        return [phrase("result.double_knock_out", losers=losers, place=ordinal(place), stacks=stacks)]
    winner, betting = Seat(settlement.winner), state.hand.betting
    if settlement.out:
        key = "result.walkover" if state.players[settlement.out[0]].pokemon.hp else "result.knock_out"
        lines = [phrase(key, who=winner, loser=losers[0], place=ordinal(place))]
    else:
        lines = [phrase("result.won", who=winner, loser=losers[0])]
    if settlement.seized:
        lines.append(phrase("result.seized", who=winner, dollars=seized))
    # It is only worth a word if the winner can still be asked to pay.
    others_bet = any(betting.can_bet(seat) for seat in betting.in_hand if seat != winner.number)
    if winner.number in betting.free_checks and (others_bet or winner.number in betting.waiting):
        lines.append(phrase("result.free_check", who=winner))
    return [phrase("result.together", parts=lines)]


def recap(state: Tournament, results: Sequence[Phrase], *, shown: bool) -> Phrase:
    hand = state.hand
    battles = [
        phrase(f"recap.{made.result}", challenger=Seat(made.challenger), target=Seat(made.target))
        for made in hand.challenges
        if made.result != "refused"
    ]
    board = [phrase("recap.board", board=faces(hand.turned))] if hand.turned and not shown else []
    return phrase("recap.hand", number=state.hand_number, lines=[*battles, *board, *results])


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
            "pot.split", pot=name, dollars=dollars, hand=hand_name(scores[winner]), shares=_shares(payout)
        )
    runner_up = max(scores[seat] for seat in pot.claimants if seat != winner)
    return phrase("pot.won", who=who, pot=name, dollars=dollars, why=why_it_wins(scores[winner], runner_up))


def _shares(payout: Payout) -> list[Phrase]:
    return [
        phrase("pot.share", who=Seat(seat), dollars=Money(share)) for seat, share in payout.shares.items()
    ]
