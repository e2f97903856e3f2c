"""What the player whose turn it is gets asked."""

from cardtable.games.betting import describe_price
from cardtable.games.pokermon.battle import Fighter, best_moves, can_knock_out, retell, suggested_orders
from cardtable.games.pokermon.tournament import Battle, Tournament
from cardtable.games.pokermon.words.table import board
from cardtable.plugin import Money, Phrase, Refusal, Seat, phrase


def ask(state: Tournament) -> Phrase:
    if state.battle:
        return _ask_orders(state.battle)
    if challenge := state.hand.open_challenge:
        own, foe = state.players[challenge.target].pokemon, state.players[challenge.challenger].pokemon
        return phrase("ask.answer", who=Seat(challenge.target), match=_match(own, foe))
    betting = state.hand.betting
    seat = betting.waiting[0]
    money = phrase("ask.money", pot=Money(betting.pot), stack=Money(betting.stacks[seat]))
    return phrase(
        "ask.bet", who=Seat(seat), price=describe_price(betting, seat), facts=[money, *board(state)]
    )


def last_sums(state: Tournament) -> Phrase:
    """A13: the terms of each sum, on request."""
    battle = state.last_battle
    if battle is None:
        raise Refusal("battle_sums.none")
    trainers = (Seat(battle.seats[0]), Seat(battle.seats[1]))
    sums = retell(battle.fighters, (battle.orders[0], battle.orders[1]), battle.rolls, trainers).sums
    return phrase("battle_sums.last", count=len(sums), sums=sums)


def _ask_orders(battle: Battle) -> Phrase:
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
    return phrase(
        "ask.orders",
        who=Seat(battle.turn),
        match=_match(own, foe),
        picks=picks,
        orders=suggested_orders(own, foe),
    )


def _match(own: Fighter, foe: Fighter) -> list[Phrase]:
    lines = [phrase("ask.match", own=_health(own), foe=_health(foe))]
    if can_knock_out(foe, own):
        lines.append(phrase("ask.in_danger", pokemon=own.name))
    if can_knock_out(own, foe):
        lines.append(phrase("ask.foe_in_danger", pokemon=foe.name))
    return lines


def _health(fighter: Fighter) -> Phrase:
    return phrase("ask.health", pokemon=fighter.name, hp=fighter.hp, most=fighter.max_hp)
