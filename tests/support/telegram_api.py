"""The bot's side of the fake Telegram: the methods that the adapter uses, with their limits."""

import math
import re
import time
from collections import defaultdict

from tests.support.telegram_chats import BOT, Sent
from tests.support.telegram_text import BadHtml, entity, found_unasked, parse_html, units

_KEPT_FOR = {"callback_query": 150}
_A_DAY = 24 * 3600
_EPHEMERAL_WITHIN = 15
_WORDS = ("text", "caption", "entities", "caption_entities")
_WHEN_MUTED = {"sendMessage": "text messages", "sendPhoto": "photos", "sendDocument": "documents"}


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
        return BOT | {
            "can_join_groups": True,
            "can_read_all_group_messages": not self._telegram.privacy_mode,
            "has_main_web_app": self._telegram.mini_app,
        }

    def getChat(self, chat_id):
        require(chat_id == BOT["id"], "the fake knows only the bot's own chat")
        gifts = "unlimited_gifts limited_gifts unique_gifts premium_subscription gifts_from_channels"
        return {
            "id": chat_id,
            "type": "private",
            "active_usernames": self._telegram.usernames,
            "accent_color_id": 0,
            "max_reaction_count": 11,
            "accepted_gift_types": dict.fromkeys(gifts.split(), False),
        }

    def deleteWebhook(self, drop_pending_updates=False):
        require(not drop_pending_updates, "that would lose moves")
        self._telegram.webhook = False
        return True

    def setMyCommands(self, commands, language_code=""):
        require(re.fullmatch(r"([a-z]{2})?", language_code), "invalid language code specified")
        require(len(commands) <= 100, "BOT_COMMANDS_TOO_MUCH")
        for command in commands:
            require(re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]), "BOT_COMMAND_INVALID")
            require(1 <= len(command["description"]) <= 256, "BOT_COMMAND_DESCRIPTION_INVALID")
        self._telegram.menus[language_code] = {each["command"]: each["description"] for each in commands}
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
        words = self._words(caption, parse_mode, "caption") | self._photo(photo)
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
        sent = self._find("editMessageText", chat_id, message_id)
        require("text" in sent.data, "there is no text in the message to edit")
        return self._edit(sent, self._words(text, parse_mode, "text"), reply_markup)

    def editMessageCaption(self, chat_id, message_id, caption, parse_mode=None, reply_markup=None):
        sent = self._find("editMessageCaption", chat_id, message_id)
        require("text" not in sent.data, "there is no caption in the message to edit")
        return self._edit(sent, self._words(caption, parse_mode, "caption"), reply_markup)

    def editMessageMedia(self, chat_id, message_id, media, reply_markup=None, **files):
        sent = self._find("editMessageMedia", chat_id, message_id)
        photo = files[media["media"].removeprefix("attach://")]
        words = self._words(media.get("caption", ""), media.get("parse_mode"), "caption")
        return self._edit(sent, words | self._photo(photo), reply_markup, photo)

    def editMessageReplyMarkup(self, chat_id, message_id, reply_markup=None):
        sent = self._find("editMessageReplyMarkup", chat_id, message_id)
        return self._edit(sent, {key: sent.data[key] for key in _WORDS if key in sent.data}, reply_markup)

    def editEphemeralMessageText(
        self, chat_id, text, parse_mode=None, link_preview_options=None, reply_markup=None, **which
    ):
        sent = self._find_ephemeral("editEphemeralMessageText", chat_id, **which)
        return bool(self._edit(sent, self._words(text, parse_mode, "text"), reply_markup))

    def deleteMessage(self, chat_id, message_id):
        sent = self._find("deleteMessage", chat_id, message_id)
        if self._telegram.date - sent.data["date"] > 2 * _A_DAY:
            raise Refused(400, "Bad Request: message can't be deleted for everyone")
        return self._delete(sent)

    def deleteEphemeralMessage(self, chat_id, **which):
        return self._delete(self._find_ephemeral("deleteEphemeralMessage", chat_id, **which))

    def _find(self, method, chat_id, message_id):
        for sent in self._chat(chat_id, method).sent:
            if sent.data["message_id"] == message_id and not sent.deleted:
                return sent
        raise Refused(400, f"Bad Request: message to {'edit' if 'edit' in method else 'delete'} not found")

    def _find_ephemeral(self, method, chat_id, receiver_user_id, ephemeral_message_id):
        for sent in self._chat(chat_id, method).only_for(self._telegram.people[receiver_user_id]):
            if sent.data["ephemeral_message_id"] == ephemeral_message_id:
                return sent
        raise Refused(400, "Bad Request: message not found")

    def _edit(self, sent, content, reply_markup, upload=None):
        kept = {key: value for key, value in sent.data.items() if key not in (*_WORDS, "reply_markup")}
        edited = kept | content | self._keyboard(reply_markup)
        self._count(sent.chat)
        if edited == sent.data and not upload:
            raise Refused(
                400, "Bad Request: message is not modified: specified new message content is the same"
            )
        sent.earlier.append(sent.text)
        sent.data, sent.time, sent.upload = edited, self._telegram.clock.now(), upload or sent.upload
        return edited

    def _delete(self, sent):
        self._count(sent.chat)
        sent.deleted = True
        return True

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
        ephemeral_message_parameters=None,
    ):
        chat = self._chat(chat_id, method)
        content |= self._keyboard(reply_markup)
        if message_thread_id is not None and message_thread_id not in chat.threads:
            raise Refused(400, "Bad Request: message thread not found", fault=not chat.forum)
        if message_thread_id in chat.closed_threads:
            raise Refused(400, "Bad Request: TOPIC_CLOSED")
        if reply_parameters:
            quoted = reply_parameters["message_id"]
            require(0 < quoted <= chat.last_id, "message to be replied not found")
            content["reply_to_message"] = {
                "message_id": quoted,
                "date": self._telegram.date,
                "chat": chat.data,
            }
        if ephemeral := ephemeral_message_parameters and not self._telegram.old_server:
            content |= self._ephemeral(chat, **ephemeral_message_parameters)
        self._count(chat)
        message = chat.new_message(BOT, message_thread_id, **content)
        sent = Sent(chat, message, self._telegram.clock.now(), upload, disable_notification)
        (chat.ephemeral if ephemeral else chat.sent).append(sent)
        chat.bot_spoke_last = True
        return message

    def _ephemeral(self, chat, receiver_user_id, callback_query_id):
        require(chat.type != "private", "ephemeral messages are for groups")
        if self._telegram.clock.now() - self._telegram.presses[callback_query_id].time > _EPHEMERAL_WITHIN:
            raise Refused(400, "Bad Request: query is too old and response timeout expired")
        receiver = self._telegram.people[receiver_user_id].data
        return {"message_id": 0, "ephemeral_message_id": len(chat.ephemeral) + 1, "receiver_user": receiver}

    def _photo(self, photo):
        name, content = photo
        require(content.startswith(b"\x89PNG") and len(content) <= 10 << 20, "IMAGE_PROCESS_FAILED")
        size = {"width": int.from_bytes(content[16:20]), "height": int.from_bytes(content[20:24])}
        require(sum(size.values()) <= 10000, "PHOTO_INVALID_DIMENSIONS")
        return {"photo": [{"file_id": name, "file_unique_id": name, **size}]}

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
        if chat.muted and method in _WHEN_MUTED:
            raise Refused(400, f"Bad Request: not enough rights to send {_WHEN_MUTED[method]} to the chat")
        if chat.muted and method.startswith("edit"):
            raise Refused(400, "Bad Request: CHAT_WRITE_FORBIDDEN")
        if chat.hiccups.get(method):
            chat.hiccups[method] -= 1
            raise Refused(502, "Bad Gateway")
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
        chat.counted += 1

    def _words(self, text, parse_mode, field):
        require(parse_mode in (None, "HTML"), "unsupported parse_mode")
        if self._telegram.old_server and parse_mode and "<tg-time" in text:
            raise Refused(400, 'Bad Request: can\'t parse entities: Unsupported start tag "tg-time"')
        try:
            text, styles = parse_html(text) if parse_mode else (text, [])
        except BadHtml as error:
            require(False, f"can't parse entities: {error}")
        require(text.strip() or field == "caption", "message text is empty")
        require(units(text) <= (4096 if field == "text" else 1024), f"message {field} is too long")
        require(len(styles) <= 100, "styles after the hundredth would be lost")
        entities = found_unasked(text, styles)
        for kind, start, end, fields in styles:
            if user := re.fullmatch(r"tg://user\?id=(\d+)", fields.get("url", "")):
                person = self._telegram.people.get(int(user[1]))
                require(person, "ENTITY_MENTION_USER_INVALID")
                entities.append(entity("text_mention", text, start, end, user=person.data))
            else:
                entities.append(entity(kind, text, start, end, **fields))
        entities.sort(key=lambda found: found["offset"])
        return {field: text} | (
            {"entities" if field == "text" else "caption_entities": entities} if entities else {}
        )

    def _keyboard(self, markup):
        if not (markup and markup["inline_keyboard"]):
            return {}
        rows = markup["inline_keyboard"]
        require(
            sum(map(len, rows)) <= 100 and all(1 <= len(row) <= 8 for row in rows), "REPLY_MARKUP_TOO_LONG"
        )
        for key in (key for row in rows for key in row):
            require(key["text"].strip() and "web_app" not in key, "BUTTON_TYPE_INVALID")
            require(key.get("style") in (None, "danger", "success", "primary"), "invalid button style")
            if "url" not in key:
                require(1 <= len(key["callback_data"].encode()) <= 64, "BUTTON_DATA_INVALID")
            elif not re.match(r"https?://[a-z][a-z.-]*\.[a-z]+\b", key["url"]):
                raise Refused(400, "Bad Request: BUTTON_URL_INVALID")
        return {"reply_markup": markup}
