"""A fake Telegram Bot API server."""

import asyncio
import itertools
import json
import mimetypes
import re
from contextlib import suppress

from aiohttp import web

from bot.telegram.platform import TelegramPlatform
from bot.telegram.settings import TelegramSettings
from tests.fakes.chat import FakePlatform, Message, Person, Rejection, Room, require, specification
from tests.fakes.telegram_rules import check_request, entities_in, read_message, read_poll

ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}
ONLY_ON_REQUEST = {"message_reaction", "message_reaction_count", "chat_member"}


def user(person):
    return {"id": person.id, "is_bot": person.bot, "first_name": person.name, "username": person.mention[1:]}


class TelegramRoom(Room):
    def __init__(self, *arguments, basic=False, forum=False, admin=True, **options):
        super().__init__(*arguments, **options)
        self.basic, self.forum, self.admin = basic, forum, admin
        self.hidden_before = 0
        """The bot cannot see messages with a lower id, as in a group that hides its history from newcomers."""
        self.muted = []
        self._numbers = itertools.count(1)

    @property
    def chat(self):
        if self.is_direct:
            return {"id": self.id, "type": "private", "first_name": self.title}
        chat = {"id": self.id, "type": "group" if self.basic else "supergroup", "title": self.title}
        if not (self.private or self.basic):
            chat["username"] = re.sub(r"\W", "", self.title.lower()) + "_chat"
        return chat | ({"is_forum": True} if self.forum else {})

    def say(self, person, text, *, reply_to=None, mention=False, files=None, ago=None, topic=None, **options):
        """Further options: `anonymous`, and any field of the Bot API's message."""
        text = f"{self.fake.bot.mention} {text}" if mention else text
        content = self._content(text, is_caption=bool(files))
        for name, data in (files or {}).items():
            content |= self.fake.upload(name, data)
        if options.pop("anonymous", False):
            content |= {"from": ANONYMOUS_ADMIN, "sender_chat": self.chat}
        message = self.record(person, text, content | options, reply_to, topic, ago)
        for_bot = text.startswith("/") or (reply_to and reply_to.author is self.fake.bot)
        if self.is_direct or self.admin or not self.fake.privacy_mode or for_bot:
            self._update(message=message.payload)
        return message

    def command(self, person, text, on=None):
        return self.say(person, f"/{text}", reply_to=on)

    def topic(self, person, name):
        message = self._service(person, forum_topic_created={"name": name, "icon_color": 7322096})
        message.thread = message.key
        return message

    def edit(self, message, text):
        message.text, is_caption = text, "text" not in message.payload
        written = ("text", "entities", "caption", "caption_entities")
        message.payload = {name: value for name, value in message.payload.items() if name not in written}
        message.payload |= self._content(text, is_caption) | {"edit_date": int(self.fake.now())}
        self._update(edited_message=message.payload)

    def delete(self, message):
        """Telegram tells bots nothing of this."""
        message.is_deleted = True

    def react(self, person, message, emoji="👍", remove=False):
        reaction = [{"type": "emoji", "emoji": emoji}]
        change = {"old_reaction": reaction if remove else [], "new_reaction": [] if remove else reaction}
        if self.admin:
            self._update(
                message_reaction=self._stamp() | change | {"message_id": int(message.key), "user": user(person)}
            )

    def press(self, person, message, label):
        query = {"id": str(next(self.fake.ids)), "from": user(person), "chat_instance": "1"}
        self.fake.open_queries[query["id"]] = (self, person)
        self._update(callback_query=query | {"message": message.payload, "data": message.buttons[label]})

    def join(self, person):
        self.members.append(person)
        self._service(person, new_chat_members=[user(person)])

    def leave(self, person):
        self.members.remove(person)
        self._service(person, left_chat_member=user(person))

    def rename(self, title):
        self.title = title
        self._service(self.members[0], new_chat_title=title)

    def add_bot(self, by=None):
        self.has_bot = True
        self._bot_status(by or self.members[0], {"status": "left"}, {"status": "member"})
        self._service(by or self.members[0], new_chat_members=[user(self.fake.bot)])

    def remove_bot(self):
        self._bot_status(self.members[0], {"status": "member"}, {"status": "kicked", "until_date": 0})
        self.has_bot = False

    def migrate(self):
        """Turn a basic group into a supergroup, which has a new id and numbers its messages from 1."""
        old, new = self.id, -(10**12) - next(self.fake.ids)
        self._service(self.members[0], migrate_to_chat_id=new)
        self.fake.migrated[old] = new
        self.fake.rooms[new] = self.fake.rooms.pop(old)
        self.id, self.basic, self.private, self.messages, self._numbers = new, False, True, {}, itertools.count(1)
        self._service(self.members[0], migrate_from_chat_id=old)

    def record(self, person, text, content, reply_to=None, topic=None, ago=None):
        number = next(self._numbers)
        payload = self._stamp(ago) | {"message_id": number, "from": user(person)} | content
        thread = topic.key if topic else reply_to and reply_to.thread
        if parent := reply_to or topic:
            payload["reply_to_message"] = {k: v for k, v in parent.payload.items() if k != "reply_to_message"}
        if thread:
            payload |= {"message_thread_id": int(thread), "is_topic_message": True}
        elif reply_to and self.chat["type"] == "supergroup":
            payload["message_thread_id"] = reply_to.payload.get("message_thread_id", int(reply_to.key))
        message = Message(self, str(number), person, text, reply_to and reply_to.key, thread, payload=payload)
        self.messages[message.key] = message
        return message

    def _content(self, text, is_caption):
        shown, entities = entities_in(text)
        names = ("caption", "caption_entities") if is_caption else ("text", "entities")
        return {name: value for name, value in zip(names, (shown, entities), strict=True) if value}

    def _stamp(self, ago=None):
        return {"chat": self.chat, "date": int(self.fake.now(ago))}

    def _service(self, person, **content):
        message = self.record(person, "", content)
        self._update(message=message.payload)
        return message

    def _bot_status(self, by, old, new):
        bot = {"user": user(self.fake.bot)}
        change = {"from": user(by), "old_chat_member": old | bot, "new_chat_member": new | bot}
        self._update(my_chat_member=self._stamp() | change)

    def _update(self, **update):
        if self.has_bot:
            self.fake.deliver(update)


class FakeTelegram(FakePlatform):
    name = "telegram"
    token = "4242:fake-TELEGRAM-secret_0123456789abcdefg"
    aliases = {"send": {"sendMessage", "sendPoll"}, "describe": {"getChat"}, "membership": {"getChatMember"}}  # noqa: RUF012

    def __init__(self, **options):
        super().__init__(**options)
        self.bot = Person(4242, "telegram:4242", "Asked Before", "@askedbefore_bot", bot=True)
        self.privacy_mode = True
        self.webhook, self.webhook_error = "", {}
        self.secret = None
        """Set with the webhook. One that a test merely names gets no requests."""
        self._posting = {}
        self.menu = {}
        self.allowed_updates = None
        self.open_queries, self.migrated = {}, {}
        self.next_update_id = 700_000
        self._poll = None
        self._repeated = set()
        self._methods = {name.lower(): name for name in dir(self) if re.fullmatch(r"[a-z]+([A-Z][a-z]+)+", name)}

    @property
    def settings(self):
        addresses = {"api_url": self.url, "webhook_url": self.webhook_url}
        return addresses | {"token": self.token, "timeout": self.timeout, "send_interval": 0}

    def platform(self, **options):
        return TelegramPlatform(TelegramSettings(**self.settings), webhooks=self.webhooks, **options)

    def person(self, name, **traits):
        id = next(self.ids)
        username = re.sub(r"[^a-z]", "", name.lower()) + f"_{id}"
        self.people[id] = Person(id, f"telegram:{id}", name, f"@{username}", **traits)
        return self.people[id]

    def group(self, title, *members, invited_by=None, **traits):
        id = -next(self.ids) - (0 if traits.get("basic") else 10**12)
        room = TelegramRoom(self, id, title, members, **traits)
        room.add_bot(invited_by)
        return room

    def direct(self, person):
        """Until this is called, the person has not started the bot, and it cannot write to them."""
        return self.rooms.get(person.id) or TelegramRoom(self, person.id, person.name, [person], is_direct=True)

    def deliver(self, update):
        """Queue an update, given without its id."""
        kind = next(iter(update))
        # Before the first poll, a test's events stand for ones that a bot which has run before would get.
        allowed = self.allowed_updates
        if allowed is None or (kind in allowed if allowed else kind not in ONLY_ON_REQUEST):
            with self.changed:
                self.next_update_id += 1
                self.enqueue(self.next_update_id, update | {"update_id": self.next_update_id})

    def upload(self, name, data):
        id = f"file{next(self.ids)}"
        self.files[id] = data
        file = {"file_id": id, "file_unique_id": id, "file_size": len(data)}
        if name.endswith(".png"):
            return {"photo": [file | {"width": 800, "height": 600}]}
        return {"document": file | {"file_name": name, "mime_type": mimetypes.guess_type(name)[0]}}

    # The Bot API.

    def getMe(self):
        return user(self.bot) | {"can_join_groups": True, "can_read_all_group_messages": not self.privacy_mode}

    def getWebhookInfo(self):
        state = {"url": self.webhook, "has_custom_certificate": False, "pending_update_count": len(self.unacknowledged)}
        return state | self.webhook_error

    def setWebhook(self, url, secret_token, allowed_updates):
        require(re.fullmatch(r"[\w-]{1,256}", secret_token, re.ASCII), "secret token contains unallowed characters")
        self.webhook, self.secret, self.allowed_updates = url, secret_token, json.loads(allowed_updates)
        return True

    def deleteWebhook(self):
        self.webhook, self.secret, self.webhook_error = "", None, {}
        return True

    def getUpdates(self, limit=100, **_):
        if self.webhook:
            raise Rejection("Conflict: can't use getUpdates method while webhook is active", 409)
        require(1 <= int(limit) <= 100, "limit is out of range")
        return [event["body"] for event in itertools.islice(self.unacknowledged.values(), int(limit))]

    def setMyCommands(self, commands, **_):
        self.menu = {each["command"]: each["description"] for each in json.loads(commands)}
        require(len(self.menu) <= 100, "too many commands")
        for command, description in self.menu.items():
            require(re.fullmatch(r"[a-z0-9_]{1,32}", command) and 0 < len(description) <= 256, "BOT_COMMAND_INVALID")
        return True

    def getChat(self, chat_id):
        gifts = ("unlimited_gifts", "limited_gifts", "unique_gifts", "premium_subscription", "gifts_from_channels")
        details = {"accent_color_id": 0, "max_reaction_count": 11, "accepted_gift_types": dict.fromkeys(gifts, False)}
        return self._room(chat_id).chat | details

    def getChatMember(self, chat_id, user_id):
        room = self._room(chat_id)
        person = self.bot if int(user_id) == self.bot.id else self.people.get(int(user_id))
        if not person:
            raise Rejection("Bad Request: PARTICIPANT_ID_INVALID")
        present = person is self.bot or person in room.members
        if person is self.bot and room.admin:
            return {"user": user(person), "status": "administrator", "is_anonymous": False} | rights(ADMINISTRATOR)
        if person in room.muted:
            return {"user": user(person), "status": "restricted", "is_member": present, "until_date": 0} | rights(MUTED)
        return {"user": user(person), "status": "member" if present else "left"}

    def getFile(self, file_id):
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": f"documents/{file_id}"}

    def sendMessage(self, **arguments):
        return self._send(lambda content: read_message(content, self.people), **arguments)

    def sendPoll(self, **arguments):
        return self._send(lambda content: read_poll(content, self.people), **arguments)

    def stopPoll(self, chat_id, message_id):
        message = self._message(chat_id, message_id, "stop")
        if not message.options or message.is_closed:
            raise Rejection(
                f"Bad Request: {'poll has already been closed' if message.options else 'message is not a poll'}"
            )
        message.is_closed = True
        flags = dict.fromkeys(("allows_multiple_answers", "allows_revoting", "members_only"), False)
        poll = {"id": "1", "question": message.text, "options": [], "total_voter_count": 0, "type": "quiz"}
        return poll | flags | {"is_closed": True, "is_anonymous": True}

    def _send(self, read, chat_id, message_thread_id=None, reply_parameters="{}", **content):
        room, reply = self._room(chat_id), json.loads(reply_parameters)
        topic = message_thread_id and room.find(message_thread_id)
        require(not message_thread_id or (topic and topic.thread == topic.key), "message thread not found")
        parent = room.find(reply.get("message_id"))
        if reply and not parent and not reply.get("allow_sending_without_reply"):
            raise Rejection("Bad Request: message to be replied not found")
        seen = read(content)
        self.limit_flood(room)
        message = room.record(self.bot, seen["text"], {"text": seen["text"]}, parent, topic)
        vars(message).update(seen)
        return room.show(message).payload

    def editMessageText(self, chat_id, message_id, **content):
        message = self._message(chat_id, message_id, "edit")
        if message.author is not self.bot or message.options:
            raise Rejection("Bad Request: message can't be edited")
        seen = read_message(content, self.people)
        if seen.items() <= vars(message).items():
            raise Rejection("Bad Request: message is not modified")
        vars(message).update(seen, edits=message.edits + 1, payload=message.payload | {"text": seen["text"]})
        return message.payload

    def deleteMessage(self, chat_id, message_id):
        message = self._message(chat_id, message_id, "delete")
        may_delete = message.author is self.bot or message.room.admin
        if not may_delete or self.now() - message.payload["date"] > 48 * 3600:
            raise Rejection("Bad Request: message can't be deleted")
        message.is_deleted = True
        return True

    def setMessageReaction(self, chat_id, message_id, reaction="[]"):
        require(not json.loads(reaction), "members would see this reaction")
        self._message(chat_id, message_id, "react")
        return True

    def answerCallbackQuery(self, callback_query_id, text="", **_):
        require(len(text.encode("utf-16-le")) <= 2 * 200, "MESSAGE_TOO_LONG")
        if callback_query_id not in self.open_queries:
            raise Rejection("Bad Request: query is too old and response timeout expired or query ID is invalid")
        room, person = self.open_queries.pop(callback_query_id)
        if text:
            room.show(Message(room, None, self.bot, text, only_for=person))
        return True

    # The server.

    def routes(self):
        return [web.post("/bot{token}/{method}", self._call), web.get("/file/bot{token}/documents/{id}", self._file)]

    def success(self, result):
        return web.json_response({"ok": True, "result": result})

    def failure(self, rejection):
        details = {"retry_after": self.retry_after} if rejection.status == 429 else rejection.details
        body = {"ok": False, "error_code": rejection.status, "description": rejection.error}
        return web.json_response(body | ({"parameters": details} if details else {}), status=rejection.status)

    async def _call(self, request):
        arguments = dict(await request.post())
        name = request.match_info["method"]
        method = self._methods.get(name.lower(), name)
        if self.is_revoked or request.match_info["token"] != self.token:
            return self.failure(Rejection("Unauthorized", 401))
        if method == "getUpdates" and not self.webhook and not await self._long_poll(**arguments):
            return self.failure(Rejection("Conflict: terminated by other getUpdates request", 409))

        def carry_out():
            require(method in self._methods.values(), "the fake does not know this method")
            check_request(specification("telegram-bot-api.json"), method, arguments)
            return getattr(self, method)(**arguments)

        return await self.answer(request, method, carry_out)

    async def _long_poll(self, offset=0, timeout=0, allowed_updates=None, **_):
        """Confirm what is below the offset and wait for more. Return False if a newer poll has taken over."""
        if allowed_updates is not None:
            self.allowed_updates = json.loads(allowed_updates)
        for id in [id for id in list(self.unacknowledged) if id < int(offset)]:
            if self.repeat_events and id not in self._repeated:
                self._repeated.add(id)
            else:
                self.acknowledge(id)
        self._poll = poll = object()
        self.news.set()
        with suppress(TimeoutError):
            async with asyncio.timeout(float(timeout)):
                while self._poll is poll and not self.unacknowledged:
                    self.news.clear()
                    await self.news.wait()
        return self._poll is poll

    async def post_due(self):
        """As the Bot API server does: a queue for each chat and kind, side by side, each waiting for its head."""
        heads = {}
        for event in list(self.unacknowledged.values()) if self.secret else ():
            kind, content = next(iter(event["body"].items()))
            heads.setdefault((kind.removeprefix("edited_"), content.get("chat", {}).get("id")), event)
        for queue, event in heads.items():
            if queue not in self._posting or self._posting[queue].done():
                self._posting[queue] = asyncio.create_task(self._post_update(event["body"], self.webhook, self.secret))

    async def _post_update(self, update, url, secret):
        headers = {"Content-Type": "application/json", "X-Telegram-Bot-Api-Secret-Token": secret}
        for _ in range(1 + self.repeat_events):
            status, text = await self.post(url, json.dumps(update), headers)
        if status == 200:
            assert not text, "Telegram would take this for a call"
            self.acknowledge(update["update_id"])
        else:
            cause = f"Wrong response from the webhook: {status}"
            self.webhook_error = {"last_error_date": int(self.now()), "last_error_message": cause}
            await asyncio.sleep(self.redelivery_delay)

    async def _file(self, request):
        self.calls.append("download")
        return web.Response(body=self.files[request.match_info["id"]])

    def _room(self, chat_id):
        id = int(chat_id)
        if id in self.migrated:
            raise Rejection("Bad Request: group chat was upgraded", migrate_to_chat_id=self.migrated[id])
        if id not in self.rooms:
            if id in self.people:
                raise Rejection("Forbidden: bot can't initiate conversation with a user", 403)
            raise Rejection("Bad Request: chat not found")
        if not self.rooms[id].has_bot:
            raise Rejection("Forbidden: bot was kicked from the supergroup chat", 403)
        return self.rooms[id]

    def _message(self, chat_id, message_id, verb):
        room = self._room(chat_id)
        if int(message_id) < room.hidden_before or not room.find(message_id):
            raise Rejection(f"Bad Request: message to {verb} not found")
        return room.find(message_id)


ADMINISTRATOR = """be_edited manage_chat delete_messages manage_video_chats restrict_members promote_members change_info
    invite_users post_stories edit_stories delete_stories"""
MUTED = """change_info invite_users pin_messages send_messages send_polls send_other_messages add_web_page_previews
    manage_topics send_audios send_documents send_photos send_videos send_video_notes send_voice_notes edit_tag
    react_to_messages"""


def rights(names):
    return {f"can_{name}": False for name in names.split()}
