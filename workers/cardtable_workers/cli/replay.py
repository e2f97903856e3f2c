"""`cardtable replay`: referees scripted hands."""

import io
import sys
import zlib
from pathlib import Path
from typing import Annotated, cast

import typer

_FILE = typer.Argument(
    metavar="FILE", help="JSON Lines, one hand a line, plain or gzipped. - is standard input."
)


def replay(file: Annotated[str, _FILE]) -> None:
    """Referee scripted hands, and print each one's final stacks.

    The exit status is 1 if any hand is in error or differs from its finish, and 2 if FILE cannot be read.
    """
    try:
        with cast(io.BufferedReader, sys.stdin.buffer) if file == "-" else Path(file).open("rb") as source:
            hands, errors, differing = _referee_all(source)
    except BrokenPipeError:
        # The reader has seen enough, as `head` has. The command line ends quietly on that.
        raise
    except (OSError, EOFError, UnicodeError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        typer.echo(f"Cannot read {'standard input' if file == '-' else file}: {reason}", err=True)
        raise typer.Exit(2) from None
    if not hands:
        typer.echo("There are no hands to referee.", err=True)
    if errors or differing:
        typer.echo(f"Hands: {hands:,}. In error: {errors:,}. With another finish: {differing:,}.", err=True)
        raise typer.Exit(1)


def _referee_all(source: io.BufferedReader) -> tuple[int, int, int]:
    from cardtable.simulation.lines import read_lines
    from cardtable.simulation.scripts import referee
    from cardtable.table.plugin_check import load_vetted_games

    games, faults = load_vetted_games()
    for name, fault in faults.items():
        typer.echo(f"The game {name} failed to load, and is skipped: {fault}", err=True)
    hands = errors = differing = 0
    for number, line in read_lines(source):
        verdict = referee(games, number, line)
        # Flushed, so that another program can send a hand and wait for its answer.
        print(verdict.as_line(), flush=True)
        hands += 1
        errors += verdict.error is not None
        if verdict.differs:
            differing += 1
            typer.echo(f"Line {number} finishes {verdict.finish}, not {verdict.expected}.", err=True)
    return hands, errors, differing
