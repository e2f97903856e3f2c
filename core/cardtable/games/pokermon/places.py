"""Places (K4, K13), and the prizes that go with them (K26)."""

from collections.abc import Mapping

from cardtable.games.betting import places_at_the_end, places_going_out
from cardtable.games.poker.results import ordinal
from cardtable.games.pokermon.battle.editions import FIRST
from cardtable.games.pokermon.progress import Progress
from cardtable.games.pokermon.tournament import Tournament
from cardtable.games.pokermon.trainers.prizes import Prize, place_prize, referee_prize
from cardtable.plugin import Money, Phrase, Seat, Standing, phrase

_EARN_NO_PLACE_PRIZE = ("left", "ended early")


def place_by_stack(progress: Progress, stacks: Mapping[int, int], how: str) -> dict[int, int]:
    """Gives these seats the lowest places still open, and returns them. Equal stacks share the lower one."""
    return _give_places(progress, places_going_out(stacks, len(progress.state.playing)), how)


def rank_the_rest(progress: Progress, how: str) -> None:
    """Places everyone who is left when play stops. Equal stacks share the higher place."""
    state = progress.state
    _give_places(progress, places_at_the_end({seat: state.stacks[seat] for seat in state.playing}), how)


def place_last(progress: Progress, seats: tuple[int, ...], how: str) -> int:
    """Gives all these seats the lowest place still open, and returns it."""
    return place_by_stack(progress, dict.fromkeys(seats, 0), how)[seats[0]]


def see_off(progress: Progress, seat: int) -> Phrase:
    """T4: a leaver takes the lowest place, and their stack leaves play."""
    stacks = progress.state.stacks
    stack, stacks[seat] = Money(stacks[seat]), 0
    return phrase(
        "out.left", who=Seat(seat), place=ordinal(place_last(progress, (seat,), "left")), stack=stack
    )


def pay_referee(progress: Progress) -> None:
    state = progress.state
    ways = {person.standing.how for person in state.people if person.standing}
    # People who all leave a table to its computer players have not seen it to a normal end.
    finished = "ended early" not in ways and ways != {"left"}
    flat = state.edition == FIRST or (finished and _is_a_contest(state))
    progress.award(None, referee_prize(state.hands_completed, state.battles_fought, flat=flat))


def _is_a_contest(state: Tournament) -> bool:
    """Whether places earn prizes: since the second edition, not for one person among computers."""
    return len(state.people) > 1 or state.edition == FIRST


def _give_places(progress: Progress, places: dict[int, int], how: str) -> dict[int, int]:
    for seat, place in places.items():
        left = progress.state.players[seat].leaving and how != "won"
        _give_place(progress, seat, Standing(place, "left" if left else how))
    return places


def _give_place(progress: Progress, seat: int, standing: Standing) -> None:
    progress.change(seat, standing=standing)
    player = progress.state.players[seat]
    if player.computer:
        return
    cc, uc = 0, 0
    earns = standing.how not in _EARN_NO_PLACE_PRIZE and _is_a_contest(progress.state)
    place = standing.place if earns else 0
    if place:
        table = len(progress.state.players)
        # Two who are knocked out together at a table of two share second place, not last.
        shared_second = table == 2 and all(other.pokemon.hp == 0 for other in progress.state.players)
        cc, uc = place_prize(place, last=place == table and not shared_second)
    prize = Prize(
        cc=cc + player.battles,
        uc=uc,
        species=player.pokemon.species,
        place=place,
        battles=player.battles,
        knock_outs=player.knock_outs,
    )
    progress.award(seat, prize)
