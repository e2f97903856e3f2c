"""What an input had to say, for the page: entries of the running account, private lines and its answer."""

from collections.abc import Iterator, Sequence

from cardtable.plugin import Fact, Phrase
from cardtable.table.context import Context
from cardtable.table.model.chat import Chat
from cardtable.table.model.draft import Answer, Draft
from cardtable.table.output.pages import parts
from cardtable.table.output.pages.commands import is_accepted
from cardtable.table.output.pages.parts import Json
from cardtable.table.output.rendering import Localizer


def entries(ctx: Context, drafts: Sequence[Draft], localizer: Localizer) -> Iterator[Json]:
    """An entry ends where the page should linger: at a scene, and before a playback or a new hand."""
    entry: Json = {"lines": []}
    for draft in drafts:
        event, words = draft.event, localizer.renderer(draft.text.scope)
        if entry["lines"] and (draft.new_hand or (event and event.playback)):
            yield entry
            entry = {"lines": []}
        entry["lines"] += localizer.lines([draft.text])
        if draft.new_hand:
            entry["new_hand"] = True
        if event and event.playback:
            entry["playback"] = parts.playback_of(event.playback, words)
        # Only a scene with a winner differs from the snapshot that follows it.
        if event and event.scene and ctx.last_match and any(s.mood == "winner" for s in event.scene.seats):
            entry.setdefault("scene", parts.scene_of(event.scene, words, ctx.last_match.players))
        if places := _places(draft.text.words):
            entry["places"] = [(place, words.names[seat]) for place, seat in places]
    if entry["lines"]:
        yield entry | ({"result": True} if ctx.output.results_from is not None else {})


def private_news(ctx: Context, person: str, localizer: Localizer) -> Json:
    """The lines that are for this person alone, and the buttons of any event that they could press."""
    match, drafts = ctx.table.match, ctx.output.drafts
    news: Json = {}
    if own := [draft.text for draft in drafts if draft.audience and draft.audience.id == person]:
        news["whispers"] = localizer.lines(own)
    seat = match.seat_of(Chat(person, "")) if match and ctx.playing else None
    extras = [
        {"label": localizer.label(action.label), "command": action.command}
        for draft in drafts
        if seat is not None and (draft.audience is None or draft.audience.id == person)
        for action in draft.extras
        if is_accepted(ctx, seat, action.command)
    ]
    if extras:
        news["extras"] = extras
    return news


def answer_of(answer: Answer, localizer: Localizer) -> Json:
    buttons = [
        {
            "label": localizer.label(action.label),
            "command": action.command,
            "turn": action.turn,
            "tone": action.tone,
            **({"game": action.game} if action.game else {}),
        }
        for action in answer.footer.buttons
        if not action.url
    ]
    lines = localizer.lines([*answer.lines, *answer.footer.question])
    shown: Json = {"lines": lines, "buttons": buttons, "brief": answer.brief}
    if answer.visual and answer.visual.scene.rows:
        shown["rows"] = parts.rows_of(answer.visual.scene, localizer.renderer(answer.visual.scope))
    if answer.file:
        shown["file"] = {"name": answer.file.name, "text": answer.file.text}
    return shown


def _places(words: Fact) -> list[tuple[int, int]]:
    """Each place and its seat, if these words are a game's final places."""
    listed = words.facts["places"] if isinstance(words, Phrase) and words.key == "table.over.places" else ()
    groups = [each.facts for each in listed] if isinstance(listed, list) else []
    return [(group["place"], seat.number) for group in groups for seat in group["who"]]
