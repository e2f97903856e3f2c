"""From a challenge to its result: the answer, the orders, the fight and what it costs."""

from dataclasses import replace

from cardtable.games.pokermon.battle import Result as Fought
from cardtable.games.pokermon.battle import computer_orders, fight, read_orders
from cardtable.games.pokermon.battle.orders.orders import orders_in_words
from cardtable.games.pokermon.faults import unless_broken
from cardtable.games.pokermon.hands import tally_winnings
from cardtable.games.pokermon.places import place_last
from cardtable.games.pokermon.poker import challenges
from cardtable.games.pokermon.poker.hand import Result
from cardtable.games.pokermon.progress import Progress
from cardtable.games.pokermon.tournament import Battle
from cardtable.games.pokermon.words import results
from cardtable.plugin import Chance, Event, Seat, Stream, Tally, phrase, private


def challenge(progress: Progress, seat: int, target: int) -> None:
    state = progress.state
    issued = challenges.issue(state.hand, seat, target)
    progress.change(seat, settled_in=True)
    progress.say(
        "challenge.issued",
        who=Seat(seat),
        target=Seat(target),
        pokemon=state.players[seat].pokemon.name,
        foe=state.players[target].pokemon.name,
    )
    if issued.binding:
        _open_battle(progress)
    elif state.players[target].leaving:
        refuse(progress, target)


def accept(progress: Progress, seat: int) -> None:
    progress.say("challenge.accepted", who=Seat(seat))
    _open_battle(progress)


def refuse(progress: Progress, seat: int) -> None:
    challenges.settle(progress.state.hand, "refused", progress.state.playing)
    progress.change(seat, settled_in=True)
    progress.say("challenge.refused", who=Seat(seat))


def choose_orders(battle: Battle, chance: Stream) -> str:
    return computer_orders(*battle.sides, chance, against=battle.seen)


def give_orders(progress: Progress, battle: Battle, text: str | None, chance: Chance) -> None:
    """Takes a side's orders, or with None the computer's, and fights as soon as the target has answered."""
    planned = unless_broken(lambda: _plan(battle, text, chance.battles), None)
    if planned is None:
        call_off(progress)
        return
    ordered, fought = planned
    progress.say(
        "orders.given",
        who=Seat(battle.turn),
        pokemon=battle.sides[0].name,
        orders=orders_in_words(ordered.orders[-1]),
    )
    progress.state.battle = ordered
    if fought:
        _conclude(progress, ordered, fought)


def call_off(progress: Progress) -> None:
    """Voids a challenge whose battle the program could not carry out. The challenger's turn goes on."""
    progress.state.battle = None
    challenges.settle(progress.state.hand, "void", progress.state.playing)
    progress.events.append(Event(None, phrase("challenge.void"), keep=True))


def abandon(progress: Progress, battle: Battle, seat: int) -> None:
    """Whoever leaves a battle loses it, and their stack (K25)."""
    challenger, target = battle.seats
    winner = target if seat == challenger else challenger
    progress.change(winner, battles=progress.state.players[winner].battles + 1)
    _settle(progress, "forfeit" if seat == challenger else "walkover", "left")


def _open_battle(progress: Progress) -> None:
    state = progress.state
    issued = state.hand.challenges[-1]
    seats = (issued.challenger, issued.target)
    state.battle = Battle(seats, (state.players[seats[0]].pokemon, state.players[seats[1]].pokemon))
    for seat in seats:
        progress.change(seat, settled_in=True)
    # A move set in advance would throw away the free check that the target may be about to win.
    if state.hand.betting.advances.pop(issued.target, None):
        progress.events.append(private(issued.target, "challenge.advance_dropped"))


def _plan(battle: Battle, text: str | None, chance: Stream) -> tuple[Battle, Fought | None]:
    """All of the battle's own work, which changes nothing in the tournament."""
    text = choose_orders(battle, chance) if text is None else text
    orders, _ = read_orders(text, *battle.sides, challenger=not battle.orders)
    ordered = replace(battle, orders=(*battle.orders, orders))
    if battle.seen is None:
        return ordered, None
    return ordered, fight(battle.fighters, (battle.seen, orders), chance, battle.trainers)


def _conclude(progress: Progress, battle: Battle, fought: Fought) -> None:
    state = progress.state
    progress.events.append(results.battle_report(battle, fought))
    for side, seat in enumerate(battle.seats):
        player = state.players[seat]
        progress.change(
            seat,
            pokemon=fought.after[side],
            battles=player.battles + 1,
            knock_outs=player.knock_outs + (fought.hp[1 - side] == 0),
        )
    state.battles_fought += 1
    state.last_battle = replace(battle, rolls=fought.rolls)
    _settle(progress, fought.outcome, "knocked out")


def _settle(progress: Progress, result: Result, how_out: str) -> None:
    state = progress.state
    state.battle = None
    settlement = challenges.settle(state.hand, result, state.playing)
    place = place_last(progress, settlement.out, how_out) if settlement.out else 0
    progress.events += [Event(None, line, keep=True) for line in results.battle_won(state, settlement, place)]
    progress.say_results(results.pots_shared(settlement.payouts))
    tally_winnings(progress, settlement.payouts)
    if settlement.winner is not None:
        progress.tallies.append(Tally(settlement.winner, "battles"))
    progress.say_bets(settlement.events)
