"""`cardtable prune`: frees memory in Redis, also when it is full."""

from typing import Annotated

import typer

from cardtable.store.admin import cleanup
from cardtable.store.admin.server import read_server, write_fault
from cardtable_workers.cli.admin.installation import attach

_MB = 1_000_000


def prune(
    days: Annotated[float, typer.Option(min=0, help="Keep what is younger than this. 0 keeps none.")] = 7,
) -> None:
    """Delete finished games' records and chats' recent hands. Open games and statistics are kept."""
    with attach() as installation:
        database = installation.database
        before = read_server(database).memory_bytes
        records, histories = cleanup.prune(database, days)
        after, fault = read_server(database).memory_bytes, write_fault(database)
    print(f"Deleted records of games: {records:,}. Deleted histories of chats: {histories:,}.")
    print(f"Redis used {before / _MB:,.1f} MB, and now uses {after / _MB:,.1f} MB.")
    if fault and fault.cause == "full":
        print("It is still full. Try fewer --days or `cardtable posts drop`, or raise `maxmemory`.")
        raise typer.Exit(1)
