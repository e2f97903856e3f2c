"""`cardtable forget`: erases a person's data."""

from typing import Annotated

import typer

from cardtable.store.admin import inspection, intervention
from cardtable.store.admin.server import rewrite_append_only_file
from cardtable.store.admin.vitals import read_vitals
from cardtable.store.database import Database
from cardtable.table.model.chat import Chat
from cardtable.table.model.inputs import Input
from cardtable_adapters.adapter import Fatal
from cardtable_adapters.registry import adapter_names
from cardtable_workers.cli.admin.installation import attach


def forget(
    platform: Annotated[str, typer.Argument(help="As `cardtable status` names it, such as telegram.")],
    user: Annotated[str, typer.Argument(help="Their id there, as `cardtable tables show` gives it.")],
) -> None:
    """Erase a person's data for good, and take them out of every game."""
    with attach() as installation:
        database = installation.database
        person = _find(database, platform, user)
        if person is None:
            print(f"Nothing is kept about {platform}:{user}. `cardtable tables show` gives players' ids.")
            return
        order, tables = Input("forget", person), inspection.tables_that_know(database, person)
        intervention.send(database, person.id, order)
        if not installation.see_through(order, tables):
            print("The erasure is queued, and takes effect when a worker gets to it. See `cardtable status`.")
            for table in tables:
                if inspection.is_parked(database, table):
                    print(
                        f"No worker can serve table {table}. `cardtable tables end --force {table}` frees it."
                    )
            raise typer.Exit(1)
        print(f"Erased {person.platform}:{person.user}.")
        if any(each.waiting_chats for each in read_vitals(database).platforms.values()):
            print("Posts that wait to be delivered may name them until then, or for 15 days at most.")
        if not rewrite_append_only_file(database, 30):
            print("Redis's append-only file still holds the old data, until its next BGREWRITEAOF is done.")


def _find(database: Database, platform: str, user: str) -> Chat | None:
    """Capitals count, unless only the id in small letters is known, as on IRC."""
    platforms = sorted({*read_vitals(database).platforms, *adapter_names()})
    name = platform if platform in platforms else platform.lower()
    people = (Chat.of_user(name, spelling) for spelling in (user, user.lower()))
    person = next((each for each in people if inspection.is_known(database, each)), None)
    if person is None and name not in platforms:
        raise Fatal(f"There is no platform {platform!r}. There are: {', '.join(platforms)}")
    return person
