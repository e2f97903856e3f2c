"""What the player whose turn it is gets asked."""

from collections.abc import Sequence
from functools import partial

from cardtable.games.betting import describe_price
from cardtable.games.pokermon.battle import Fighter, best_moves, can_knock_out, retell, suggested_orders
from cardtable.games.pokermon.faults import unless_broken
from cardtable.games.pokermon.tournament import Battle, Tournament
from cardtable.games.pokermon.words.table import board, wounds
from cardtable.plugin import Money, Phrase, Refusal, Seat, phrase


def ask(state: Tournament, *, with_table: bool = True) -> Phrase:
    if battle := state.battle:
        bare = phrase("ask.bare_orders", who=Seat(battle.turn))
        return unless_broken(partial(_ask_orders, state, battle), bare)
    if challenge := state.hand.open_challenge:
        match = unless_broken(partial(_match, state, challenge.target, challenge.challenger), ())
        return phrase("ask.answer", who=Seat(challenge.target), match=match)
    betting = state.hand.betting
    seat = betting.waiting[0]
    money = phrase("ask.money", pot=Money(betting.pot), stack=Money(betting.stacks[seat]))
    return phrase(
        "ask.bet_free" if betting.owed(seat) and seat in betting.free_checks else "ask.bet",
        who=Seat(seat),
        price=describe_price(betting, seat),
        facts=[money, *wounds(state, seat), *board(state)] if with_table else [money],
    )


def match_ups(state: Tournament, seat: int, targets: Sequence[int]) -> list[Phrase]:
    """How a battle with each of the `targets` would stand."""
    own = state.players[seat].pokemon
    lines = [phrase("challenge.own", own=_health(own))]
    for target in targets:
        foe = state.players[target].pokemon
        facts = [
            phrase(
                "challenge.blows", ours=best_moves(own, foe)[0].damage, theirs=best_moves(foe, own)[0].damage
            )
        ]
        if can_knock_out(foe, own):
            facts.append(phrase("challenge.in_danger"))
        lines.append(
            phrase("challenge.target", number=target + 1, who=Seat(target), foe=_health(foe), facts=facts)
        )
    return lines


def last_sums(state: Tournament) -> Phrase:
    """The dice of the last battle, and the terms of each sum (A13)."""
    battle = state.last_battle
    if battle is None:
        raise Refusal("battle_sums.none")
    fought = retell(battle.fighters, (battle.orders[0], battle.orders[1]), battle.rolls, battle.trainers)
    return phrase("battle_sums.last", count=len(fought.sums), sums=fought.sums, details=fought.details)


def _ask_orders(state: Tournament, battle: Battle) -> Phrase:
    own, foe = battle.sides
    picks = [
        phrase(
            "ask.pick" if pick.accuracy >= 100 else "ask.pick_may_miss",
            number=number,
            move=pick.name,
            damage=pick.damage,
            accuracy=pick.accuracy,
        )
        for number, pick in enumerate(best_moves(own, foe), 1)
    ]
    challenger, target = battle.seats
    match = _match(state, target, challenger) if battle.seen else _match(state, challenger, target)
    if own.endured:
        match.append(phrase("ask.endured", pokemon=own.name))
    if own.kind.copies_foe and "imposter" not in own.abilities:
        match.append(phrase("ask.transforms", pokemon=own.name))
    orders = suggested_orders(own, foe, battle.seen)
    return phrase("ask.orders", who=Seat(battle.turn), match=match, picks=picks, orders=orders)


def _match(state: Tournament, seat: int, rival: int) -> list[Phrase]:
    own, foe = state.players[seat].pokemon, state.players[rival].pokemon
    lines = [phrase("ask.match", own=_health(own), foe=_health(foe))]
    if seat == state.hand.challenges[-1].target:
        lines.append(phrase("ask.stake", rival=Seat(rival)))
    if can_knock_out(foe, own):
        lines.append(phrase("ask.in_danger", pokemon=own.name))
    if can_knock_out(own, foe):
        lines.append(phrase("ask.foe_in_danger", pokemon=foe.name))
    return lines


def _health(fighter: Fighter) -> Phrase:
    return phrase("ask.health", pokemon=fighter.name, hp=fighter.hp, most=fighter.max_hp)
