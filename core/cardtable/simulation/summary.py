"""What a tournament shows: wins with confidence intervals, game length, and how players went out."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cardtable.simulation.styles import Style
from cardtable.simulation.tournament import Outcome

_Z_95 = statistics.NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class StyleSummary:
    """All the players of one style. `endings` counts how each of them finished each game."""

    style: Style
    players: int
    wins: int
    share: float
    interval: tuple[float, float]
    even_share: float
    mean_place: float
    endings: dict[str, int]


@dataclass(frozen=True, slots=True)
class Spread:
    """A tenth of the games are no longer than `short`, and a tenth no shorter than `long`."""

    median: float
    mean: float
    short: int
    long: int


@dataclass(frozen=True, slots=True)
class Summary:
    games: int
    stopped: int
    styles: list[StyleSummary]
    hands: Spread
    moves: Spread


def summarize(outcomes: Sequence[Outcome]) -> Summary:
    return Summary(
        games=len(outcomes),
        stopped=sum(not outcome.finished for outcome in outcomes),
        styles=[_of_style(outcomes, style) for style in dict.fromkeys(outcomes[0].styles)],
        hands=_spread([outcome.hands for outcome in outcomes]),
        moves=_spread([outcome.moves for outcome in outcomes]),
    )


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% score interval, which stays honest near 0% and 100%."""
    square = _Z_95**2
    centre = (wins + square / 2) / (games + square)
    margin = _Z_95 * math.sqrt(wins * (games - wins) / games + square / 4) / (games + square)
    return max(0.0, centre - margin), min(1.0, centre + margin)


def _of_style(outcomes: Sequence[Outcome], style: Style) -> StyleSummary:
    lineup = outcomes[0].styles
    wins = sum(outcome.winner == style for outcome in outcomes)
    standings = [
        standing
        for outcome in outcomes
        for seated, standing in zip(outcome.styles, outcome.standings, strict=True)
        if seated == style
    ]
    return StyleSummary(
        style=style,
        players=lineup.count(style),
        wins=wins,
        share=wins / len(outcomes),
        interval=wilson_interval(wins, len(outcomes)),
        even_share=lineup.count(style) / len(lineup),
        mean_place=statistics.fmean(standing.place for standing in standings),
        endings=dict(Counter(standing.how for standing in standings).most_common()),
    )


def _spread(lengths: list[int]) -> Spread:
    lengths = sorted(lengths)
    tenth = (len(lengths) - 1) // 10
    return Spread(statistics.median(lengths), statistics.fmean(lengths), lengths[tenth], lengths[-1 - tenth])
