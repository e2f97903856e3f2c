"""`cardtable tables`: lists, shows, ends and exports tables."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from cardtable.store.admin import inspection, intervention
from cardtable.store.admin.inspection import Stored
from cardtable.store.database import Database
from cardtable.store.reader import RedisReader
from cardtable.table.handlers.info import record_text
from cardtable.table.model.inputs import Input
from cardtable_adapters.adapter import Fatal
from cardtable_workers.cli.admin.installation import Installation, attach
from cardtable_workers.cli.admin.set_aside import aside, retry
from cardtable_workers.cli.admin.table_report import details, summary
from cardtable_workers.cli.printing import AsJson, print_columns, print_json

_NAME_HELP = "Its id, the start of its id, or its chat, as in irc:#cards."
_Name = Annotated[str, typer.Argument(metavar="TABLE", help=_NAME_HELP)]

tables = typer.Typer(name="tables", add_completion=False)


@tables.callback(invoke_without_command=True)
def _tables(context: typer.Context, as_json: AsJson = False) -> None:
    """Look after tables. With no command, it lists the open ones."""
    if context.invoked_subcommand is None:
        list_tables(as_json=as_json)
    elif as_json:
        raise typer.BadParameter("put it after the command", param_hint="--json")


@tables.command("list")
def list_tables(
    closed_too: Annotated[bool, typer.Option("--all", help="Also those with no game going.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the open tables."""
    with attach() as installation:
        ids = inspection.table_ids(installation.database, closed_too=closed_too)
        found = [summary(stored) for stored in inspection.read_tables(installation.database, ids)]
    if as_json:
        print_json(found)
    elif not found:
        print("There are no tables." if closed_too else "No table is open.")
    else:
        print_columns([("Table", "Game", "Status", "Players", "Waiting", "Chats"), *map(_row, found)])


@tables.command()
def show(
    name: _Name,
    reveal: Annotated[bool, typer.Option("--reveal", help="Also show every player's private cards.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show a table as a watcher sees it, with its players' ids."""
    with attach() as installation:
        report = details(installation, _find(installation.database, name), reveal=reveal)
    if as_json:
        print_json(report)
        return
    seats, position, hands = (report.pop(part, []) for part in ("seats", "position", "hands"))
    del report["players"]
    print_columns([(key.replace("_", " ").capitalize(), _in_words(value)) for key, value in report.items()])
    rows = [(number, seat["name"], _who(seat), "left" * seat["left"]) for number, seat in enumerate(seats, 1)]
    for part in (rows, [(line,) for line in position], list(enumerate(hands, 1))):
        if part:
            print()
            print_columns(part)


@tables.command()
def end(
    name: Annotated[str | None, typer.Argument(metavar="[TABLE]", help=_NAME_HELP)] = None,
    force: Annotated[
        bool, typer.Option("--force", help="If no worker can serve it, throw its game away, with no result.")
    ] = False,
    every: Annotated[bool, typer.Option("--all", help="Every open table.")] = False,
) -> None:
    """End a table's game, as its host could. Its chats are told."""
    if every == (name is not None):
        raise Fatal("Name one table, or give --all")
    with attach() as installation:
        database = installation.database
        if name is None:
            chosen = list(inspection.read_tables(database, inspection.table_ids(database, closed_too=False)))
        else:
            chosen = [stored := _find(database, name)]
            if stored.table and stored.table.match is None and not (force and stored.parked):
                raise Fatal(f"Table {stored.id} has no game to end")
        for stored in chosen:
            intervention.send(database, stored.id, Input("end"))
        ended = [_see_to_the_end(installation, stored.id, force=force) for stored in chosen]
    if not chosen:
        print("No table is open.")
    raise typer.Exit(0 if all(ended) else 1)


def _see_to_the_end(installation: Installation, table: str, *, force: bool) -> bool:
    database = installation.database
    if installation.see_through(Input("end"), [table]):
        (after,) = inspection.read_tables(database, [table])
        if after.table and after.table.match is None:
            print(f"Ended the game at table {table}.")
            return True
        if not force:
            print(f"The end of table {table} failed: see `tables aside`. --force throws its game away.")
            return False
    elif not inspection.is_parked(database, table):
        print(f"The end of table {table} is queued, and waits for a worker. See `cardtable status`.")
        return False
    elif not force:
        print(f"The end is queued, but no worker can serve table {table}. --force throws its game away.")
        return False
    installation.see_through(intervention.abandon(database, table), [table])
    print(f"Threw away the game at table {table}.")
    return True


@tables.command()
def export(
    name: _Name,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A new file to write.")] = None,
) -> None:
    """Print the record of a table's last finished game, which `cardtable verify` checks."""
    with attach() as installation:
        stored = _find(installation.database, name)
        if (table := stored.table) is None:
            raise Fatal(f"A newer release wrote table {stored.id}, or it is damaged: upgrade cardtable here")
        if table.last is None or not table.last.log:
            raise Fatal(f"No game has finished at table {table.id}, and a record would show hidden cards")
        if not table.last.secret:
            raise Fatal("That game was played with proof=off, so its secret and its record stay closed")
        if not (log := RedisReader(installation.database).log(table.last.log)):
            raise Fatal("That game's record has expired")
    record = record_text(log, table.last.secret).encode()
    if output is None:
        sys.stdout.buffer.write(record)
    else:
        try:
            with output.open("xb") as file:
                file.write(record)
        except OSError as error:
            raise Fatal(f"Cannot write {output}: {error.strerror}") from None
    if table.match:
        print("That is the last finished game, not the one that is open now.", file=sys.stderr)


tables.command()(aside)
tables.command()(retry)


def _find(database: Database, name: str) -> Stored:
    """A chat that is linked to another's table stands for that one."""
    ids = inspection.ids_named(database, name)
    if not ids:
        raise Fatal(f"There is no table {name!r}. `cardtable tables list --all` has them all")
    if len(ids) > 1:
        raise Fatal(f"{len(ids)} tables start with {name!r}: give more of the id")
    (stored,) = inspection.read_tables(database, ids)
    if stored.table and stored.table.linked_to:
        (stored,) = inspection.read_tables(database, [stored.table.linked_to])
    return stored


def _row(table: dict[str, Any]) -> tuple[object, ...]:
    status = table["status"] + ", parked" * table["parked"]
    counts = (table["players"], table["waiting_commands"])
    return (table["id"], _in_words(table["game"]), status, *counts, _in_words(table["chats"]))


def _who(seat: dict[str, Any]) -> str:
    return f"computer, {seat['computer']}" if seat["computer"] else seat["user"] or "forgotten"


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(f"{name}={_in_words(each)}" for name, each in value.items())
    if isinstance(value, list):
        return ", ".join(value) or "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "-" if value is None else str(value)
