"""How a battle or a hand came out: who won what, and why."""

from collections.abc import Sequence

from cardtable.games.poker.cards import faces
from cardtable.games.poker.results import hands_shown, ordinal, shares_of
from cardtable.games.poker.showdown import Payout
from cardtable.games.pokermon.battle import Result
from cardtable.games.pokermon.poker.challenges import Settlement
from cardtable.games.pokermon.poker.hand import Hand
from cardtable.games.pokermon.tournament import Battle, Tournament
from cardtable.plugin import Beat, Contender, Event, Money, Phrase, Playback, Seat, phrase


def showdown(hand: Hand, scores: dict[int, int]) -> list[Phrase]:
    return hands_shown(hand.board, hand.hole, scores)


def pots_shared(payouts: Sequence[Payout]) -> list[Phrase]:
    """Pots that a draw or a double knock-out left to nobody else."""
    return [
        phrase(
            "pot.shared",
            count=len(payout.shares),
            dollars=Money(payout.pot.dollars),
            shares=shares_of(payout),
            who=Seat(payout.pot.claimants[0]),
        )
        for payout in payouts
    ]


def battle_report(battle: Battle, fought: Result) -> Event:
    contenders = [
        Contender(seat, fighter.name, fighter.hp, fighter.max_hp)
        for seat, fighter in zip(battle.seats, battle.fighters, strict=True)
    ]
    beats = [
        Beat(line, dict(zip(battle.seats, hp, strict=True)))
        for line, hp in zip(fought.summary, fought.health, strict=True)
    ]
    report = phrase("battle_sums.report", lines=fought.summary)
    return Event(None, report, keep=True, playback=Playback(contenders, beats))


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
        if made.result not in ("refused", "void")
    ]
    board = [phrase("recap.board", board=faces(hand.turned))] if hand.turned and not shown else []
    return phrase("recap.hand", number=state.hand_number, lines=[*battles, *board, *results])
