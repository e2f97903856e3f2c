"""Places (K4, K13), and the prizes that go with them (K26)."""

from collections.abc import Mapping

from cardtable.games.pokermon.progress import Progress
from cardtable.games.pokermon.trainers.prizes import Prize, place_prize, referee_prize
from cardtable.games.pokermon.words.results import ordinal
from cardtable.plugin import Money, Phrase, Seat, Standing, phrase

_EARN_NO_PLACE_PRIZE = ("left", "ended early")


def place_by_stack(progress: Progress, stacks: Mapping[int, int], how: str) -> dict[int, int]:
    """Gives these seats the lowest places still open, and returns them. Equal stacks share the lower one."""
    lowest = len(progress.state.playing)
    places = {
        seat: lowest - sum(other < stack for other in stacks.values())
        for seat, stack in sorted(stacks.items(), key=lambda item: item[1])
    }
    for seat, place in places.items():
        left = progress.state.players[seat].leaving and how != "won"
        _give_place(progress, seat, Standing(place, "left" if left else how))
    return places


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
    progress.award(None, referee_prize(state.hands_completed, state.battles_fought))


def _give_place(progress: Progress, seat: int, standing: Standing) -> None:
    progress.change(seat, standing=standing)
    player = progress.state.players[seat]
    if player.computer:
        return
    cc, uc = 0, 0
    place = 0 if standing.how in _EARN_NO_PLACE_PRIZE else standing.place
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
