"""The bot's side of the fake Telegram: the methods that the adapter uses, with their limits."""

import math
import re
import time
from collections import defaultdict

from tests.support.telegram_chats import BOT, Sent
from tests.support.telegram_text import BadHtml, entity, found_unasked, parse_html, units

_KEPT_FOR = {"callback_query": 150}
_A_DAY = 24 * 3600


class Refused(Exception):
    """With `fault`, it is a request that a correct bot would never have made."""

    def __init__(self, status, description, *, fault=False, **parameters):
        self.status, self.fault = status, fault
        self.reply = {"ok": False, "error_code": status, "description": description}
        self.reply |= {"parameters": parameters} if parameters else {}


def require(sound, description):
    if not sound:
        raise Refused(400, f"Bad Request: {description}", fault=True)


class BotApi:
    """Its methods have the Bot API's names, and run under the fake's lock."""

    def __init__(self, telegram):
        self._telegram = telegram
        self._poller = None
        self._allowed = None
        self._times = defaultdict(list)

    def getMe(self):
        return BOT | {"can_join_groups": True, "can_read_all_group_messages": not self._telegram.privacy_mode}

    def deleteWebhook(self, drop_pending_updates=False):
        require(not drop_pending_updates, "that would lose moves")
        self._telegram.webhook = False
        return True

    def setMyCommands(self, commands):
        require(len(commands) <= 100, "BOT_COMMANDS_TOO_MUCH")
        for command in commands:
            require(re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]), "BOT_COMMAND_INVALID")
            require(1 <= len(command["description"]) <= 256, "BOT_COMMAND_DESCRIPTION_INVALID")
        self._telegram.menu = {command["command"]: command["description"] for command in commands}
        return True

    def getUpdates(self, offset=0, timeout=0, limit=100, allowed_updates=None):
        telegram = self._telegram
        if telegram.webhook:
            raise Refused(409, "Conflict: can't use getUpdates method while webhook is active")
        self._allowed = allowed_updates or self._allowed
        self._poller = me = object()
        telegram.lock.notify_all()
        deadline = time.monotonic() + timeout
        while True:
            telegram.updates = [
                (at, update)
                for at, update in telegram.updates
                if update["update_id"] >= offset and self._kept(at, update)
            ]
            if telegram.updates or telegram.outage or time.monotonic() >= deadline:
                return [update for _, update in telegram.updates[:limit]]
            telegram.lock.wait(deadline - time.monotonic())
            if self._poller is not me:
                raise Refused(409, "Conflict: terminated by other getUpdates request")

    def _kept(self, at, update):
        (kind,) = update.keys() - {"update_id"}
        wanted = self._telegram.unfiltered or not self._allowed or kind in self._allowed
        return wanted and self._telegram.clock.now() - at <= _KEPT_FOR.get(kind, _A_DAY)

    def getChatAdministrators(self, chat_id):
        chat = self._chat(chat_id, "getChatAdministrators")
        require(chat.type != "private", "there are no administrators in the private chat")
        rights = (
            "can_be_edited is_anonymous can_manage_chat can_delete_messages can_manage_video_chats "
            "can_restrict_members can_promote_members can_change_info can_invite_users can_post_stories "
            "can_edit_stories can_delete_stories can_send_welcome_messages"
        )
        owner = [{"status": "creator", "user": one.data, "is_anonymous": False} for one in chat.admins[:1]]
        admin = {"status": "administrator"} | dict.fromkeys(rights.split(), False)
        return owner + [admin | {"user": one.data} for one in chat.admins[1:]]

    def answerCallbackQuery(self, callback_query_id, text="", show_alert=False):
        require(units(text) <= 200, "MESSAGE_TOO_LONG")
        press = self._telegram.presses.get(callback_query_id)
        if not press or press.answer is not None:
            raise Refused(
                400, "Bad Request: query is too old and response timeout expired or query ID is invalid"
            )
        press.alert, press.answer = show_alert, text
        return True

    def sendMessage(self, chat_id, text, parse_mode=None, link_preview_options=None, **how):
        return self._send("sendMessage", chat_id, self._words(text, parse_mode, "text"), None, **how)

    def sendPhoto(self, chat_id, photo, caption="", parse_mode=None, **how):
        name, content = photo
        require(content.startswith(b"\x89PNG") and len(content) <= 10 << 20, "IMAGE_PROCESS_FAILED")
        size = {"width": int.from_bytes(content[16:20]), "height": int.from_bytes(content[20:24])}
        require(sum(size.values()) <= 10000, "PHOTO_INVALID_DIMENSIONS")
        words = self._words(caption, parse_mode, "caption")
        words["photo"] = [{"file_id": name, "file_unique_id": name, **size}]
        return self._send("sendPhoto", chat_id, words, photo, **how)

    def sendDocument(self, chat_id, document, caption="", parse_mode=None, **how):
        name, content = document
        require(0 < len(content) <= 50 << 20, "file must be non-empty")
        words = self._words(caption, parse_mode, "caption")
        words["document"] = {"file_id": name, "file_unique_id": name, "file_name": name}
        return self._send("sendDocument", chat_id, words, document, **how)

    def editMessageText(
        self, chat_id, message_id, text, parse_mode=None, link_preview_options=None, reply_markup=None
    ):
        chat = self._chat(chat_id, "editMessageText")
        content = self._words(text, parse_mode, "text") | self._keyboard(reply_markup)
        sent = next((sent for sent in chat.sent if sent.data["message_id"] == message_id), None)
        if not sent or "text" not in sent.data:
            raise Refused(400, "Bad Request: message to edit not found")
        self._count(chat)
        edited = {
            key: value for key, value in sent.data.items() if key not in ("entities", "reply_markup")
        } | content
        if edited == sent.data:
            raise Refused(
                400, "Bad Request: message is not modified: specified new message content is the same"
            )
        sent.data, sent.time = edited, self._telegram.clock.now()
        return edited

    def _send(
        self,
        method,
        chat_id,
        content,
        upload,
        message_thread_id=None,
        reply_markup=None,
        reply_parameters=None,
        disable_notification=False,
    ):
        chat = self._chat(chat_id, method)
        content |= self._keyboard(reply_markup)
        if message_thread_id is not None and message_thread_id not in chat.threads:
            raise Refused(400, "Bad Request: message thread not found", fault=not chat.forum)
        if reply_parameters:
            quoted = reply_parameters["message_id"]
            require(quoted <= chat.last_id, "message to be replied not found")
            content["reply_to_message"] = {
                "message_id": quoted,
                "date": self._telegram.date,
                "chat": chat.data,
            }
        self._count(chat)
        message = chat.new_message(BOT, message_thread_id, **content)
        chat.sent.append(Sent(chat, message, self._telegram.clock.now(), upload, disable_notification))
        chat.bot_spoke_last = True
        return message

    def _chat(self, chat_id, method):
        chat = self._telegram.chats.get(chat_id)
        if not chat:
            raise Refused(400, "Bad Request: chat not found")
        if chat.moved_to:
            raise Refused(
                400,
                "Bad Request: group chat was upgraded to a supergroup chat",
                migrate_to_chat_id=chat.moved_to,
            )
        if not chat.has_bot:
            why = (
                "can't initiate conversation with a user" if chat_id > 0 else "was kicked from the group chat"
            )
            raise Refused(403, f"Forbidden: bot {why}")
        if method in chat.refusals:
            raise Refused(400, f"Bad Request: {chat.refusals[method]}")
        return chat

    def _count(self, chat):
        now = self._telegram.clock.now()
        limits = [(chat.id, 1, 1), ("all", 30, 1), *([(chat.id, 20, 60)] if chat.id < 0 else [])]
        full = [
            self._times[key][-most] + period for key, most, period in limits if len(self._times[key]) >= most
        ]
        wait = max([chat.limited_until, *full]) - now
        if wait > 0:
            seconds = math.ceil(wait)
            flood = any(moment > now for moment in full)
            raise Refused(429, f"Too Many Requests: retry after {seconds}", fault=flood, retry_after=seconds)
        self._times[chat.id].append(now)
        self._times["all"].append(now)

    def _words(self, text, parse_mode, field):
        require(parse_mode in (None, "HTML"), "unsupported parse_mode")
        try:
            text, styles = parse_html(text) if parse_mode else (text, [])
        except BadHtml as error:
            require(False, f"can't parse entities: {error}")
        require(text.strip() or field == "caption", "message text is empty")
        require(units(text) <= (4096 if field == "text" else 1024), f"message {field} is too long")
        require(len(styles) <= 100, "styles after the hundredth would be lost")
        entities = found_unasked(text, styles)
        for kind, start, end, link in styles:
            if user := re.fullmatch(r"tg://user\?id=(\d+)", link or ""):
                person = self._telegram.people.get(int(user[1]))
                require(person, "ENTITY_MENTION_USER_INVALID")
                entities.append(entity("text_mention", text, start, end, user=person.data))
            else:
                entities.append(entity(kind, text, start, end, **({"url": link} if link else {})))
        entities.sort(key=lambda found: found["offset"])
        return {field: text} | (
            {"entities" if field == "text" else "caption_entities": entities} if entities else {}
        )

    def _keyboard(self, markup):
        if markup is None:
            return {}
        rows = markup["inline_keyboard"]
        require(
            sum(map(len, rows)) <= 100 and all(1 <= len(row) <= 8 for row in rows), "REPLY_MARKUP_TOO_LONG"
        )
        for key in (key for row in rows for key in row):
            require(
                key["text"].strip() and 1 <= len(key["callback_data"].encode()) <= 64, "BUTTON_DATA_INVALID"
            )
        return {"reply_markup": markup}
