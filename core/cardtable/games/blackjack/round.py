"""A round: antes and cards, a betting cycle, hits, a second cycle, the showdown, eliminations, banter."""

from cardtable.games.betting import Betting
from cardtable.games.blackjack import banter, elimination, hitting, maria, showdown, showing, telling
from cardtable.games.blackjack.cards import SIDES, Hand
from cardtable.games.blackjack.order import rotate
from cardtable.games.blackjack.state import BETTING_PHASES, Dealing
from cardtable.plugin import Event, Money, phrase


def deal(dealing: Dealing) -> None:
    """Everyone antes and gets two cards in private, and the first betting cycle opens."""
    state = dealing.state
    if state.house.rotate and state.rounds_played:
        rotate(state)
    players, ante = state.players, state.house.ante(state.rounds_played)
    state.phase, state.revealed, state.newcomers = "first_bets", (), ()
    state.betting = betting = Betting.deal_in(state.betting.stacks, players)
    hands = [Hand()] * len(state.hands)
    for seat in players:
        betting.post_ante(seat, ante)
        hands[seat] = Hand((dealing.dice.roll(SIDES), dealing.dice.roll(SIDES)))
    state.hands = tuple(hands)

    doubled = state.rounds_played > 0 and ante > state.house.ante(state.rounds_played - 1)
    key = "blackjack.deal.doubled" if doubled else "blackjack.deal.round"
    dealing.events.append(Event(None, phrase(key, round=state.round, ante=Money(ante)), new_hand=True))
    if betting.all_in:
        dealing.tell("blackjack.deal.all_in", who=telling.names(betting.all_in), count=len(betting.all_in))
    maria.on_deal(dealing, doubled=doubled)
    for seat in players:
        words, scene = telling.own_hand(state, seat, "blackjack.hand.dealt")
        dealing.events.append(Event(seat, words, scene=scene))
    betting.open_cycle()


def move_on(dealing: Dealing) -> None:
    """Goes through the phases until one has a question for somebody, or the game is over."""
    state = dealing.state
    while state.phase != "over":
        if state.in_round and state.betting.last_player is not None:
            showdown.win_by_folds(dealing, state.betting.last_player)
            _end_round(dealing, {})
        elif state.phase == "eating":
            if elimination.serve_meals(dealing):
                return
            if not elimination.crown_last_player(dealing):
                banter.open_banter(dealing)
        elif state.phase == "hits":
            if hitting.find_hitter(dealing):
                return
            _open_second_cycle(dealing)
        elif state.phase == "banter":
            if len(state.players) == 1:
                elimination.crown_last_player(dealing)
            elif state.waiting:
                return
            else:
                banter.close_banter(dealing)
                deal(dealing)
        elif state.phase in BETTING_PHASES and state.betting.waiting:
            return
        elif state.phase == "first_bets":
            hitting.open_hits(dealing)
        else:
            _end_round(dealing, showdown.show_down(dealing))


def _open_second_cycle(dealing: Dealing) -> None:
    dealing.state.phase = "second_bets"
    dealing.state.betting.open_cycle()
    if dealing.state.betting.waiting:
        dealing.tell("blackjack.second_bets")


def _end_round(dealing: Dealing, beaten_by: showdown.BeatenBy) -> None:
    state = dealing.state
    state.rounds_played += 1
    state.phase, state.waiting = "eating", ()
    showing.pay_bonus_due(dealing)
    elimination.put_out(dealing, beaten_by)
