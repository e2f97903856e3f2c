"""The legal moves, as buttons and menus. Every command here fits in a Telegram button's data."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from cardtable.games.betting import bet_offers
from cardtable.games.pokermon.battle import best_moves, can_knock_out, may_follow
from cardtable.games.pokermon.faults import unless_broken
from cardtable.games.pokermon.poker.challenges import binds, has_challenged_this_turn
from cardtable.games.pokermon.tournament import Battle, Tournament
from cardtable.games.pokermon.words.prompts import match_ups
from cardtable.plugin import Offer, Refusal, Seat, phrase

LONGEST_COMMAND = 44

_CHALLENGE = Offer("challenge", phrase("button.challenge"), phrase("hint.challenge"), opens_menu=True)
_ACCEPT = Offer("accept", phrase("button.accept"), phrase("hint.accept"), tone="success")
_REFUSE = Offer("refuse", phrase("button.refuse"), phrase("hint.refuse"), tone="danger")
_AUTO = Offer("auto", phrase("button.auto"), phrase("hint.auto"))


def offers(state: Tournament, seat: int) -> list[Offer]:
    if seat != state.turn:
        return []
    if state.battle:
        return [*(unless_broken(partial(_order_offers, state.battle), None) or ()), _AUTO]
    if state.invited:
        return [_ACCEPT, _REFUSE]
    bets = bet_offers(state.hand.betting, seat)
    return bets if has_challenged_this_turn(state.hand, seat) else [*bets, _CHALLENGE]


def target_menu(state: Tournament, seat: int) -> Refusal:
    """The answer to a bare `challenge`: how each battle would stand, and a button for each."""
    targets = match_ups(state, seat, _targets(state, seat))
    return Refusal("challenge.whom", offers=target_offers(state, seat), match_ups=targets)


def target_offers(state: Tournament, seat: int) -> list[Offer]:
    found = []
    for target in _targets(state, seat):
        pokemon = state.players[target].pokemon
        key = "button.target" if binds(state.hand, seat, target) else "button.target_may_refuse"
        label = phrase(key, who=Seat(target), pokemon=pokemon.name, hp=pokemon.hp)
        hint = phrase("hint.target", number=target + 1, target=Seat(target))
        risky = can_knock_out(pokemon, state.players[seat].pokemon)
        found.append(Offer(f"challenge {target + 1}", label, hint, tone="danger" if risky else "plain"))
    return found


def next_move_offers(battle: Battle, chosen: Sequence[str]) -> list[Offer]:
    """The menu after too few moves. Nothing remembers those, so where words are typed they start again."""
    hint = phrase("hint.all_three", orders=" ~ ".join([*chosen, *_completion(battle, chosen)]))
    return [
        replace(offer, hint=None if position else hint)
        for position, offer in enumerate(_move_offers(battle, chosen))
    ]


def _targets(state: Tournament, seat: int) -> list[int]:
    return sorted(other for other in state.hand.betting.in_hand if other != seat)


def _order_offers(battle: Battle) -> list[Offer]:
    first = [pick.name for pick in best_moves(*battle.sides)[:2]]
    example = ["1", str(len(first)), *_completion(battle, [first[0], first[-1]])]
    hint = phrase("hint.suggested", orders=" ".join(example))
    suggested = Offer("orders suggested", phrase("button.suggested"), hint, tone="primary")
    return [*_move_offers(battle, ()), suggested]


def _completion(battle: Battle, chosen: Sequence[str]) -> list[str]:
    """The numbers of the best moves that make those `chosen` up to three."""
    names, picks = list(chosen), [pick.name for pick in best_moves(*battle.sides)]
    while len(names) < 3:
        names.append(next((name for name in picks if may_follow(names, name)), picks[0]))
    return [str(picks.index(name) + 1) for name in names[len(chosen) :]]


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
        for pick in [pick for pick in picks if may_follow(chosen, pick.name)] or picks
    ]
    return [offer for offer in found if len(offer.command.encode()) <= LONGEST_COMMAND]
