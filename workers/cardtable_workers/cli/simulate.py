"""`cardtable simulate`: plays computer tournaments."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

if TYPE_CHECKING:
    from cardtable.plugin import Options
    from cardtable.plugin.registry import AnyGame
    from cardtable.simulation.styles import Style
    from cardtable.simulation.summary import Summary

_GAME = typer.Argument(metavar="GAME", help="Any installed game.")
_OPTIONS = typer.Argument(metavar="[quick] [OPTION=VALUE]...", help="The game's options, as for `new`.")
_PLAYERS = typer.Option(
    help="Styles (strong, easy, caller, random, shove, maniac), each with an optional count, "
    "as in strong,caller:4.",
    show_default="one strong and four easy, or as near as the game allows",
)


def simulate(
    game: Annotated[str, _GAME],
    options: Annotated[list[str] | None, _OPTIONS] = None,
    players: Annotated[str | None, _PLAYERS] = None,
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many games to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")] = 1,
    max_moves: Annotated[
        int, typer.Option(min=1, help="Stop a game, unwon, after this many moves.")
    ] = 100_000,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Play seeded games between computer players, with the seats rotated, and report who wins."""
    from rich.console import Console
    from rich.progress import track

    from cardtable.simulation.summary import summarize
    from cardtable.simulation.tournament import play_game

    rules = _find_game(game)
    chosen, lineup = _set_up(rules, options or [], players)
    console = Console(stderr=True)
    numbers = track(range(games), "Playing", console=console, transient=True, disable=not console.is_terminal)
    summary = summarize(
        [play_game(rules, chosen, lineup, seed=seed, number=n, most_moves=max_moves) for n in numbers]
    )
    if as_json:
        typer.echo(json.dumps({"game": rules.name, "options": chosen, "seed": seed, **asdict(summary)}))
    else:
        name = " ".join([rules.name, *(options or [])])
        typer.echo(f"{name}: {games:,} games of {len(lineup)} players, seed {seed}, seats rotated\n")
        _report(summary)


def _find_game(name: str) -> "AnyGame":
    from cardtable.table.plugin_check import load_vetted_games

    games, faults = load_vetted_games()
    if name.lower() in faults:
        _refuse(f"The game {name} failed to load: {faults[name.lower()]}")
    if name.lower() not in games:
        _refuse(f"There is no game {name!r}. The games are: {', '.join(games)}")
    return games[name.lower()]


def _set_up(game: "AnyGame", words: list[str], players: str | None) -> "tuple[Options, list[Style]]":
    from cardtable.plugin import Refusal
    from cardtable.simulation.seating import read_options
    from cardtable.simulation.tournament import read_lineup
    from cardtable.simulation.wording import explain

    try:
        options = read_options(game, words)
        seats = game.seats(options)
        usual = f"strong,easy:{min(max(5, seats.least), seats.most) - 1}"
        return options, read_lineup(game, options, usual if players is None else players)
    except Refusal as refusal:
        _refuse(explain(game, refusal))
    except ValueError as error:
        _refuse(str(error))


def _refuse(reason: str) -> NoReturn:
    typer.echo(reason, err=True)
    raise typer.Exit(2)


def _report(summary: "Summary") -> None:
    row = "{:<11}{:>7}{:>8}{:>17}{:>12}{:>12}".format
    typer.echo(row("Players", "Wins", "Share", "95% interval", "Even share", "Mean place"))
    for one in summary.styles:
        interval = "{:.1%} to {:.1%}".format(*one.interval)
        shares = f"{one.share:.1%}", interval, f"{one.even_share:.1%}"
        typer.echo(row(f"{one.players} {one.style}", f"{one.wins:,}", *shares, f"{one.mean_place:.2f}"))
    typer.echo("\nGame length")
    for unit, spread in (("hands", summary.hands), ("moves", summary.moves)):
        typer.echo(
            f"  {unit}: median {spread.median:,.0f}, mean {spread.mean:,.1f}, "
            f"the middle 80% from {spread.short:,} to {spread.long:,}"
        )
    typer.echo("\nHow players finished")
    for one in summary.styles:
        typer.echo(f"  {one.style}: " + ", ".join(f"{how} {count:,}" for how, count in one.endings.items()))
    if summary.stopped:
        typer.echo(f"\nStopped at --max-moves, and won by nobody: {summary.stopped:,}")
