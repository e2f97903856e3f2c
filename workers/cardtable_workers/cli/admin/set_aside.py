"""`cardtable tables aside` and `retry`: commands that failed, and were set aside."""

from typing import Annotated, Any

import typer

from cardtable.store.admin import inspection, intervention
from cardtable.store.formats import SetAside, read_input
from cardtable_adapters.adapter import Fatal
from cardtable_workers.cli.admin.installation import attach
from cardtable_workers.cli.admin.table_report import address
from cardtable_workers.cli.printing import AsJson, duration, print_columns, print_json

_Reveal = Annotated[bool, typer.Option("--reveal", help="Also show what was typed, which may be private.")]


def aside(reveal: _Reveal = False, as_json: AsJson = False) -> None:
    """List the commands that failed and were set aside."""
    with attach() as installation:
        now = installation.database.now()
        items = [
            _report(item, now, reveal) for item in inspection.set_aside_inputs(installation.database).values()
        ]
    if as_json:
        print_json(items)
    elif not items:
        print("No command is set aside.")
    else:
        rows = [
            (
                *(item["id"], item["table"], duration(item["age_seconds"]), item["user"] or item["kind"]),
                *(item["reason"], item.get("text", "")),
            )
            for item in items
        ]
        print_columns([("Id", "Table", "Age", "From", "Reason", "Text" * reveal), *rows])


def retry(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="From `cardtable tables aside`.")],
) -> None:
    """Apply set-aside commands again, as if they were sent now."""
    with attach() as installation:
        database = installation.database
        kept = {item.id: (stored, item) for stored, item in inspection.set_aside_inputs(database).items()}
        if unknown := [name for name in ids if name not in kept]:
            raise Fatal(f"No command {unknown[0]!r} is set aside. `cardtable tables aside` lists them")
        all_well = True
        for name in dict.fromkeys(ids):
            stored, item = kept[name]
            given = intervention.retry(database, stored)
            if given and not installation.see_through(given, [item.table]):
                all_well, outcome = False, "is queued, and waits for a worker"
            elif again := [
                each
                for each in inspection.set_aside_inputs(database).values()
                if each.table == item.table and each.id not in kept
            ]:
                kept |= {each.id: ("", each) for each in again}
                all_well, outcome = False, f"failed again, and is set aside as {again[-1].id}"
            else:
                outcome = "was applied"
            print(f"{name} {outcome}.")
    raise typer.Exit(0 if all_well else 1)


def _report(item: SetAside, now: int, reveal: bool) -> dict[str, Any]:
    given = read_input(item.stored)
    sender = given.sender
    report = {
        "id": item.id,
        "table": item.table,
        "age_seconds": max(0, now - item.at) / 1000,
        "kind": given.kind,
        "user": address(sender) if sender else None,
        "reason": item.reason,
    }
    return report | {"text": given.message.text} if reveal and given.message else report
