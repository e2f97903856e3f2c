"""The legal moves, as buttons and menus. Every command here fits in a Telegram button's data."""

from collections.abc import Sequence
from dataclasses import replace

from cardtable.games.betting import bet_offers
from cardtable.games.pokermon.battle import best_moves
from cardtable.games.pokermon.poker.challenges import binds, has_challenged_this_turn
from cardtable.games.pokermon.tournament import Battle, Tournament
from cardtable.plugin import Offer, Seat, phrase

LONGEST_COMMAND = 44

_CHALLENGE = Offer("challenge", phrase("button.challenge"), phrase("hint.challenge"), opens_menu=True)
_ACCEPT = Offer("accept", phrase("button.accept"), phrase("hint.accept"))
_REFUSE = Offer("refuse", phrase("button.refuse"), phrase("hint.refuse"))
_AUTO = Offer("auto", phrase("button.auto"), phrase("hint.auto"))


def offers(state: Tournament, seat: int) -> list[Offer]:
    if seat != state.turn:
        return []
    if state.battle:
        moves = _move_offers(state.battle, ())
        hint = phrase("hint.suggested", second=min(2, len(moves)))
        return [*moves, Offer("orders suggested", phrase("button.suggested"), hint), _AUTO]
    if state.invited:
        return [_ACCEPT, _REFUSE]
    bets = bet_offers(state.hand.betting, seat)
    return bets if has_challenged_this_turn(state.hand, seat) else [*bets, _CHALLENGE]


def target_offers(state: Tournament, seat: int) -> list[Offer]:
    found = []
    for target in sorted(state.hand.betting.in_hand):
        if target != seat:
            pokemon = state.players[target].pokemon
            key = "button.target" if binds(state.hand, seat, target) else "button.target_may_refuse"
            label = phrase(key, who=Seat(target), pokemon=pokemon.name, hp=pokemon.hp)
            hint = phrase("hint.target", number=target + 1, target=label)
            found.append(Offer(f"challenge {target + 1}", label, hint))
    return found


def next_move_offers(battle: Battle, chosen: Sequence[str]) -> list[Offer]:
    """The menu after too few moves. Nothing remembers those, so where words are typed they start again."""
    hint = phrase("hint.all_three", orders=" ~ ".join([*chosen, "1", "1", "1"][:3]))
    return [
        replace(offer, hint=None if position else hint)
        for position, offer in enumerate(_move_offers(battle, chosen))
    ]


def _move_offers(battle: Battle, chosen: Sequence[str]) -> list[Offer]:
    """A button for each good move, to follow those already `chosen`. The third gives the orders."""
    picks = best_moves(*battle.sides)
    numbers = {pick.name: str(number) for number, pick in enumerate(picks, 1)}
    start = "".join(f"{numbers.get(name, name)}~" for name in chosen)
    last = len(chosen) == 2
    found = [
        Offer(
            f"{'orders' if last else 'pick'} {start}{numbers[pick.name]}",
            phrase("button.move", move=pick.name, damage=pick.damage),
            opens_menu=not last,
        )
        for pick in picks
    ]
    return [offer for offer in found if len(offer.command.encode()) <= LONGEST_COMMAND]
