"""`cardtable bench`: measures the service on a Redis that it starts and removes."""

import signal
import sys
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from cardtable.table.model.config import TableConfig
from cardtable_adapters.adapter import Fatal
from cardtable_adapters.registry import load_adapter
from cardtable_workers.bench.figures import FIGURES, Figure
from cardtable_workers.bench.measuring import measure, steps
from cardtable_workers.cli.printing import AsJson, print_columns, print_json
from cardtable_workers.logs import start_logging
from cardtable_workers.runtime import supervisor, wiring
from cardtable_workers.runtime.private_redis import PrivateRedis, redis_program
from cardtable_workers.settings import Settings


class _Benchmark(NamedTuple):
    """`measure` takes an empty Redis's URL, and a function to call as each step begins."""

    figures: Mapping[str, Figure]
    steps: int
    measure: Callable[[str, Callable[[str], None]], dict[str, float]]


def bench(
    tables: Annotated[
        int | None, typer.Option(min=2, max=5000, help="Busy tables: 1000, or 500 with --web.")
    ] = None,
    rounds: Annotated[int, typer.Option(min=1, max=1000, help="Runs of each design.")] = 3,
    as_json: AsJson = False,
    web: Annotated[
        bool,
        typer.Option(
            "--web", help="Measure the table in a browser: five sockets a table, on two web processes."
        ),
    ] = False,
) -> None:
    """Measure the service with real games, on a Redis of its own. Live data is never touched."""
    tables = tables or (500 if web else 1000)
    benchmark = _of_the_web(tables, rounds) if web else _of_the_workers(tables, rounds)
    program = redis_program()
    if program is None:
        raise Fatal("The benchmark starts a Redis of its own: install redis-server or valkey-server")
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    # The system's temporary folder may be in memory, where a write to disk would cost nothing.
    disk = Path("/var/tmp")
    with tempfile.TemporaryDirectory(
        prefix="cardtable-bench-", dir=disk if disk.is_dir() else None
    ) as folder:
        private = PrivateRedis(Path(folder))
        redis = supervisor.start_redis(private, program, quietly=True)
        try:
            measured = _measure_with_progress(private.url, benchmark)
        finally:
            supervisor.stop([redis], 3)
    figures = {name: float(f"{measured[name]:.3g}") for name in benchmark.figures}
    if as_json:
        print_json({"tables": tables, "rounds": rounds} | figures)
        return
    rows = [("Figure", "Median", "Target", "Meaning")]
    for name, figure in benchmark.figures.items():
        missed = "" if figure.is_met_by(measured[name]) else ", MISSED"
        rows.append((name, f"{figures[name]:,g}", figure.target + missed or "-", figure.meaning))
    print_columns(rows)


def _of_the_workers(tables: int, rounds: int) -> _Benchmark:
    return _Benchmark(
        FIGURES, steps(rounds), lambda url, step: measure(url, _shipped_config, tables, rounds, step)
    )


def _of_the_web(tables: int, rounds: int) -> _Benchmark:
    # It says how to install the extra, if that is missing.
    load_adapter("web")
    from cardtable_workers.bench.web_load import WEB_FIGURES, measure_web

    return _Benchmark(WEB_FIGURES, 2, lambda url, step: measure_web(url, tables, 4 * rounds, step))


def _measure_with_progress(url: str, benchmark: _Benchmark) -> dict[str, float]:
    console = Console(stderr=True)
    columns = (TextColumn("{task.description}"), BarColumn(), TimeElapsedColumn())
    hidden = not console.is_terminal
    with Progress(
        *columns, console=console, transient=True, refresh_per_second=1, disable=hidden
    ) as progress:
        task = progress.add_task("", total=benchmark.steps, completed=-1)

        def begin_step(what: str) -> None:
            progress.update(task, advance=1, description=what)
            if hidden:
                console.print(what, highlight=False)

        return benchmark.measure(url, begin_step)


def _shipped_config() -> TableConfig:
    """The shipped settings, whatever this installation's are."""
    settings = Settings.model_construct(log_level="warning")
    start_logging(settings, "bench")
    return wiring.table_config(settings)
