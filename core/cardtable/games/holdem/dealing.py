"""From one hand to the next: the deal, the cards that are turned, the pots and who is out."""

from collections.abc import Sequence
from dataclasses import replace

from cardtable.games.holdem import buying
from cardtable.games.holdem.hand import RIVER, Hand
from cardtable.games.holdem.options import Structure, first_stakes
from cardtable.games.holdem.places import mark_exits, put_out, rank_by_stack, see_off
from cardtable.games.holdem.stakes import Stakes
from cardtable.games.holdem.state import Player, Progress, State
from cardtable.games.holdem.variant import Variant
from cardtable.games.holdem.words import news, table
from cardtable.games.poker.blinds import from_small_blind, next_big_blind
from cardtable.games.poker.cards import deck, faces
from cardtable.games.poker.results import hands_shown, pots_won
from cardtable.games.poker.showdown import pay_pots, winnings
from cardtable.plugin import Entrant, Event, Options, Phrase, Seat, Stream, Tally, phrase


def begin(variant: Variant, options: Options, entrants: Sequence[Entrant], deals: Stream) -> Progress:
    structure = Structure.of(options)
    stacks = [buying.first_buy_in(structure, entrant.entry) for entrant in entrants]
    players = tuple(Player(entrant.computer, stack) for entrant, stack in zip(entrants, stacks, strict=True))
    seats = range(len(players))
    order = from_small_blind(seats, big_blind=deals.below(len(seats)))
    hand = _deal(variant, 1, first_stakes(options), stacks, order, deals)
    progress = Progress(variant, State(structure, players, hand))
    progress.events += news.deal(progress.state, raised=False)
    carry_on(progress, deals)
    return progress


def carry_on(progress: Progress, deals: Stream) -> None:
    """Plays on until somebody must move, or no hand can be dealt. The blinds can play whole hands."""
    state = progress.state
    if state.phase != "betting":
        _next_hand(progress, deals)
    ended: list[Hand] = []
    while state.phase == "betting" and not state.betting.waiting:
        hand = state.hand
        before = hand.turned if hand.betting.cycle < RIVER else None
        hand.move_on()
        if hand.betting.waiting:
            progress.tell(f"hand.cycle{hand.betting.cycle}", board=faces(hand.turned))
            return
        if before is not None and len(hand.betting.in_hand) > 1:
            progress.events.append(news.cards_up(progress.variant, hand, before))
        result = len(progress.events)
        _end_hand(progress, ended)
        _next_hand(progress, deals)
        if state.phase in ("rebuys", "waiting"):
            # The hand's message stays the live one, in which later news would push the result out of view.
            progress.events[result] = replace(progress.events[result], keep=True)


def _end_hand(progress: Progress, ended: list[Hand]) -> None:
    state = progress.state
    hand = state.hand
    progress.withdraw_offers()
    scores = hand.show_down(progress.variant)
    payouts = pay_pots(hand.betting, scores)
    ended.append(hand.copy())
    state.finished = tuple(ended)
    _note_habits(state)
    won = winnings(payouts)
    progress.tallies += [Tally(seat, "pot", dollars, best=True) for seat, dollars in won.items()]
    lines = hands_shown(hand.board, hand.hole, scores) + pots_won(payouts, scores)
    scene = table.result_scene(state, scores, payouts)
    offers = [] if scores else news.show_offers(state, hand.betting.in_hand[0])
    progress.events.append(Event(None, phrase("hand.result", lines=lines), scene=scene, offers=offers))
    gone = _see_out(progress)
    progress.recaps.append(news.recap(hand, [*lines, *gone]))


def _note_habits(state: State) -> None:
    for seat in state.hand.players:
        made = [action.name for action in state.betting.actions if action.seat == seat]
        state.change(seat, habits=state.players[seat].habits.after(made))


def _see_out(progress: Progress) -> list[Phrase]:
    """Deals with those who have no chips, then with those who left while all in."""
    state, hand = progress.state, progress.state.hand
    broke = [seat for seat in hand.players if not state.players[seat].ending and not state.chips(seat)]
    lines = []
    if not state.structure.cash:
        mark_exits(state, {seat: hand.opening_stack(seat) for seat in broke})
        out = [
            seat for seat in state.seated if state.players[seat].exit and not buying.may_rebuy(state, seat)
        ]
        lines = [put_out(state, seat) for seat in out]
    for seat in sorted(state.seated, key=state.chips):
        if state.players[seat].leaving and (state.structure.cash or len(state.seated) > 1):
            lines.append(see_off(state, seat))
    progress.events += [Event(None, line) for line in lines]
    for seat in broke:
        if not state.players[seat].ending:
            buying.offer_rebuy(progress, seat)
    return lines


def _next_hand(progress: Progress, deals: Stream) -> None:
    state, players = progress.state, progress.state.players
    cash = state.structure.cash
    ready = [seat for seat in state.seated if state.chips(seat) and not (cash and players[seat].away)]
    # Computer players do not play on among themselves at a table that people came to.
    wanted = all(player.computer for player in players) or any(not players[seat].computer for seat in ready)
    if len(ready) > 1 and wanted:
        _deal_to(progress, ready, deals)
    elif cash:
        state.phase = "waiting"
    elif any(players[seat].exit for seat in state.seated):
        state.phase = "rebuys"
    else:
        rank_by_stack(state, "won")
        progress.withdraw_offers()
        words = (
            phrase("out.won", who=Seat(ready[0]))
            if len(ready) == 1
            else phrase("out.computers" if ready else "refuse.over")
        )
        progress.events.append(
            Event(None, words, scene=table.table_scene(progress.variant, state), keep=True)
        )


def _deal_to(progress: Progress, ready: list[int], deals: Stream) -> None:
    state, last = progress.state, progress.state.hand
    stacks = [state.chips(seat) for seat in range(len(state.players))]
    state.players = tuple(
        [replace(player, incoming=0) if player.incoming else player for player in state.players]
    )
    # Once the big blind could take all the chips there are, a higher one would change nothing.
    raised = (
        not state.structure.cash
        and last.number % state.structure.level == 0
        and last.stakes.big < sum(stacks)
    )
    stakes = last.stakes.raised() if raised else last.stakes
    big_blind = next_big_blind(ready, last.big_blind)
    state.hand = _deal(
        progress.variant, last.number + 1, stakes, stacks, from_small_blind(ready, big_blind), deals
    )
    state.phase = "betting"
    progress.events += news.deal(state, raised=raised)


def _deal(
    variant: Variant, number: int, stakes: Stakes, stacks: list[int], order: list[int], deals: Stream
) -> Hand:
    cards = deals.deal(deck(jokers=False), variant.hole_cards * len(order) + 5)
    return Hand.deal(variant, number, stakes, stacks, order, cards)
