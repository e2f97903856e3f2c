"""The `cardtable` command: the one place that wires things together."""

import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

#: The exit status for a bad setting or login, which no restart will mend.
NEEDS_THE_OPERATOR = 2

#: Each command's module, and its line in `--help`. Only the one that is run is imported.
COMMANDS = {
    "play": (".play", "Play against computer players, in the terminal or a browser."),
    "serve": (".serve", "Run Redis, workers and adapters on this machine."),
    "worker": ("..runtime.processes", "Run one worker."),
    "adapter": ("..runtime.processes", "Connect one chat platform."),
    "doctor": (".doctor", "Check the settings, Redis and each platform's login."),
    "status": (".admin.status", "Show what is waiting, and whether more workers would help."),
    "tables": (".admin.tables", "List, show, end and export tables, and retry failed commands."),
    "forget": (".admin.forget", "Erase a person's data."),
    "posts": (".admin.posts", "List and drop posts that wait for delivery."),
    "prune": (".admin.prune", "Free memory in Redis."),
    "backup": (".admin.backup", "Save all games, records and keys in a folder."),
    "restore": (".admin.backup", "Go back to a backup."),
    "registration": (".registration", "Print a Matrix application service's registration file."),
    "translations": (".translations", "Check translations, or start a new one."),
    "replay": (".replay", "Referee scripted hands."),
    "verify": (".verify", "Check a finished game's record."),
    "simulate": (".simulate", "Play computer tournaments."),
    "bench": (".bench", "Measure the service on a Redis of its own."),
}


class _OnDemand(TyperGroup):
    def __init__(self, **attributes: Any) -> None:
        super().__init__(**attributes)
        for name, (_, summary) in COMMANDS.items():
            self.add_command(TyperCommand(name, help=summary))

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if (name := args[0]) in COMMANDS:
            found = getattr(import_module(COMMANDS[name][0], __name__), name)
            if not isinstance(found, typer.Typer):
                function, found = found, typer.Typer(add_completion=False)
                found.command(name)(function)
            self.add_command(typer.main.get_command(found), name)
        return super().resolve_command(ctx, args)


# A traceback's local variables would show cards and passwords.
app = typer.Typer(cls=_OnDemand, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def _cardtable() -> None:
    """Card games for group chats. Settings come from CARDTABLE_* variables or a .env file."""


def main() -> None:
    # A suit or a name that the output's encoding lacks must not stop a command.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="cardtable")
    except Exception as error:
        from cardtable_adapters.adapter import Fatal
        from cardtable_adapters.settings import BadSetting

        if not isinstance(error, BadSetting | Fatal):
            raise
        print(f"cardtable: {error}", file=sys.stderr)
        sys.exit(NEEDS_THE_OPERATOR)
