"""B18: Maria keeps everyone informed, so that nobody has to remember or scroll."""

from collections.abc import Iterable, Mapping

from cardtable.games.betting import describe_price, pot_sizes
from cardtable.games.blackjack.cards import NATURAL, OVER, Hand, faces
from cardtable.games.blackjack.state import BETTING_PHASES, State
from cardtable.plugin import Fact, Money, Mood, Phrase, Scene, SceneSeat, Seat, phrase

_FOLDED = phrase("blackjack.seat.folded")
_ALL_IN = phrase("blackjack.seat.all_in")
_NEWCOMER = phrase("blackjack.seat.newcomer")
_MOST_DRAWN = 9


def names(seats: Iterable[int]) -> list[Seat]:
    return [Seat(seat) for seat in seats]


def ask(view: State, *, with_stacks: bool = True) -> Phrase:
    """Whose turn it is, the pot, the price to call and the stacks."""
    asked, pot = view.asked, Money(view.betting.pot)
    who, table = names(asked), stacks(view, view.players if with_stacks else ())
    if view.phase in BETTING_PHASES:
        price = describe_price(view.betting, asked[0])
        return phrase("blackjack.ask.bet", who=who, price=price, pot=pot, stacks=table)
    if view.phase == "hits":
        return phrase("blackjack.ask.hit", who=who, pot=pot, stacks=table)
    if view.phase == "eating":
        return phrase("blackjack.ask.eat", who=who, loser=Seat(view.meals[0].loser), stacks=table)
    return phrase(f"blackjack.ask.banter_{view.house.banter}", who=who, stacks=table)


def stacks(view: State, seats: Iterable[int]) -> list[Phrase]:
    """Each player's stack, public cards and tally (B13)."""
    found = []
    for seat in seats:
        parts: list[Fact] = [Seat(seat), _stack(view, seat)]
        if view.in_round and seat not in view.betting.in_hand:
            parts.append(phrase("blackjack.seat.aside", notes=_not_in_hand(view, seat)))
        elif view.in_round and view.hands[seat].hits:
            parts.append(phrase("blackjack.seat.hits", cards=faces(view.hands[seat].hits)))
        if view.eaten[seat]:
            parts.append(phrase("blackjack.seat.aside", notes=_tally(view, seat)))
        found.append(phrase("blackjack.seat.parts", parts=parts))
    return found


def status(view: State) -> Phrase:
    rows = []
    for seat in _table_seats(view):
        parts: list[Fact] = [Money(seat.stack)] if seat.mood != "out" else []
        parts += [part for part in (seat.cards, seat.note) if part]
        rows.append(phrase("blackjack.status.seat", who=Seat(seat.seat), parts=parts))
    return phrase("blackjack.status.table", title=_title(view), caption=_caption(view), seats=rows)


def table_scene(view: State) -> Scene:
    return Scene(_title(view), _table_seats(view), caption=_caption(view), pots=pot_sizes(view.betting))


def showdown_scene(state: State, won: Mapping[int, int], pot: int) -> Scene:
    seats = []
    for seat in state.players:
        hand, stack = state.hands[seat], state.betting.stacks[seat]
        if seat not in state.revealed:
            seats.append(SceneSeat(seat, stack, note=_not_in_hand(state, seat), mood="folded"))
        elif seat in won:
            note = phrase("blackjack.seat.wins", total=_total(hand), dollars=Money(won[seat]))
            seats.append(SceneSeat(seat, stack, hand.faces, note, "winner"))
        elif stack or seat == state.bonus_due:
            seats.append(SceneSeat(seat, stack, hand.faces, _total(hand)))
        else:
            note = phrase("blackjack.seat.goes_out", total=_total(hand))
            seats.append(SceneSeat(seat, stack, hand.faces, note, "out"))
    caption = phrase("blackjack.caption.pot", pot=Money(pot))
    return Scene(phrase("blackjack.title.showdown", round=state.round), seats, caption=caption, pots=[pot])


def folds_scene(state: State, winner: int, won: int) -> Scene:
    """The table once all but one have folded. No cards are shown."""
    stacks, wins = state.betting.stacks, phrase("blackjack.seat.takes", dollars=Money(won))
    seats = [
        SceneSeat(seat, stacks[seat], note=wins, mood="winner")
        if seat == winner
        else SceneSeat(seat, stacks[seat], note=_not_in_hand(state, seat), mood="folded")
        for seat in state.players
    ]
    return Scene(phrase("blackjack.title.eating", round=state.round), seats, pots=[won])


def shown_hand(seat: int, hand: Hand) -> Phrase:
    return phrase("blackjack.showdown.hand", who=Seat(seat), hand=cards_and_total(hand))


def cards_and_total(hand: Hand) -> Phrase:
    return phrase("blackjack.hand.cards", cards=hand.faces, total=_total(hand))


def own_hand(own: State, seat: int, key: str, **facts: Fact) -> tuple[Phrase, Scene]:
    """B4: the player alone is told their total, over or not."""
    hand = own.hands[seat]
    may_bluff = hand.strength == OVER and not hand.plainly_over and not own.betting.all_in
    secret = phrase("blackjack.hand.secret") if may_bluff else ""
    words = phrase(key, round=own.round, hand=cards_and_total(hand), secret=secret, **facts)
    return words, Scene(
        phrase("blackjack.title.hand", round=own.round),
        cards=hand.faces,
        caption=phrase("blackjack.caption.total", total=_total(hand)),
        best=_total(hand),
    )


def describe_hand(own: State, seat: int) -> tuple[Phrase, Scene | None]:
    if seat in own.newcomers and own.is_in(seat):
        return phrase("blackjack.hand.next_round"), None
    if not own.hands[seat].hole or (own.in_round and not own.is_in(seat)):
        return phrase("blackjack.hand.none"), None
    if not own.in_round:
        return own_hand(own, seat, "blackjack.hand.last")
    if seat not in own.betting.in_hand:
        return own_hand(own, seat, "blackjack.hand.folded")
    money = Money(own.betting.pot), Money(own.betting.stacks[seat])
    price = describe_price(own.betting, seat)
    return own_hand(own, seat, "blackjack.hand.held", pot=money[0], stack=money[1], price=price)


def _total(hand: Hand) -> Phrase:
    kind = {NATURAL: "natural", OVER: "over"}.get(hand.strength, "plain")
    return phrase(f"blackjack.total.{kind}", total=hand.total)


def _not_in_hand(view: State, seat: int) -> Phrase:
    return _NEWCOMER if seat in view.newcomers else _FOLDED


def _stack(view: State, seat: int) -> Fact:
    return _ALL_IN if view.in_round and seat in view.betting.all_in else Money(view.betting.stacks[seat])


def _tally(view: State, seat: int) -> Phrase:
    return phrase("blackjack.seat.tally", count=view.eaten[seat])


def _title(view: State) -> Phrase:
    if view.phase == "over":
        return phrase("blackjack.title.over", count=view.rounds_played)
    return phrase(f"blackjack.title.{view.phase}", round=view.round)


def _caption(view: State) -> Fact:
    ante = Money(view.house.ante(view.rounds_played))
    if view.in_round:
        return phrase("blackjack.caption.round", pot=Money(view.betting.pot), ante=ante)
    return "" if view.phase == "over" else phrase("blackjack.caption.between", ante=ante)


def _table_seats(view: State) -> list[SceneSeat]:
    """The players in playing order, then those who are out, by place."""
    placed = sorted((place, seat) for seat, place in enumerate(view.places) if place)
    return [_table_seat(view, seat) for seat in (view.players + [seat for _, seat in placed])[:_MOST_DRAWN]]


def _table_seat(view: State, seat: int) -> SceneSeat:
    betting, hand, place = view.betting, view.hands[seat], view.places[seat]
    notes: list[Fact] = []
    mood: Mood = "turn" if seat in view.asked else "playing"
    if seat in view.revealed:
        notes.append(_total(hand))
    if place:
        mood = "winner" if place.how == "won" else "playing" if place.how == "ranked" else "out"
        notes.append(phrase(f"blackjack.seat.{place.how}", place=place.place))
    elif view.in_round and seat not in betting.in_hand:
        mood = "folded"
        notes.append(_not_in_hand(view, seat))
    elif view.in_round and seat in betting.all_in:
        notes.append(_ALL_IN)
    if view.eaten[seat]:
        notes.append(_tally(view, seat))
    holding = seat in view.revealed or (view.in_round and seat in betting.in_hand)
    bet = betting.bets[seat]
    staked = [phrase("blackjack.seat.bet", dollars=Money(bet))] if bet and holding else []
    note, status = (
        phrase("blackjack.seat.notes", notes=some) if some else "" for some in (staked + notes, notes)
    )
    return SceneSeat(
        seat, betting.stacks[seat], hand.faces if holding else (), note, mood, bet=bet, status=status
    )
