"""The `cardtable` command: the one place that wires things together."""

import sys

import typer

from cardtable_adapters.adapter import Fatal
from cardtable_adapters.settings import BadSetting
from cardtable_workers.cli.play import play
from cardtable_workers.cli.processes import NEEDS_THE_OPERATOR, adapter, worker
from cardtable_workers.cli.replay import replay
from cardtable_workers.cli.serve import serve
from cardtable_workers.cli.simulate import simulate
from cardtable_workers.cli.verify import verify

# A traceback's local variables would show cards and passwords.
app = typer.Typer(
    help="Card games for group chats. Settings come from CARDTABLE_* variables or a .env file.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (play, serve, worker, adapter, replay, verify, simulate):
    app.command()(command)


def main() -> None:
    try:
        app(prog_name="cardtable")
    except (BadSetting, Fatal) as error:
        print(f"cardtable: {error}", file=sys.stderr)
        sys.exit(NEEDS_THE_OPERATOR)
