"""B11 to B14: who is out, who eats them, and who wins."""

from collections.abc import Mapping

from cardtable.games.betting import places_going_out
from cardtable.games.blackjack import maria, telling
from cardtable.games.blackjack.state import Dealing, Meal, Place, State
from cardtable.plugin import Event, Money, Seat, Tally, phrase


def put_out(dealing: Dealing, beaten_by: Mapping[int, tuple[int, ...]]) -> None:
    """B11: a player with no money after a round is out.

    Players who go out together are placed by their stacks at the round's start, which they have staked
    in full. Equal stacks share the lower place.
    """
    state = dealing.state
    stakes = {seat: state.betting.stakes[seat] for seat in state.players if not state.betting.stacks[seat]}
    broke = places_going_out(stakes, lowest=len(state.players))
    for seat, place in broke.items():
        state.put(seat, Place(place, "broke"))
    state.meals = tuple([Meal(seat, beaten_by[seat]) for seat in broke])
    state.betting.clear_pots()
    # T4: whoever left while all in goes now, unless this hand has won them the game.
    for seat in state.gone:
        if state.is_in(seat) and len(state.players) > 1:
            send_off(state, seat)


def send_off(state: State, seat: int) -> None:
    """T4: the lowest place still open. The stack leaves play, and so does a bonus that is still to come."""
    state.put(seat, Place(len(state.players), "left"))
    state.betting.stacks[seat] = 0
    if state.bonus_due == seat:
        state.bonus_due = None
    if state.unshown and state.unshown.seat == seat:
        state.unshown = None


def serve_meals(dealing: Dealing) -> bool:
    """Has each loser eaten by the winner of their highest pot. Returns whether winners must decide first."""
    state = dealing.state
    while state.meals:
        meal = state.meals[0]
        winners = tuple([seat for seat in meal.winners if seat not in state.gone])
        if len(winners) > 1 and not meal.asked:
            state.meals, state.waiting = (meal._replace(asked=True), *state.meals[1:]), winners
            maria.remark(dealing, "shared_meal", who=Seat(meal.loser))
        if len(winners) > 1 and state.waiting:
            return True
        state.meals, state.waiting = state.meals[1:], ()
        hungry = tuple([seat for seat in winners if seat in meal.hungry])
        _eat(dealing, meal.loser, _choose_eater(dealing, hungry or winners))
    return False


def answer(dealing: Dealing, seat: int, *, hungry: bool) -> None:
    """B12: the winners of a split pot each answer `eat` or `pass`."""
    state = dealing.state
    state.stop_waiting_for(seat)
    meal = state.meals[0]
    if hungry:
        state.meals = (meal._replace(hungry=(*meal.hungry, seat)), *state.meals[1:])
    dealing.tell(
        "blackjack.meal.wants" if hungry else "blackjack.pass", who=Seat(seat), loser=Seat(meal.loser)
    )


def _choose_eater(dealing: Dealing, among: tuple[int, ...]) -> int | None:
    """B12: Maria rolls among those who said `eat`, or among all of them if none did."""
    if len(among) < 2:
        return among[0] if among else None
    eater = among[dealing.dice.roll(len(among)) - 1]
    dealing.tell("blackjack.meal.roll", among=telling.names(among), who=Seat(eater))
    return eater


def _eat(dealing: Dealing, loser: int, eater: int | None) -> None:
    """B13: eating a player includes everyone that player had eaten."""
    state = dealing.state
    if eater is None:
        dealing.tell("blackjack.meal.uneaten", loser=Seat(loser))
        return
    inside = state.eaten[loser]
    tally = state.eaten[eater] + 1 + inside
    state.eaten = (*state.eaten[:eater], tally, *state.eaten[eater + 1 :])
    dealing.tallies.append(Tally(eater, "eaten", 1 + inside))
    words = phrase("blackjack.meal.eaten", who=Seat(eater), loser=Seat(loser), count=inside, tally=tally)
    dealing.events.append(Event(None, words, keep=True))
    maria.on_meal(dealing, eater, loser)


def crown_last_player(dealing: Dealing) -> bool:
    """B14: the last player left wins. There is no prize but the tally and Maria's closing line."""
    state = dealing.state
    if len(state.players) > 1:
        return False
    (winner,) = state.players
    state.put(winner, Place(1, "won"))
    state.phase, state.waiting, state.unshown = "over", (), None
    stack = Money(state.betting.stacks[winner])
    words = phrase("blackjack.end.won", who=Seat(winner), stack=stack, count=state.eaten[winner])
    dealing.events.append(Event(None, words, scene=telling.table_scene(state.seen_by(None)), keep=True))
    dealing.events.append(maria.closing_line(state, winner))
    return True
