"""Messages: what people say, as an adapter hands it over."""

from dataclasses import dataclass, field

LONGEST_MESSAGE = 4096


@dataclass(frozen=True, slots=True)
class Mention:
    """A platform's mention of `user`, and the `text` that stands for it in the message."""

    text: str
    user: str


@dataclass(frozen=True, slots=True)
class Message:
    """`id` is unique in its chat and the same when redelivered. `chat` is None in private.

    `user` is the platform's stable id, and `name` only what is shown. `turn` comes from a button, or
    from the prompt that was replied to. An `addressed` message is meant for the bot, as a press, a reply
    or `/cmd@bot` is. `popup` asks for exactly one private answer, perhaps with no lines, as a popup.
    `game` comes from a button too. `language` is the sender's app's, as in `pt-BR`, if it is known.
    A `tapped` command may have been sent by one tap, as Telegram's `/end` is. `title` names the chat.
    """

    id: str
    chat: str | None
    user: str
    text: str
    name: str = ""
    admin: bool = False
    turn: int | None = None
    addressed: bool = False
    popup: bool = False
    mentions: tuple[Mention, ...] = ()
    game: str = ""
    language: str = field(default="", compare=False)
    tapped: bool = field(default=False, compare=False)
    title: str = field(default="", compare=False)
    #: The id of the forum that the chat is a topic of, if it is one.
    forum: str = field(default="", compare=False)
