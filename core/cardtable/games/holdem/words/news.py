"""What is told as a hand goes on."""

from collections.abc import Sequence

from cardtable.games.betting import percent
from cardtable.games.holdem.chances import chances
from cardtable.games.holdem.hand import Hand
from cardtable.games.holdem.state import State
from cardtable.games.holdem.variant import Variant
from cardtable.games.poker.cards import faces
from cardtable.games.poker.hand_names import hand_name
from cardtable.plugin import Event, Fact, Money, Offer, Phrase, Scene, Seat, phrase


def deal(state: State, *, raised: bool) -> list[Event]:
    """The start of a hand for the table, and each player's cards for them alone."""
    hand, betting = state.hand, state.betting
    blinds = [
        phrase(
            "hand.blind_all_in" if seat in betting.all_in else "hand.blind",
            who=Seat(seat),
            paid=Money(betting.bets[seat]),
        )
        for seat in hand.players[:2]
    ]
    key = "hand.deal_raised" if raised else "hand.deal"
    words = phrase(key, number=hand.number, button=Seat(hand.button), blinds=blinds)
    events = [Event(None, words, new_hand=True)]
    if betting.dead:
        events.append(Event(None, phrase("hand.ante", who=Seat(hand.big_blind), ante=Money(betting.dead))))
    for seat in hand.players:
        cards = faces(hand.hole[seat])
        scene = Scene(phrase("scene.hand", number=hand.number), cards=cards)
        events.append(Event(seat, phrase("hand.yours", number=hand.number, cards=cards), scene=scene))
    return events


def cards_up(variant: Variant, hand: Hand, board: Sequence[int]) -> Event:
    """The hands and their chances with only `board` turned, when all-ins have ended the betting (H7)."""
    seats = hand.betting.in_hand
    shares = chances(variant, [hand.hole[seat] for seat in seats], board)
    hands = [
        phrase("all_in.hand", who=Seat(seat), cards=faces(hand.hole[seat]), percent=percent(share))
        for seat, share in zip(seats, shares, strict=True)
    ]
    return Event(
        None, phrase("all_in.on_board" if board else "all_in.before_flop", board=faces(board), hands=hands)
    )


def show_offers(state: State, winner: int) -> list[Offer]:
    """A button for a person who has won without a showdown."""
    player = state.players[winner]
    if player.computer or player.leaving:
        return []
    return [Offer(f"show {state.hand.number}", phrase("show.button"))]


def shown_later(variant: Variant, hand: Hand, seat: int) -> Event:
    facts: dict[str, Fact] = {"who": Seat(seat), "number": hand.number, "cards": faces(hand.hole[seat])}
    if not hand.turned:
        return Event(None, Phrase("show.cards", facts), keep=True)
    made = hand_name(variant.scores([hand.hole[seat]], hand.turned)[0])
    return Event(None, Phrase("show.made", {**facts, "hand": made}), keep=True)


def recap(hand: Hand, results: Sequence[Phrase]) -> Phrase:
    board = [phrase("recap.board", board=faces(hand.turned))] if hand.turned and not hand.shown else []
    return phrase("recap.hand", number=hand.number, lines=[*board, *results])
