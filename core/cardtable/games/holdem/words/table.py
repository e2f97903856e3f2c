"""The table, the prompt and a player's own cards, in words and as scenes that say no more than they do."""

from collections.abc import Sequence
from dataclasses import replace

from cardtable.games.betting import describe_price, pot_sizes
from cardtable.games.holdem.options import MOST_SEATS
from cardtable.games.holdem.places import place_of
from cardtable.games.holdem.state import State
from cardtable.games.holdem.variant import Variant
from cardtable.games.poker.cards import faces
from cardtable.games.poker.hand_names import hand_name
from cardtable.games.poker.showdown import Payout, winnings
from cardtable.plugin import FACE_DOWN, Fact, Money, Mood, Phrase, Scene, SceneSeat, Seat, phrase


def ask(view: State, *, with_board: bool = True) -> Phrase:
    if view.phase == "waiting":
        return phrase("ask.waiting")
    if view.phase == "rebuys":
        who = [Seat(seat) for seat in view.asked]
        return phrase("ask.rebuy", who=who, count=len(who), stack=Money(view.structure.stack))
    betting = view.betting
    seat = betting.waiting[0]
    money = phrase("ask.money", pot=Money(betting.pot), stack=Money(betting.stacks[seat]))
    facts = [money, *(_board(view) if with_board else ())]
    return phrase("ask.bet", who=Seat(seat), price=describe_price(betting, seat), facts=facts)


def stacks(view: State) -> Phrase:
    seats = [phrase("seat.stack", who=Seat(seat), stack=Money(view.chips(seat))) for seat in view.seated]
    return phrase("stacks", seats=seats)


def describe_table(variant: Variant, view: State) -> tuple[Phrase, Scene]:
    scene = table_scene(variant, view)
    lines = [
        phrase(
            "status.seat" if shown.note else "status.plain_seat",
            number=shown.seat + 1,
            who=Seat(shown.seat),
            stack=Money(shown.stack),
            note=shown.note,
        )
        for shown in scene.seats
    ]
    if view.phase != "betting":
        return phrase("status.between", title=scene.title, seats=lines), scene
    level = view.structure.level
    rise = (
        [] if view.structure.cash else [phrase("status.rise", count=level - (view.hand.number - 1) % level)]
    )
    return phrase(
        "status.table", title=scene.title, middle=[scene.caption, *_board(view), *rise], seats=lines
    ), scene


def table_scene(variant: Variant, view: State) -> Scene:
    seats = [_seat(variant, view, seat) for seat in _in_sight(view)]
    if view.phase != "betting":
        over = "status.closed" if view.structure.cash else "scene.over"
        return Scene(
            phrase(over if view.phase == "over" else "status.after", number=view.hands_played), seats
        )
    hand, stakes = view.hand, view.hand.stakes
    key = "status.title_ante" if stakes.ante else "status.title"
    title = phrase(
        key, number=hand.number, small=Money(stakes.small), big=Money(stakes.big), ante=Money(stakes.ante)
    )
    pot = phrase("status.pot", pot=Money(hand.betting.pot))
    return Scene(title, seats, faces(hand.turned), pot, pots=pot_sizes(hand.betting), board_size=5)


def result_scene(state: State, scores: dict[int, int], payouts: Sequence[Payout]) -> Scene:
    """The table once the pots are paid. Only the cards of those with `scores` are face up."""
    hand, won = state.hand, winnings(payouts)
    seats = []
    for seat in sorted(hand.players):
        notes = [hand_name(scores[seat])] if seat in scores else []
        notes += [phrase("note.wins", dollars=Money(won[seat]))] if seat in won else []
        mood: Mood = "winner" if seat in won else "playing" if seat in scores else "folded"
        cards = faces(hand.hole[seat]) if seat in scores else []
        note = phrase("note.parts", parts=notes)
        seats.append(
            SceneSeat(seat, hand.betting.stacks[seat], cards, note, mood, button=seat == hand.button)
        )
    title = phrase("scene.showdown" if scores else "scene.result", number=hand.number)
    pots = [payout.pot.dollars for payout in payouts if not (scores and payout.pot.uncalled)]
    caption = phrase("status.pot", pot=Money(sum(pots)))
    return Scene(title, seats, faces(hand.turned), caption, pots=pots, board_size=5)


def describe_hand(variant: Variant, own: State, seat: int) -> tuple[Phrase, Scene | None]:
    hand, betting = own.hand, own.betting
    if own.players[seat].ending and not own.structure.cash:
        return phrase("own.done", place=place_of(own, seat)), None
    if own.phase != "betting" or seat not in hand.players:
        return phrase("own.none", stack=Money(own.chips(seat))), None
    cards = faces(hand.hole[seat])
    if seat not in betting.in_hand:
        return phrase("own.folded", number=hand.number, cards=cards), None
    made = [hand_name(variant.scores([hand.hole[seat]], hand.turned)[0])] if hand.turned else []
    words = phrase(
        "own.hand",
        number=hand.number,
        cards=[cards, *_board(own), *made],
        pot=Money(betting.pot),
        price=describe_price(betting, seat) if betting.can_bet(seat) else phrase("note.all_in"),
        stack=Money(betting.stacks[seat]),
    )
    caption = phrase("scene.made", board=faces(hand.turned), hand=made) if made else ""
    return words, Scene(
        phrase("scene.hand", number=hand.number), cards=cards, caption=caption, best=made or ""
    )


def _board(view: State) -> list[Phrase]:
    """The board as one part of a line, or no part before the flop."""
    return [phrase("board", cards=faces(view.hand.turned))] if view.hand.turned else []


def _in_sight(view: State) -> list[int]:
    """Who is at the table. Once a tournament is over, the best places."""
    if view.phase != "over":
        return view.seated
    standings = {seat: view.standing(seat) for seat in range(len(view.players))}
    places = {
        seat: standing.place
        for seat, standing in standings.items()
        if standing and (standing.place or standing.how != "left")
    }
    return sorted(places, key=places.__getitem__)[:MOST_SEATS]


def _seat(variant: Variant, view: State, seat: int) -> SceneSeat:
    betting, standing = view.betting, view.standing(seat)
    if standing:
        note: Fact = phrase("note.place", place=place_of(view, seat)) if standing.place else ""
        mood: Mood = "winner" if standing.place == 1 else "playing" if view.chips(seat) else "out"
        return SceneSeat(seat, view.chips(seat), note=note, mood=mood)
    dealt_in = view.phase == "betting" and seat in view.hand.players
    button = dealt_in and seat == view.hand.button
    status = _status(view, seat, dealt_in=dealt_in)
    bet = betting.bets[seat]
    notes = [phrase("note.button")] * button + [phrase("note.bet", bet=Money(bet))] * bool(bet) + status
    notes += [phrase("note.turn")] * (seat == betting.turn)
    words: Fact = phrase("note.parts", parts=notes) if notes else ""
    shown = SceneSeat(
        seat, view.chips(seat), (), words, "folded", bet=bet, button=button, status=status or ""
    )
    if not view.is_playing(seat):
        return shown
    cards = (FACE_DOWN,) * variant.hole_cards
    return replace(
        shown, stack=betting.stacks[seat], cards=cards, mood="turn" if seat == betting.turn else "playing"
    )


def _status(view: State, seat: int, *, dealt_in: bool) -> list[Phrase]:
    player = view.players[seat]
    if view.is_playing(seat):
        return [phrase("note.all_in")] if seat in view.betting.all_in else []
    if not view.chips(seat):
        return [phrase("note.may_rebuy")]
    if dealt_in:
        return [phrase("note.folded")]
    if player.away and view.structure.cash:
        return [phrase("note.sitting_out")]
    return [phrase("note.next_hand")] if view.phase == "betting" else []
