"""B6 to B10: the hands still in are revealed and the pots are paid."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from cardtable.games.betting import Pot, pots, split_rounding_up
from cardtable.games.blackjack import maria, showing, telling
from cardtable.games.blackjack.cards import NATURAL, OVER
from cardtable.games.blackjack.state import Dealing, State
from cardtable.plugin import Event, Money, Phrase, Seat, Tally, phrase

#: For each seat at a showdown, the winners of the highest pot that it had a claim on.
BeatenBy: TypeAlias = Mapping[int, tuple[int, ...]]


def show_down(dealing: Dealing) -> BeatenBy:
    state = dealing.state
    state.revealed, state.unshown = tuple(state.betting.in_hand), None
    strengths = {seat: state.hands[seat].strength for seat in state.revealed}
    won: Counter[int] = Counter()
    beaten_by: dict[int, tuple[int, ...]] = {}
    results, at_stake = [], state.betting.pot
    if max(strengths.values()) == OVER:
        # B9: every player gets back all that they put in, even players who folded.
        _pay(state, dict(enumerate(state.betting.stakes)))
        results.append(phrase("blackjack.showdown.all_over"))
    else:
        found = pots(state.betting)
        at_stake -= sum(pot.dollars for pot in found if pot.uncalled)
        several = sum(not pot.uncalled for pot in found) > 1
        for number, pot in enumerate(found):
            name = _pot_name(number, several)
            # B6: the highest total of 21 or less wins. P3: a lone claimant wins whatever their cards.
            best = max(strengths[seat] for seat in pot.claimants)
            winners = tuple([seat for seat in pot.claimants if strengths[seat] == best])
            beaten_by.update(dict.fromkeys(pot.claimants, winners))
            results.append(_pay_pot(state, pot, name, winners, best, won))

    if naturals := [seat for seat, strength in strengths.items() if strength == NATURAL]:
        results.append(showing.pay_naturals(state, naturals))
    dealing.tallies += [Tally(seat, "pot", dollars, best=True) for seat, dollars in won.items()]
    hands = [telling.shown_hand(seat, state.hands[seat]) for seat in state.revealed]
    words = phrase("blackjack.showdown.hands", hands=hands, results=results)
    dealing.events.append(Event(None, words, scene=telling.showdown_scene(state, won, at_stake)))
    dealing.recaps.append(phrase("blackjack.recap.showdown", round=state.round, hands=hands, results=results))
    maria.on_showdown(dealing, strengths)
    return beaten_by


def win_by_folds(dealing: Dealing, seat: int) -> None:
    """C6 and B7: a player who wins because all the others folded is not revealed."""
    state = dealing.state
    stakes = state.betting.stakes
    uncalled = max(0, stakes[seat] - max(stakes[:seat] + stakes[seat + 1 :]))
    won = state.betting.pot - uncalled
    _pay(state, {seat: state.betting.pot})
    dealing.tallies.append(Tally(seat, "pot", won, best=True))
    result = phrase("blackjack.folds.won", who=Seat(seat), dollars=Money(won))
    dealing.events.append(Event(None, result, scene=telling.folds_scene(state, seat, won)))
    dealing.recaps.append(phrase("blackjack.recap.folds", round=state.round, result=result))
    showing.keep_unshown(dealing, seat)


def _pay_pot(
    state: State, pot: Pot, name: Phrase, winners: Sequence[int], best: int, won: Counter[int]
) -> Phrase:
    who, dollars = telling.names(winners), Money(pot.dollars)
    if best == OVER and len(winners) > 1:
        # B10: a side pot whose claimants are all over 21 goes back to those who paid into it.
        _pay(state, dict(enumerate(pot.paid)))
        return phrase("blackjack.showdown.pot_over", pot=name, dollars=dollars)
    # B8: tied winners split a pot equally, each share rounded up. The house pays the difference.
    shares = split_rounding_up(pot.dollars, winners)
    _pay(state, shares)
    if pot.uncalled:
        return phrase("blackjack.showdown.uncalled", who=who, dollars=dollars)
    won.update(shares)
    if len(pot.claimants) == 1:
        return phrase("blackjack.showdown.unclaimed", who=who, pot=name, dollars=dollars)
    hand = phrase("blackjack.with.natural") if best == NATURAL else best
    if len(winners) == 1:
        return phrase("blackjack.showdown.won", who=who, pot=name, dollars=dollars, hand=hand)
    share = shares[winners[0]]
    key = "split" if share * len(winners) == pot.dollars else "split_rounded"
    return phrase(
        f"blackjack.showdown.{key}", who=who, pot=name, dollars=dollars, hand=hand, share=Money(share)
    )


def _pot_name(number: int, several: bool) -> Phrase:
    if number:
        return phrase("blackjack.pot.side", number=number)
    return phrase("blackjack.pot.main" if several else "blackjack.pot.only")


def _pay(state: State, shares: Mapping[int, int]) -> None:
    for seat, dollars in shares.items():
        # T4: a refund due to a player who has left leaves play.
        if state.is_in(seat):
            state.betting.stacks[seat] += dollars
