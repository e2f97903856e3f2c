"""The lines that go in and out."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError

from cardtable.chat import Button, Message, Post, Recipient, plain_text

LONGEST_LINE = 1 << 20

_Id = Annotated[str, Field(min_length=1, max_length=256)]


class Malformed(Exception):
    """Says what is wrong with a line, without repeating it."""


class _Incoming(BaseModel):
    model_config = ConfigDict(strict=True)

    id: _Id
    chat: _Id | None
    user: _Id
    text: str
    name: str | None = None
    admin: bool | None = None
    turn: Annotated[int, Field(ge=-(2**63), lt=2**63)] | None = None


def read_message(line: bytes) -> Message:
    if len(line) > LONGEST_LINE:
        raise Malformed(f"the line is longer than {LONGEST_LINE:,} bytes")
    try:
        given = _Incoming.model_validate_json(line.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise Malformed(f"{error['loc'][0]}: {error['msg']}" if error["loc"] else error["msg"]) from None
    return Message(
        given.id, given.chat, given.user, given.text, given.name or "", bool(given.admin), given.turn
    )


def written(to: Recipient, post: Post, prefix: str) -> dict[str, JsonValue]:
    def listed(buttons: tuple[Button, ...]) -> JsonValue:
        return [{"label": button.label, "command": prefix + button.command} for button in buttons]

    line: dict[str, JsonValue] = {
        "id": post.id,
        "chat": to.chat,
        "user": to.user,
        "reply_to": post.reply_to,
        "text": plain_text(post.lines, prefix),
        "status": post.status,
        "prompt": {"turn": post.prompt.number, "users": list(post.prompt.users)} if post.prompt else None,
        "buttons": listed(post.buttons),
        "extras": listed(post.extras),
        "aside": post.aside,
    }
    if post.file:
        line["file"] = {"name": post.file.name, "text": post.file.text}
    return line
