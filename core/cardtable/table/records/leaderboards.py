"""Puts a scoreboard's sheets in order, and into words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from cardtable.chat import Line
from cardtable.chat.catalogue import load_catalogue
from cardtable.plugin import Fact, Money, Phrase, Quote, phrase
from cardtable.plugin.registry import AnyGame
from cardtable.table.context import Output
from cardtable.table.model.draft import Text
from cardtable.table.records.scoreboards import FIRST_RATING, Sheet

LEADERS = 10
_COUNTED_BY_THE_TABLE = ("games", "wins", "cash_games")


def overall(output: Output, games: Iterable[AnyGame], sheets: Sequence[Sheet]) -> list[Text | Line]:
    """One list for all games, by rating, and then each game's records."""
    ranked = sorted(sheets, key=lambda sheet: (-sheet.gain, -sheet.total("wins"), sheet.name))
    lines: list[Text | Line] = [
        output.text(_leader(place, sheet, sheet.total("wins"), sheet.total("games")))
        for place, sheet in enumerate(ranked[:LEADERS], 1)
    ]
    return lines + [output.text(words, game=game) for game in games for words in _records(game, ranked)]


def by_game(
    output: Output, games: Iterable[AnyGame], sheets: Sequence[Sheet], season: Fact
) -> list[Text | Line]:
    """For each game: its tournaments by wins, its cash games by net chips, and its records."""
    lines: list[Text | Line] = []
    for game in games:
        name, words = game.name, []
        winners, earners = _winners(name, sheets), _earners(name, sheets)
        if winners:
            words.append(phrase("table.season.game", season=season, title=phrase("title")))
        for place, sheet in enumerate(winners[:LEADERS], 1):
            words.append(_leader(place, sheet, sheet.figure(name, "wins"), _tournaments(sheet, name)))
        if earners:
            words.append(phrase("table.season.cash_game", season=season, title=phrase("title")))
        for place, sheet in enumerate(earners[:LEADERS], 1):
            played = phrase("table.stats.games", count=sheet.figure(name, "cash_games"))
            net = _net(sheet.figure(name, "net"))
            words.append(
                phrase("table.season.earner", place=place, who=Quote(sheet.name), net=net, games=played)
            )
        lines += [output.text(each, game=game) for each in (*words, *_records(game, [*winners, *earners]))]
    return lines


def crowns(output: Output, games: Iterable[AnyGame], sheets: Sequence[Sheet]) -> list[Text | Line]:
    """For each game, all who share the most wins, and all who share the best net."""
    lines: list[Text | Line] = []
    for game in games:
        for figure, ranked in (("wins", _winners(game.name, sheets)), ("net", _earners(game.name, sheets))):
            best = ranked[0].figure(game.name, figure) if ranked else 0
            who = [Quote(sheet.name) for sheet in ranked[:LEADERS] if sheet.figure(game.name, figure) == best]
            if best > 0:
                result = _net(best) if figure == "net" else phrase("table.stats.wins", count=best)
                key = f"table.season.crown_{figure}"
                words = phrase(key, title=phrase("title"), count=len(who), who=who, result=result)
                lines.append(output.text(words, game=game))
    return lines


def personal(output: Output, games: Iterable[AnyGame], sheet: Sheet) -> list[Text | Line]:
    lines: list[Text | Line] = []
    for game in games:
        if figures := sheet.games.get(game.name):
            parts = [phrase(f"table.stats.{name}", count=figures.get(name, 0)) for name in ("games", "wins")]
            if "cash_games" in figures:
                parts.append(phrase("table.stats.net", net=_net(figures.get("net", 0))))
            parts += [_figure(name, figures[name]) for name in _own_figures(game, figures)]
            words = phrase("table.stats.game", title=phrase("title"), figures=parts)
            lines.append(output.text(words, game=game))
    return lines


def added_up(scoreboards: Iterable[Mapping[str, Sheet]]) -> list[Sheet]:
    """Several topics as one. A game's own figures are left out, since some are sums and some are records."""
    totals: dict[str, Sheet] = {}
    for person, sheet in (each for scoreboard in scoreboards for each in scoreboard.items()):
        total = totals.setdefault(person, Sheet(sheet.name))
        total.gain += sheet.gain
        for game, figures in sheet.games.items():
            sums = total.games.setdefault(game, {})
            for name in figures.keys() & {*_COUNTED_BY_THE_TABLE, "net"}:
                sums[name] = sums.get(name, 0) + figures[name]
    return list(totals.values())


def _tournaments(sheet: Sheet, game: str) -> int:
    return sheet.figure(game, "games") - sheet.figure(game, "cash_games")


def _winners(game: str, sheets: Sequence[Sheet]) -> list[Sheet]:
    played = (sheet for sheet in sheets if _tournaments(sheet, game) > 0)
    return sorted(played, key=lambda sheet: (-sheet.figure(game, "wins"), -sheet.gain, sheet.name))


def _earners(game: str, sheets: Sequence[Sheet]) -> list[Sheet]:
    played = (sheet for sheet in sheets if sheet.figure(game, "cash_games"))
    return sorted(played, key=lambda sheet: (-sheet.figure(game, "net"), sheet.name))


def _leader(place: int, sheet: Sheet, wins: int, games: int) -> Phrase:
    return phrase(
        "table.stats.leader",
        place=place,
        who=Quote(sheet.name),
        rating=FIRST_RATING + sheet.gain,
        wins=phrase("table.stats.wins", count=wins),
        games=phrase("table.stats.games", count=games),
    )


def _net(dollars: int) -> Fact:
    sign = "up" if dollars > 0 else "down"
    return phrase(f"table.stats.{sign}", dollars=Money(abs(dollars))) if dollars else Money(0)


def _records(game: AnyGame, sheets: Sequence[Sheet]) -> Iterator[Phrase]:
    best: dict[str, tuple[int, str]] = {}
    for sheet in sheets:
        for name, amount in sheet.games.get(game.name, {}).items():
            if amount > best.get(name, (0, ""))[0]:
                best[name] = amount, sheet.name
    held = [
        phrase("table.stats.record", figure=_figure(name, best[name][0]), who=Quote(best[name][1]))
        for name in _own_figures(game, best)
    ]
    if held:
        yield phrase("table.stats.game", title=phrase("title"), figures=held)


def _own_figures(game: AnyGame, figures: Mapping[str, object]) -> list[str]:
    catalogue = load_catalogue(game.wording)
    return [
        name for name in sorted(figures) if name not in _COUNTED_BY_THE_TABLE and f"stat.{name}" in catalogue
    ]


def _figure(name: str, amount: int) -> Phrase:
    return phrase(f"stat.{name}", count=amount, dollars=Money(amount))
