"""The users' side of the fake Telegram: people who type, press and read, and the chats that they are in."""

import re
from dataclasses import dataclass, field

from tests.support.processes import wait_for
from tests.support.telegram_text import covered, entity, found_unasked, units

BOT = {"id": 7000001, "is_bot": True, "first_name": "Maria", "username": "maria_bot"}
_SERVICE = {"id": 777000, "is_bot": False, "first_name": "Telegram"}
_ANONYMOUS = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}


@dataclass
class Sent:
    """A message of the bot's, as people see it. `data` is its form in the Bot API.

    `earlier` has the texts that edits have replaced.
    """

    chat: "Chat"
    data: dict
    time: float
    upload: tuple | None = None
    silent: bool = False
    deleted: bool = False
    earlier: list = field(default_factory=list)

    @property
    def text(self):
        return self.data.get("text") or self.data.get("caption", "")

    @property
    def rows(self):
        return [[key["text"] for key in row] for row in self._keyboard]

    @property
    def buttons(self):
        """Each label, with its callback data or its link."""
        return {label: key.get("callback_data") or key["url"] for label, key in self.keys.items()}

    @property
    def keys(self):
        return {key["text"]: key for row in self._keyboard for key in row}

    @property
    def entities(self):
        return [(found["type"], covered(self.text, found)) for found in self._entities]

    @property
    def mentioned(self):
        return [found["user"]["id"] for found in self._entities if found["type"] == "text_mention"]

    @property
    def asks(self):
        """The users who are mentioned in its last paragraph, which is the prompt."""
        start = units(self.text.rpartition("\n\n")[0])
        return [each["user"]["id"] for each in self._entities if "user" in each and each["offset"] >= start]

    @property
    def _entities(self):
        return self.data.get("entities") or self.data.get("caption_entities", [])

    @property
    def _keyboard(self):
        return self.data.get("reply_markup", {}).get("inline_keyboard", [])

    def __str__(self):
        upload = [f"<{self.upload[0]}>"] if self.upload else []
        return "\n".join([*upload, self.text, *(" ".join(f"[{key}]" for key in row) for row in self.rows)])


@dataclass
class Press:
    """`answer` is the pop-up's text: None until it comes, and empty if there is nothing to show."""

    id: str
    time: float
    answer: str | None = None
    alert: bool = False

    def popup(self):
        wait_for(lambda: self.answer is not None, "the answer to a press")
        return self.answer


class View:
    """What there is to read in a chat, or in one topic."""

    @property
    def messages(self):
        return self._shown(self.chat.sent)

    def only_for(self, person):
        """The ephemeral messages that this member sees."""
        return [
            sent for sent in self._shown(self.chat.ephemeral) if sent.data["receiver_user"] == person.data
        ]

    def _shown(self, sent):
        return [
            each for each in sent if each.data.get("message_thread_id") == self.thread and not each.deleted
        ]

    def sees(self, text, after=0):
        """Waits for a message with `text` in it, past the first `after`, and returns the newest."""
        return wait_for(lambda: [sent for sent in self.messages[after:] if text in sent.text], repr(text))[-1]

    def offers(self, label, after=0):
        """Waits for a message with a button whose label starts so, and returns the newest."""

        def offering():
            return [s for s in self.messages[after:] if any(key.startswith(label) for key in s.buttons)]

        return wait_for(offering, f"a {label!r} button")[-1]

    @property
    def transcript(self):
        return "\n\n".join(map(str, self.messages))


@dataclass
class Topic(View):
    chat: "Chat"
    thread: int


@dataclass(eq=False)
class Chat(View):
    """`refusals` maps a method to the words of its 400 here, and `hiccups` to a number of 502s.

    `sent` has every public message, deleted ones too. `counted` is the calls that count against its limit.
    """

    telegram: object
    id: int
    type: str
    admins: tuple = ()
    forum: bool = False
    has_bot: bool = False
    moved_to: int | None = None
    limited_until: float = 0
    refusals: dict = field(default_factory=dict)
    hiccups: dict = field(default_factory=dict)
    threads: set = field(default_factory=set)
    closed_threads: set = field(default_factory=set)
    muted: bool = False
    sent: list = field(default_factory=list)
    ephemeral: list = field(default_factory=list)
    counted: int = 0
    last_id: int = 0
    bot_spoke_last: bool = False
    thread = None

    @property
    def chat(self):
        return self

    @property
    def data(self):
        named = {"first_name": "Someone"} if self.type == "private" else {"title": "Card night"}
        return {"id": self.id, "type": self.type, **named, **({"is_forum": True} if self.forum else {})}

    def new_message(self, sender, thread=None, **content):
        with self.telegram.lock:
            self.last_id += "ephemeral_message_id" not in content
            head = {"message_id": self.last_id, "date": self.telegram.date, "chat": self.data, "from": sender}
        return head | ({"message_thread_id": thread, "is_topic_message": True} if thread else {}) | content

    def topic(self):
        self.last_id += 1
        self.threads.add(self.last_id)
        return Topic(self, self.last_id)

    def channel_post(self):
        """The copy of a channel's post in its group, which the comments under it reply to."""
        channel = {"id": -1005, "type": "channel", "title": "News"}
        origin = {"type": "channel", "date": 1, "chat": channel, "message_id": 1}
        copy = {
            "sender_chat": channel,
            "forward_origin": origin,
            "is_automatic_forward": True,
            "text": "News",
        }
        return Sent(self, self.new_message(_SERVICE, **copy), self.telegram.clock.now())

    def limit(self, seconds):
        """Answers every message with "retry after", for so long."""
        self.limited_until = self.telegram.clock.now() + seconds

    def set_bot(self, by, was, now):
        self.has_bot = now == "member"
        old, new = (
            {"status": s, "user": BOT} | ({"until_date": 0} if s == "kicked" else {}) for s in (was, now)
        )
        change = {"chat": self.data, "from": by.data, "date": self.telegram.date}
        self.telegram.push(my_chat_member=change | {"old_chat_member": old, "new_chat_member": new})

    def add_bot(self, by):
        self.set_bot(by, "left", "member")
        self.telegram.push(message=self.new_message(by.data, new_chat_members=[BOT]))

    def remove_bot(self, by):
        self.set_bot(by, "member", "kicked")

    def migrate(self, by, *, announced=True):
        """Returns the supergroup. If it is not `announced`, the bot finds out only when it next sends."""
        with self.telegram.lock:
            new = self.telegram.group(*self.admins, supergroup=True)
            self.moved_to, new.has_bot = new.id, True
            if announced:
                new.set_bot(by, "left", "member")
                self.telegram.push(message=self.new_message(by.data, migrate_to_chat_id=new.id))
                self.telegram.push(message=new.new_message(by.data, migrate_from_chat_id=self.id))
        return new


class Person:
    def __init__(self, telegram, user_id, name, username):
        self.telegram = telegram
        self.id, self.name = user_id, name
        self.data = {"id": user_id, "is_bot": False, "first_name": name}
        self.data |= {"username": username} if username else {}
        self.private = Chat(telegram, user_id, "private")

    def type(self, text, where=None, *, reply_to=None, anonymously=False, mention=None, **more):
        """Types in a group or topic, or else in private. `mention` is a person whose name is a link."""
        where = where or self.private
        chat = where.chat
        entities = found_unasked(text)
        if mention:
            start = text.index(mention.name)
            entities.append(entity("text_mention", text, start, start + len(mention.name), user=mention.data))
        more |= {"entities": entities} if entities else {}
        more |= {"sender_chat": chat.data} if anonymously else {}
        if reply_to:
            more["reply_to_message"] = {k: v for k, v in reply_to.data.items() if k != "reply_to_message"}
            if chat.type == "supergroup" and not where.thread:
                more["message_thread_id"] = reply_to.data["message_id"]
        message = chat.new_message(_ANONYMOUS if anonymously else self.data, where.thread, text=text, **more)
        chat.has_bot |= chat is self.private
        if chat.has_bot and (chat is self.private or reply_to or self._gets_through(text, chat)):
            self.telegram.push(message=message)
        return message

    def _gets_through(self, text, chat):
        if not self.telegram.privacy_mode:
            return True
        command = re.match(r"/\w+(?:@(\w+))?", text)
        return command and (
            command[1].lower() in self.telegram.usernames if command[1] else chat.bot_spoke_last
        )

    def edit(self, message, text):
        self.telegram.push(edited_message=message | {"text": text, "edit_date": self.telegram.date})

    def press(self, where, label):
        """Presses the button whose label is or starts with `label`, on a message or a chat's newest."""
        sent = where if isinstance(where, Sent) else where.offers(label)
        keys = sent.buttons
        data = keys.get(label) or next(data for key, data in keys.items() if key.startswith(label))
        return self.press_data(sent.data, data)

    def press_data(self, message, data, *, with_message=True):
        with self.telegram.lock:
            press = Press(str(4000000000000000000 + len(self.telegram.presses)), self.telegram.clock.now())
            self.telegram.presses[press.id] = press
            query = {
                "id": press.id,
                "from": self.data,
                "chat_instance": str(-7 * message["chat"]["id"]),
                "data": data,
            } | ({"message": message} if with_message else {})
            self.telegram.push(callback_query=query)
        return press

    def follow(self, link):
        """Opens a deep link, and presses Start."""
        found = re.fullmatch(rf"(?:https://)?t\.me/{BOT['username']}\?start=([A-Za-z0-9_-]{{1,64}})", link)
        assert found, f"{link} is no deep link to the bot"
        self.type(f"/start {found[1]}")

    def block_bot(self):
        self.private.set_bot(self, "member", "kicked")

    def unblock_bot(self):
        self.private.set_bot(self, "kicked", "member")
