"""`cardtable posts`: what waits for each chat, and a way to drop it."""

from typing import Annotated

import typer

from cardtable.store.admin.cleanup import Lane, drop_posts, waiting_lanes
from cardtable_adapters.adapter import Fatal
from cardtable_workers.cli.admin.installation import attach
from cardtable_workers.cli.printing import AsJson, duration, print_columns, print_json

_Muted = Annotated[bool, typer.Option("--muted", help="The chats that refuse the bot's posts.")]

posts = typer.Typer(name="posts", add_completion=False)


@posts.callback(invoke_without_command=True)
def _posts(context: typer.Context) -> None:
    """Look after undelivered posts. With no command, it lists the chats that have some."""
    if context.invoked_subcommand is None:
        list_posts()


@posts.command("list")
def list_posts(muted: _Muted = False, as_json: AsJson = False) -> None:
    """List the chats and people for whom posts wait. The posts themselves are not shown."""
    with attach() as installation:
        lanes = [lane for lane in waiting_lanes(installation.database) if lane.muted or not muted]
    if as_json:
        print_json(
            [
                {
                    "to": _address(each),
                    "posts": each.posts,
                    "age_seconds": each.age_seconds,
                    "muted": each.muted,
                }
                for each in lanes
            ]
        )
    elif not lanes:
        print("No chat has muted the bot." if muted else "No post is waiting.")
    else:
        rows = [
            (_address(each), each.posts, duration(each.age_seconds), "muted" * each.muted) for each in lanes
        ]
        print_columns([("To", "Posts", "Oldest", "State"), *rows])


@posts.command()
def drop(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[TO...]", help="As `cardtable posts list` gives them.")
    ] = None,
    muted: _Muted = False,
) -> None:
    """Drop the posts that wait for some chats. Their games go on, and `status` there shows the table."""
    if not names and not muted:
        raise Fatal("Name the chats, as `cardtable posts list` gives them, or give --muted")
    with attach() as installation:
        lanes = list(waiting_lanes(installation.database))
        chosen = {lane for lane in lanes if muted and lane.muted}
        for name in names or ():
            found = [lane for lane in lanes if _address(lane) == name]
            found = found or [lane for lane in lanes if _address(lane).lower() == name.lower()]
            if not found:
                raise Fatal(f"No post waits for {name!r}. `cardtable posts list` has those for whom some do")
            chosen.update(found)
        dropped = sum(drop_posts(installation.database, lane) for lane in chosen)
    print(f"Posts dropped: {dropped:,}. Chats: {len(set(map(_address, chosen))):,}.")


def _address(lane: Lane) -> str:
    return f"{lane.platform}:{(lane.to.chat or lane.to.user) if lane.to else lane.id}"
