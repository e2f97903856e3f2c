"""Places by stack, in the same way for every game."""

from collections.abc import Mapping


def places_at_the_end(stacks: Mapping[int, int]) -> dict[int, int]:
    """For the seats that are still in when a game is stopped. Equal stacks tie for the higher place."""
    return {seat: 1 + sum(other > stack for other in stacks.values()) for seat, stack in stacks.items()}


def places_going_out(stacks: Mapping[int, int], lowest: int) -> dict[int, int]:
    """For seats that go out together, worst first, by their stacks before the hand. Equals tie low."""
    return {
        seat: lowest - sum(other < stacks[seat] for other in stacks.values())
        for seat in sorted(stacks, key=stacks.__getitem__)
    }
