"""The whole table and a player's own cards, in words and as a scene that says no more than they do."""

from collections.abc import Sequence
from dataclasses import replace

from cardtable.games.betting import describe_price, pot_sizes
from cardtable.games.poker.cards import faces
from cardtable.games.poker.evaluator import card_set, score
from cardtable.games.poker.hand_names import hand_name
from cardtable.games.poker.results import ordinal
from cardtable.games.poker.showdown import Payout, winnings
from cardtable.games.pokermon.battle.editions import FIRST
from cardtable.games.pokermon.tournament import Tournament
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

_MOST_SEATS_IN_FULL = 5


def line_up(state: Tournament) -> Phrase:
    players = [
        phrase("seat.trainer", who=Seat(seat), pokemon=player.pokemon.name)
        for seat, player in enumerate(state.players)
    ]
    return phrase("line_up", stack=Money(state.hand.opening_stacks[0]), players=players)


def stacks(state: Tournament) -> Phrase:
    return phrase("stacks", seats=[_holdings(state, seat) for seat in state.playing or _by_place(state)])


def after_hand(state: Tournament, scores: dict[int, int], payouts: Sequence[Payout]) -> Event:
    """The table once the pots are paid."""
    won = winnings(payouts)
    if state.playing:
        title = phrase("scene.showdown" if scores else "scene.hand_over", number=state.hand_number)
        shown = sorted({*state.playing, *scores})
    else:
        title, shown = phrase("scene.over"), _by_place(state)
    seats = [_seat_after_hand(state, seat, scores.get(seat), won.get(seat, 0)) for seat in shown]
    caption = phrase("status.pot", pot=Money(sum(won.values()))) if won else ""
    scene = Scene(title, seats, faces(state.hand.board) if scores else (), caption)
    return Event(None, stacks(state), scene=scene)


def describe_table(state: Tournament) -> tuple[Phrase, Scene]:
    hand = state.hand
    seats = [_seat_in_play(state, seat) for seat in range(len(state.players))]
    # A battle's prompt is long, and must fit in a picture's caption with all the seats.
    crowded = len(seats) > _MOST_SEATS_IN_FULL and hand.open_challenge is not None
    lines = [
        phrase(
            "status.seat" if shown.note else "status.plain_seat",
            number=shown.seat + 1,
            holdings=_holdings(state, shown.seat, "seat.short_holdings" if crowded else "seat.holdings"),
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
    return words, Scene(title, seats, faces(hand.turned), pot, pots=pot_sizes(hand.betting), board_size=5)


def describe_hand(own: Tournament, seat: int) -> tuple[Phrase, Scene | None]:
    hand, player = own.hand, own.players[seat]
    if player.standing:
        return phrase("own.done", place=ordinal(player.standing.place)), None
    cards = faces(hand.hole[seat])
    if not cards:
        return phrase("own.next_hand"), None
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
        holdings=[phrase("own.stack", stack=Money(own.stacks[seat])), *wounds(own, seat)],
    )
    return words, Scene(phrase("scene.hand", number=own.hand_number), cards=cards, caption=caption, best=made)


def board(state: Tournament) -> list[Phrase]:
    """The board as one part of a line, or no part before the flop."""
    return [phrase("board", cards=faces(state.hand.turned))] if state.hand.turned else []


def wounds(state: Tournament, seat: int) -> list[Phrase]:
    """A hurt Pokémon's HP as one part of a line, or no part. An old game's lines stay as they were."""
    pokemon = state.players[seat].pokemon
    hurt = phrase("seat.hurt", pokemon=pokemon.name, hp=pokemon.hp, most=pokemon.max_hp)
    return [hurt] if pokemon.hp < pokemon.max_hp and state.edition != FIRST else []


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
    dealer, bet = seat == state.hand.dealer, betting.bets[seat]
    if seat not in betting.in_hand:
        note = phrase("note.folded" if seat in state.hand.order else "note.next_hand")
        return replace(_seat(state, seat, "folded", note), bet=bet, button=dealer)
    status = [phrase("note.all_in")] if seat in betting.all_in else []
    if seat in betting.free_checks:
        status.append(phrase("note.free_check"))
    notes = [phrase("note.dealer")] if dealer else []
    if bet:
        notes.append(phrase("note.bet", bet=Money(bet)))
    notes += status
    if seat == state.turn:
        notes.append(phrase("note.turn"))
    mood: Mood = "turn" if seat == state.turn else "playing"
    drawn = _seat(state, seat, mood, notes, (FACE_DOWN, FACE_DOWN))
    return replace(drawn, bet=bet, button=dealer, status=status)


def _seat(state: Tournament, seat: int, mood: Mood, note: Fact, cards: Sequence[Card] = ()) -> SceneSeat:
    pokemon = state.players[seat].pokemon
    return SceneSeat(
        seat, state.stacks[seat], cards, note, mood, Gauge(pokemon.name, pokemon.hp, pokemon.max_hp)
    )


def _holdings(state: Tournament, seat: int, key: str = "seat.holdings") -> Phrase:
    pokemon = state.players[seat].pokemon
    stack = Money(state.stacks[seat])
    return phrase(key, who=Seat(seat), stack=stack, pokemon=pokemon.name, hp=pokemon.hp, most=pokemon.max_hp)


def _placed(place: int) -> Phrase:
    return phrase("note.place", place=ordinal(place))
