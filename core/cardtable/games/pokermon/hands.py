"""From one hand to the next: the deal, the cards that are turned, the pots and who is out."""

from collections.abc import Sequence
from dataclasses import replace

from cardtable.games.poker.blinds import first_blinds, from_small_blind, next_big_blind
from cardtable.games.poker.cards import deck, faces
from cardtable.games.poker.results import ordinal, pots_won
from cardtable.games.poker.showdown import Payout, pay_pots, winnings
from cardtable.games.pokermon.battle.editions import LATEST
from cardtable.games.pokermon.places import pay_referee, place_by_stack, place_last, rank_the_rest, see_off
from cardtable.games.pokermon.poker.hand import Hand
from cardtable.games.pokermon.poker.showdown import shown_scores
from cardtable.games.pokermon.progress import Progress
from cardtable.games.pokermon.tournament import Player, Structure, Tournament
from cardtable.games.pokermon.trainers.careers import fighter_of
from cardtable.games.pokermon.words import results, table
from cardtable.plugin import Chance, Entrant, Event, Money, Options, Scene, Seat, Step, Tally, flavour, phrase

_HP_REGAINED = 10


def begin(
    options: Options, entrants: Sequence[Entrant], chance: Chance, edition: int = LATEST
) -> Step[Tournament]:
    stack, late = int(options["stack"]), int(options.get("late", 0))
    structure = Structure(
        first_blinds(options), int(options["double_every"]), bool(options["jokers"]), late, stack
    )
    players = [Player(fighter_of(entrant.entry, edition), entrant.computer) for entrant in entrants]
    seats = list(range(len(players)))
    dealer = chance.deals.below(len(seats))
    big_blind = seats[dealer - 1]
    order = from_small_blind(seats, big_blind)
    hand = _deal([stack] * len(seats), order, structure, 1, chance)
    progress = Progress(Tournament(structure, players, hand, big_blind))
    progress.events.append(Event(None, table.line_up(progress.state)))
    _announce_deal(progress, order)
    carry_on(progress, chance)
    return progress.step()


def carry_on(progress: Progress, chance: Chance) -> None:
    """Plays on until somebody must move or the tournament is over. The blinds can play whole hands."""
    state = progress.state
    while not state.hand.waits:
        state.hand.move_on()
        if state.hand.waits:
            progress.say(f"hand.cycle{state.hand.cycle}", board=faces(state.hand.turned))
            return
        _end_hand(progress)
        if not state.playing:
            return
        _next_hand(progress, chance)


def tally_winnings(progress: Progress, payouts: Sequence[Payout]) -> None:
    progress.tallies += [Tally(seat, "pot", won, best=True) for seat, won in winnings(payouts).items()]


def _next_hand(progress: Progress, chance: Chance) -> None:
    """Moves the big blind on to the next player (K6), and deals."""
    state = progress.state
    playing, old_blinds = state.playing, state.blinds
    state.big_blind = next_big_blind(playing, state.big_blind)
    state.hand_number += 1
    order = from_small_blind(playing, state.big_blind)
    state.hand = _deal(state.stacks, order, state.structure, state.hand_number, chance)
    _announce_deal(progress, order, doubled=state.blinds != old_blinds)


def _deal(stacks: list[int], order: list[int], structure: Structure, number: int, chance: Chance) -> Hand:
    """Draws all of a hand's cards at once (K7)."""
    cards = chance.deals.deal(deck(structure.jokers), 2 * len(order) + 5)
    return Hand.deal(stacks, order, structure.blinds(number), cards)


def _announce_deal(progress: Progress, order: list[int], *, doubled: bool = False) -> None:
    state = progress.state
    betting, number = state.hand.betting, state.hand_number
    progress.awards_after = len(progress.events)
    blinds = [
        phrase(
            "hand.blind_all_in" if seat in betting.all_in else "hand.blind",
            who=Seat(seat),
            paid=Money(betting.bets[seat]),
        )
        for seat in order[:2]
    ]
    key = "hand.deal_doubled" if doubled else "hand.deal"
    deal = phrase(key, number=number, dealer=Seat(state.hand.dealer), blinds=blinds)
    progress.events.append(Event(None, deal, new_hand=True))
    for seat in order:
        cards = faces(state.hand.hole[seat])
        scene = Scene(phrase("scene.hand", number=number), cards=cards)
        progress.events.append(Event(seat, phrase("hand.yours", number=number, cards=cards), scene=scene))


def _end_hand(progress: Progress) -> None:
    state = progress.state
    scores = shown_scores(state.hand)
    payouts = pay_pots(state.hand.betting, scores)
    progress.say_results(results.showdown(state.hand, scores) + pots_won(payouts, scores))
    tally_winnings(progress, payouts)
    state.hands_completed += 1
    _see_out(progress)
    _heal(progress)
    progress.events.append(table.after_hand(state, scores, payouts))
    if not state.playing:
        pay_referee(progress)
    progress.recaps.append(results.recap(state, progress.results, shown=bool(scores)))
    progress.results = []


def _see_out(progress: Progress) -> None:
    """Places those who went broke, then those who left while all in, and then any winner."""
    state = progress.state
    broke = {seat: state.hand.opening_stacks[seat] for seat in state.playing if not state.stacks[seat]}
    places = place_by_stack(progress, broke, "broke")
    lines = [phrase("out.broke", who=Seat(seat), place=ordinal(place)) for seat, place in places.items()]
    for seat in sorted(state.playing, key=state.stacks.__getitem__):
        if state.players[seat].leaving and len(state.playing) > 1:
            lines.append(see_off(progress, seat))
    if len(state.playing) == 1:
        (winner,) = state.playing
        place_last(progress, (winner,), "won")
        lines.append(phrase("out.won", who=Seat(winner), pokemon=state.players[winner].pokemon.name))
    elif _people_are_done(state):
        rank_the_rest(progress, "ranked")
        lines.append(phrase("out.computers"))
    progress.say_results(lines)


def _people_are_done(state: Tournament) -> bool:
    """Whether only computer players are left of a table that had people."""
    return bool(state.playing and state.people) and all(person.standing for person in state.people)


def _heal(progress: Progress) -> None:
    """Gives back the HP that a hand restores (K24)."""
    team = {seat: progress.state.players[seat].pokemon for seat in progress.state.playing}
    hurt = {seat: pokemon for seat, pokemon in team.items() if pokemon.hp < pokemon.max_hp}
    for seat, pokemon in hurt.items():
        progress.change(seat, pokemon=replace(pokemon, hp=min(pokemon.max_hp, pokemon.hp + _HP_REGAINED)))
    if hurt:
        progress.events.append(flavour("hand.healing", hp=_HP_REGAINED))
