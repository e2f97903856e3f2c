"""The whole table and a player's own cards, in words and as a scene that says no more than they do."""

from collections.abc import Sequence
from dataclasses import replace

from cardtable.games.betting import describe_price
from cardtable.games.poker.cards import faces
from cardtable.games.poker.evaluator import card_set, score
from cardtable.games.pokermon.poker.showdown import Payout, winnings
from cardtable.games.pokermon.tournament import Tournament
from cardtable.games.pokermon.words.hand_names import hand_name
from cardtable.games.pokermon.words.results import ordinal
from cardtable.plugin import (
    FACE_DOWN,
    Card,
    Event,
    Fact,
    Gauge,
    Money,
    Mood,
    Phrase,
    Scene,
    SceneSeat,
    Seat,
    phrase,
)


def line_up(state: Tournament) -> Phrase:
    players = [
        phrase("seat.trainer", who=Seat(seat), pokemon=player.pokemon.name)
        for seat, player in enumerate(state.players)
    ]
    return phrase("line_up", stack=Money(state.hand.opening_stacks[0]), players=players)


def stacks(state: Tournament) -> Phrase:
    seats = [phrase("seat.stack", who=Seat(seat), stack=Money(state.stacks[seat])) for seat in state.playing]
    return phrase("stacks", seats=seats)


def after_hand(state: Tournament, scores: dict[int, int], payouts: Sequence[Payout]) -> Event:
    """The table once the pots are paid, after a showdown or at the end."""
    won = winnings(payouts)
    if state.playing:
        title = phrase("scene.showdown", number=state.hand_number)
        shown = sorted({*state.playing, *scores})
    else:
        title, shown = phrase("scene.over"), _by_place(state)
    seats = [_seat_after_hand(state, seat, scores.get(seat), won.get(seat, 0)) for seat in shown]
    caption = phrase("status.pot", pot=Money(sum(won.values()))) if won else ""
    scene = Scene(title, seats, faces(state.hand.board) if scores else (), caption)
    holdings = [_holdings(state, seat) for seat in state.playing or shown]
    return Event(None, phrase("stacks", seats=holdings), scene=scene)


def describe_table(state: Tournament) -> tuple[Phrase, Scene]:
    hand = state.hand
    seats = [_seat_in_play(state, seat) for seat in range(len(state.players))]
    lines = [
        phrase(
            "status.seat" if shown.note else "status.plain_seat",
            number=shown.seat + 1,
            holdings=_holdings(state, shown.seat),
            note=shown.note,
        )
        for shown in seats
    ]
    if not state.playing:
        return phrase("status.over", count=state.hands_completed, seats=lines), Scene(
            phrase("scene.over"), seats
        )
    small, big = state.blinds
    every = state.structure.double_every
    title = phrase("status.title", number=state.hand_number, small=Money(small), big=Money(big))
    pot = phrase("status.pot", pot=Money(hand.betting.pot))
    words = phrase(
        "status.table",
        title=title,
        doubling=phrase("status.doubling", count=every - (state.hand_number - 1) % every),
        middle=[pot, *board(state)],
        seats=lines,
    )
    return words, Scene(title, seats, faces(hand.turned), pot)


def describe_hand(own: Tournament, seat: int) -> tuple[Phrase, Scene | None]:
    hand, player = own.hand, own.players[seat]
    if player.standing:
        return phrase("own.done", place=ordinal(player.standing.place)), None
    cards = faces(hand.hole[seat])
    if seat not in hand.betting.in_hand:
        return phrase("own.folded", number=own.hand_number, cards=cards), None
    made: list[Fact] = [hand_name(score(card_set(hand.hole[seat] + hand.turned)))] if hand.turned else []
    caption = phrase("scene.made", board=faces(hand.turned), hand=made) if made else ""
    price = describe_price(hand.betting, seat) if hand.betting.can_bet(seat) else phrase("note.all_in")
    words = phrase(
        "own.hand",
        number=own.hand_number,
        cards=[cards, *board(own), *made],
        pot=Money(hand.betting.pot),
        price=price,
        stack=Money(own.stacks[seat]),
    )
    return words, Scene(phrase("scene.hand", number=own.hand_number), cards=cards, caption=caption)


def board(state: Tournament) -> list[Phrase]:
    """The board as one part of a line, or no part before the flop."""
    return [phrase("board", cards=faces(state.hand.turned))] if state.hand.turned else []


def _by_place(state: Tournament) -> list[int]:
    places = {seat: player.standing.place for seat, player in enumerate(state.players) if player.standing}
    return sorted(places, key=places.__getitem__)


def _seat_after_hand(state: Tournament, seat: int, shown_score: int | None, won: int) -> SceneSeat:
    standing = state.players[seat].standing
    notes = [_placed(standing.place)] if standing else []
    if shown_score:
        notes.append(hand_name(shown_score))
    if won:
        notes.append(phrase("note.wins", dollars=Money(won)))
    mood: Mood = "winner" if won else "playing" if shown_score else "folded"
    if standing:
        mood = "winner" if standing.place == 1 else "playing" if state.stacks[seat] else "out"
    cards = faces(state.hand.hole[seat]) if shown_score else []
    drawn = _seat(state, seat, mood, phrase("note.parts", parts=notes), cards)
    return replace(drawn, gauge=None) if standing and state.playing else drawn


def _seat_in_play(state: Tournament, seat: int) -> SceneSeat:
    betting, standing = state.hand.betting, state.players[seat].standing
    if standing:
        return _seat(state, seat, "winner" if standing.place == 1 else "out", _placed(standing.place))
    if seat not in betting.in_hand:
        return _seat(state, seat, "folded", phrase("note.folded"))
    notes = [phrase("note.dealer")] if seat == state.hand.dealer else []
    if betting.bets[seat]:
        notes.append(phrase("note.bet", bet=Money(betting.bets[seat])))
    if seat in betting.all_in:
        notes.append(phrase("note.all_in"))
    if seat in betting.free_checks:
        notes.append(phrase("note.free_check"))
    if seat == state.turn:
        notes.append(phrase("note.turn"))
    mood: Mood = "turn" if seat == state.turn else "playing"
    return _seat(state, seat, mood, notes, (FACE_DOWN, FACE_DOWN))


def _seat(state: Tournament, seat: int, mood: Mood, note: Fact, cards: Sequence[Card] = ()) -> SceneSeat:
    pokemon = state.players[seat].pokemon
    return SceneSeat(
        seat, state.stacks[seat], cards, note, mood, Gauge(pokemon.name, pokemon.hp, pokemon.max_hp)
    )


def _holdings(state: Tournament, seat: int) -> Phrase:
    pokemon = state.players[seat].pokemon
    stack = Money(state.stacks[seat])
    return phrase(
        "seat.holdings", who=Seat(seat), stack=stack, pokemon=pokemon.name, hp=pokemon.hp, most=pokemon.max_hp
    )


def _placed(place: int) -> Phrase:
    return phrase("note.place", place=ordinal(place))
