"""A chat as its members see it, on a platform that edits messages."""

from dataclasses import dataclass

from tests.support.tables import Heard, Room


@dataclass
class Shown:
    heard: Heard
    key: str | None
    loud: bool

    @property
    def text(self):
        return self.heard.text

    @property
    def buttons(self):
        return self.heard.post.buttons


def editing_room(popups=False, **more):
    room = Room(**more)
    room.edits.add("test")
    room.popups |= {"test"} if popups else set()
    return room


def screen(room, chat="group", user=None, sent=None):
    """The messages that stand. `sent` collects every new one, also if it was later deleted."""
    messages = []
    for heard in room.heard:
        post = heard.post
        if heard.popup or (heard.chat, heard.user) != (None if user else chat, user):
            continue
        if chat and not user and post.aside and post.prompt and post.quiet:
            continue  # A menu that one player sees.
        key, action = (post.live.key, post.live.action) if post.live else (None, "show")
        old = next((each for each in messages if key and each.key == key), None)
        if old and action in ("resend", "delete"):
            messages[:] = [each for each in messages if each is not old]
            old = None
        if action == "delete":
            continue
        if old is None:
            messages.append(old := Shown(heard, key, not post.quiet))
            (sent if sent is not None else []).append(old)
        old.heard, old.key = heard, None if action == "close" else key
    return messages


def new_messages(room, chat="group", user=None):
    sent = []
    screen(room, chat, user, sent)
    return sent


def board(room, chat="group"):
    """The live message that has the table."""
    (live,) = [each for each in screen(room, chat) if each.key and not each.heard.post.aside]
    return live


def tap(room, label, user=None, **more):
    """Presses the board's button that starts with `label`, as the player who is asked."""
    post = board(room).heard.post
    button = next(each for each in post.buttons if each.label.startswith(label))
    return room.press(user or post.prompt.users[0], button, popup="test" in room.popups, **more)


def drawn(messages):
    return "\n\n".join(
        f"{'🔔 ' * each.loud}{each.text}" + "".join(f" [{button.label}]" for button in each.buttons)
        for each in messages
    )
