"""A fake Slack: the Web API, files, response URLs, Socket Mode and HTTP mode."""

import asyncio
import copy
import hmac
import json
import mimetypes
import re
import time
from contextlib import suppress
from datetime import timedelta
from urllib.parse import urlencode

from aiohttp import web

from bot.slack.manifest import manifest
from bot.slack.platform import SlackPlatform
from bot.slack.settings import SlackSettings
from tests.fakes.chat import FakePlatform, Message, Person, Rejection, Room, require, specification
from tests.fakes.slack_rules import check_request, check_view, escaped, read_message

TEAM = "T0TEAM"
JSON, FORM = "application/json", "application/x-www-form-urlencoded"
EMOJI = {"👍": "+1", "👎": "-1", "✅": "white_check_mark", "❤": "heart", "🙏": "pray", "🎉": "tada"}
TOMBSTONE = {"subtype": "tombstone", "text": "This message was deleted.", "user": "USLACKBOT", "hidden": True}


class SlackRoom(Room):
    def __init__(self, *arguments, shared=False, **options):
        super().__init__(*arguments, **options)
        self.shared = shared

    @property
    def kind(self):
        return "im" if self.is_direct else "group" if self.private else "channel"

    def say(self, person, text, *, reply_to=None, mention=False, files=None, ago=None, **fields):
        text = f"{self.fake.bot.mention} {text}" if mention else text
        content = {"text": escaped(text)} | fields
        if files:
            content |= {"subtype": "file_share", "files": [self.fake.upload(*file) for file in files.items()]}
        message = self.record(person, text, content, reply_to and (reply_to.thread or reply_to.key), ago)
        if mention and not self.is_direct:
            self._event("app_mention", **message.payload)
        return message

    def command(self, person, text, on=None):
        name, _, rest = text.partition(" ")
        if on:
            name, rest = (name, rest) if name in self.fake.shortcuts else ("command", text)
            message = {"callback_id": name, "message": self.stored(on), "message_ts": on.key}
            self.fake.interact(self._interaction("message_action", person, typed=rest) | message)
            return
        command, text = (f"/{name}", rest) if f"/{name}" in self.fake.slash_commands else ("/askedbefore", text)
        handles = self._interaction("slash", person)
        self.fake.interact(
            {name: handles[name] for name in ("trigger_id", "response_url")}
            | {"command": command, "text": escaped(text), "user_id": person.id, "user_name": person.name.lower()}
            | {"channel_id": self.id, "channel_name": handles["channel"]["name"], "team_id": TEAM},
            "slash_commands",
        )

    def edit(self, message, text):
        message.text = text
        self.change(message, text=escaped(text), edited={"user": message.author.id, "ts": self.fake.ts()})

    def unfurl(self, message):
        self.change(message, attachments=[{"title": "A preview"}])

    def change(self, message, **fields):
        before, message.payload = message.payload, message.payload | fields
        self._event("message", subtype="message_changed", message=message.payload, previous_message=before)

    def delete(self, message):
        message.is_deleted = True
        if self.thread(message.key):
            self.change(message, **TOMBSTONE)
        else:
            self._event("message", subtype="message_deleted", deleted_ts=message.key, previous_message=message.payload)

    def react(self, person, message, emoji="👍", remove=False):
        name, item = EMOJI.get(emoji, emoji), {"type": "message", "channel": self.id, "ts": message.key}
        reaction = {"name": name, "users": [person.id]}
        others = [each for each in message.payload.get("reactions", []) if each != reaction]
        message.payload = message.payload | {"reactions": others if remove else [*others, reaction]}
        kind = "reaction_removed" if remove else "reaction_added"
        self.fake.deliver({"type": kind, "user": person.id, "reaction": name, "item": item})

    def press(self, person, message, label):
        action = {"type": "button", "action_id": "a", "block_id": "b", "value": message.buttons[label]}
        container = {"type": "message", "message_ts": message.key or self.fake.ts(), "is_ephemeral": not message.key}
        container |= {"channel_id": self.id} | ({"thread_ts": message.thread} if message.thread else {})
        pressed = {"actions": [action], "container": container} | ({"message": message.payload} if message.key else {})
        self.fake.interact(self._interaction("block_actions", person) | pressed)

    def join(self, person):
        self.members.append(person)
        self._event("member_joined_channel", user=person.id)

    def leave(self, person):
        self.members.remove(person)
        self._event("member_left_channel", user=person.id)

    def rename(self, title):
        self.title = title
        self.fake.deliver({"type": f"{self.kind}_rename", "channel": {"id": self.id, "name": title}})

    def add_bot(self, by=None):
        self.has_bot = True
        self._event("member_joined_channel", user=self.fake.bot.id, inviter=(by or self.members[0]).id)

    def remove_bot(self):
        self._event(f"{self.kind}_left")
        self.has_bot = False

    def make_private(self):
        self.private = True
        self.record(self.members[0], "", {"subtype": "channel_convert_to_private", "text": "made this private"})

    def share(self):
        self.shared = True
        self._event("channel_shared", connected_team_id="T0OTHER")

    def change_id(self):
        old, self.id = self.id, f"C{next(self.fake.ids)}"
        self.fake.rooms[self.id] = self.fake.rooms.pop(old)
        self.fake.deliver({"type": "channel_id_changed", "old_channel_id": old, "new_channel_id": self.id})

    def record(self, person, text, content, thread=None, ago=None):
        payload = {"user": person.id, "ts": self.fake.ts(ago), "team": "T0OTHER" if person.outsider else TEAM} | content
        if person.bot:
            payload |= {"bot_id": f"B{person.id}", "bot_profile": {"name": person.name}}
        if thread:
            payload |= {"thread_ts": thread, "parent_user_id": self.messages[thread].author.id}
        message = Message(self, payload["ts"], person, text, thread, thread, payload=payload)
        self.messages[message.key] = message
        self._event("message", **payload)
        return message

    def thread(self, root):
        return [each for each in list(self.messages.values()) if each.thread == root and not each.is_deleted]

    def stored(self, message):
        """Return a message as the Web API gives it, or None if no trace of it is left."""
        if replies := self.thread(message.key):
            counts = {"thread_ts": message.key, "reply_count": len(replies), "latest_reply": replies[-1].key}
            return message.payload | counts
        return None if message.is_deleted else message.payload

    def _event(self, kind, **fields):
        if self.has_bot:
            event = {"type": kind, "channel": self.id, "channel_type": self.kind, "ts": self.fake.ts()} | fields
            self.fake.deliver(event, is_ext_shared_channel=self.shared)

    def _interaction(self, kind, person, typed=""):
        trigger = f"trigger.{next(self.fake.ids)}"
        self.fake.triggers[trigger] = (self, person, typed)
        return {
            "type": kind,
            "team": {"id": TEAM},
            "user": {"id": person.id, "name": person.name.lower(), "team_id": TEAM},
            "channel": {"id": self.id, "name": "directmessage" if self.is_direct else self.title},
            "trigger_id": trigger,
            "response_url": f"{self.fake.url}/respond/{trigger}",
        }


class FakeSlack(FakePlatform):
    name = "slack"
    token = "xoxb-fake-SLACK-secret-0123456789"
    app_token = "xapp-fake-SLACK-app-secret-0123456789"
    signing_secret = "5ec2e7" * 5 + "00"
    aliases = {  # noqa: RUF012
        "send": {"chat.postMessage", "chat.postEphemeral", "respond"},
        "describe": {"conversations.info"},
        "membership": {"users.conversations"},
    }

    def __init__(self, **options):
        super().__init__(**options)
        self.bot = Person("U0BOT", "slack:U0BOT", "askedbefore", "<@U0BOT>", bot=True)
        self.people[self.bot.id] = self.bot
        app = manifest()
        self.scopes = set(app["oauth_config"]["scopes"]["bot"])
        self.subscriptions = {*app["settings"]["event_subscriptions"]["bot_events"], "app_mention"}
        self.shortcuts = {each["callback_id"] for each in app["features"]["shortcuts"]}
        self.slash_commands = {each["command"] for each in app["features"]["slash_commands"]}
        self.page_size = 1000
        self.hidden_before = 0.0
        """A free plan hides the messages from before this time."""
        self.socket_mode = not self.webhooks
        """The switch in the app's settings."""
        self.triggers = {}
        self.sockets = []
        self._tickets = set()
        self._stamps = set()

    @property
    def settings(self):
        way_in = {"signing_secret": self.signing_secret} if self.webhooks else {"app_token": self.app_token}
        addresses = {"api_url": f"{self.url}/api/", "webhook_url": self.webhook_url}
        return way_in | addresses | {"bot_token": self.token, "timeout": self.timeout, "send_interval": 0}

    def platform(self, **settings):
        return SlackPlatform(SlackSettings(**self.settings | settings), self.webhooks)

    def signed(self, body, content_type=JSON, ago=0):
        """Return the headers of a request."""
        stamp = str(int(time.time() - ago))
        signature = hmac.new(self.signing_secret.encode(), f"v0:{stamp}:{body}".encode(), "sha256").hexdigest()
        return {
            "Content-Type": content_type,
            "X-Slack-Request-Timestamp": stamp,
            "X-Slack-Signature": f"v0={signature}",
        }

    def person(self, name, **traits):
        id = f"U{next(self.ids)}"
        self.people[id] = Person(id, f"slack:{id}", name, f"<@{id}>", **traits)
        return self.people[id]

    def group(self, title, *members, invited_by=None, **traits):
        room = SlackRoom(self, f"C{next(self.ids)}", title, members, **traits)
        room.has_bot = False
        joining = {"subtype": "channel_join", "text": "has joined the channel"}
        room.record(members[0], "", joining, ago=timedelta(days=1000))
        room.add_bot(invited_by)
        return room

    def direct(self, person):
        id = f"D{person.id}"
        return self.rooms.get(id) or SlackRoom(self, id, person.name, [person], is_direct=True)

    def make_guest(self, person):
        person.guest = True
        self.deliver({"type": "user_change", "user": self._user(person)})

    def disconnect(self):
        for socket in list(self.sockets):
            self._run(socket.close())

    def refresh(self):
        """Ask for a new connection, as Slack does every few hours."""
        self._run(self.sockets[0].send_json({"type": "disconnect", "reason": "refresh_requested"}))

    def ts(self, ago=None):
        with self.changed:
            stamp = round(self.now(ago) * 10**6)
            while stamp in self._stamps:
                stamp += 1
            self._stamps.add(stamp)
        return f"{stamp // 10**6}.{stamp % 10**6:06}"

    def deliver(self, event, **fields):
        """Send an event, if the manifest subscribes to it."""
        kind = event["type"]
        if kind == "message":
            kind = {"im": "message.im", "group": "message.groups"}.get(event.get("channel_type"), "message.channels")
        if kind in self.subscriptions:
            body = {"type": "event_callback", "team_id": TEAM, "event_id": f"Ev{next(self.ids)}", "event": event}
            for _ in range(1 + self.repeat_events):
                self.interact(body | fields, "events_api")

    def interact(self, payload, kind="interactive"):
        id = f"envelope-{next(self.ids)}"
        self.enqueue(id, {"envelope_id": id, "type": kind, "payload": copy.deepcopy(payload)})

    def upload(self, name, data):
        id = f"F{next(self.ids)}"
        self.files[id] = data
        file = {"id": id, "name": name, "size": len(data), "mode": "hosted", "url_private": f"{self.url}/files/{id}"}
        return file | {"mimetype": mimetypes.guess_type(name)[0] or "application/octet-stream"}

    # The Web API.

    def api_auth_test(self):
        names = {"url": "https://example-team.slack.com/", "team": "Example Team", "user": self.bot.name}
        return names | {"team_id": TEAM, "user_id": self.bot.id, "bot_id": f"B{self.bot.id}"}

    def api_apps_connections_open(self):
        self._tickets.add(ticket := str(next(self.ids)))
        return {"url": f"{self.url.replace('http', 'ws')}/socket/{ticket}"}

    def api_users_info(self, user):
        if user not in self.people:
            raise Rejection("user_not_found")
        return {"user": self._user(self.people[user])}

    def api_users_list(self, **paging):
        return self._page("members", [self._user(each) for each in self.people.values() if not each.outsider], **paging)

    def api_users_conversations(self, user=None, types="public_channel", exclude_archived=False, **paging):
        person = self.people.get(user or self.bot.id)
        rooms = [
            room
            for room in self.rooms.values()
            if not room.is_direct and ("private_channel" if room.private else "public_channel") in types
            if (room.has_bot if person is self.bot else person in room.members) and (room.has_bot or not room.private)
        ]
        return self._page("channels", [{"id": room.id, "name": room.title} for room in rooms], **paging)

    def api_conversations_info(self, channel):
        room = self._room(channel, as_member=False)
        if room.is_direct:
            return {"channel": {"id": room.id, "is_im": True, "user": room.members[0].id}}
        facts = {"is_private": room.private, "is_ext_shared": room.shared, "is_shared": room.shared}
        return {"channel": {"id": room.id, "name": room.title, "is_channel": True, "is_member": room.has_bot} | facts}

    def api_conversations_members(self, channel, **paging):
        room = self._room(channel, as_member=False)
        return self._page("members", [each.id for each in room.members + [self.bot] * room.has_bot], **paging)

    def api_conversations_open(self, users):
        return {"channel": {"id": self.direct(self.people[users]).id}}

    def api_conversations_history(self, channel, **options):
        room = self._room(channel)
        roots = [each for each in room.messages.values() if not each.thread or "broadcast" in str(each.payload)]
        return self._messages(room, sorted(roots, key=lambda each: float(each.key), reverse=True), **options)

    def api_conversations_replies(self, channel, ts, **options):
        room = self._room(channel)
        if ts not in room.messages or not room.stored(room.messages[ts]) or float(ts) < self.hidden_before:
            raise Rejection("thread_not_found")
        return self._messages(room, [room.messages[ts], *room.thread(ts)], **options)

    def api_chat_postMessage(self, channel, thread_ts=None, **content):
        room, seen = self._room(channel), read_message(content)
        require(content.get("unfurl_links") is False and content.get("unfurl_media") is False, "links would unfurl")
        require(thread_ts not in room.messages or not room.messages[thread_ts].thread, "threads are flat")
        self.limit_flood(room)
        thread = thread_ts if thread_ts in room.messages else None
        message = room.record(self.bot, seen["text"], {"text": content["text"], "blocks": content["blocks"]}, thread)
        vars(message).update(seen)
        return {"channel": room.id, "ts": room.show(message).key}

    def api_chat_postEphemeral(self, channel, user, **content):
        room = self._room(channel)
        if self.people.get(user) not in room.members:
            raise Rejection("user_not_in_channel")
        return self._whisper(room, self.people[user], content)

    def api_chat_update(self, channel, ts, **content):
        message, seen = self._own_message(channel, ts, "cant_update_message"), read_message(content)
        vars(message).update(seen, edits=message.edits + 1)
        message.room.change(message, text=content["text"], blocks=content["blocks"])
        return {"ts": ts}

    def api_chat_delete(self, channel, ts):
        message = self._own_message(channel, ts, "cant_delete_message")
        message.room.delete(message)
        return {"ts": ts}

    def api_views_open(self, trigger_id, view):
        """The person fills in the dialog with what the test gave, and submits it."""
        check_view(view)
        _, person, typed = self.triggers[trigger_id]
        values = {
            block["block_id"]: {block["element"]["action_id"]: {"type": "plain_text_input", "value": typed or None}}
            for block in view["blocks"]
            if block["type"] == "input"
        }
        view = view | {"id": f"V{next(self.ids)}", "team_id": TEAM, "state": {"values": values}}
        who = {"team": {"id": TEAM}, "user": {"id": person.id, "name": person.name.lower()}}
        self.interact({"type": "view_submission", "trigger_id": f"trigger.{next(self.ids)}", "view": view} | who)
        return {"view": view}

    # The server.

    def routes(self):
        return [
            web.post("/api/{method}", self._call),
            web.post("/respond/{trigger}", self._respond),
            web.get("/files/{id}", self._file),
            web.get("/socket/{ticket}", self._socket),
        ]

    def success(self, result):
        return web.json_response({"ok": True} | result, headers={"x-oauth-scopes": ",".join(sorted(self.scopes))})

    def failure(self, rejection):
        body = {"ok": False, "error": rejection.error} | rejection.details
        if rejection.status == 429:
            return web.json_response(body, status=429, headers={"Retry-After": str(self.retry_after)})
        return web.json_response(body, status=404 if rejection.status == 404 else 200)

    async def _call(self, request):
        method = request.match_info["method"]
        arguments = await request.json() if request.content_type == "application/json" else dict(await request.post())
        token = arguments.pop("token", None) or request.headers.get("Authorization", "").removeprefix("Bearer ")

        def carry_out():
            if self.is_revoked or token != (self.app_token if method == "apps.connections.open" else self.token):
                raise Rejection("token_revoked" if self.is_revoked else "invalid_auth")
            handler = getattr(self, f"api_{method.replace('.', '_')}", None)
            require(handler, "the fake does not know this method")
            check_request(specification(f"slack-methods-2026/{method}.json"), arguments, self.scopes)
            return handler(**arguments)

        return await self.answer(request, method, carry_out)

    async def _respond(self, request):
        content = await request.json()

        def carry_out():
            require("Authorization" not in request.headers, "a response URL needs no token")
            require(content.get("replace_original") is False, "this would replace the message with the button")
            require(content.get("response_type") == "ephemeral", "everyone would see this")
            if request.match_info["trigger"] not in self.triggers:
                raise Rejection("expired_url", 404)
            room, person, _ = self.triggers[request.match_info["trigger"]]
            return self._whisper(room, person, content)

        return await self.answer(request, "respond", carry_out)

    async def _file(self, request):
        self.calls.append("download")
        if request.headers.get("Authorization") != f"Bearer {self.token}" or "files:read" not in self.scopes:
            raise web.HTTPFound("/sign-in")
        return web.Response(body=self.files[request.match_info["id"]])

    async def _socket(self, request):
        self._tickets.remove(request.match_info["ticket"])
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        self.sockets.append(socket)
        await socket.send_json({"type": "hello", "num_connections": len(self.sockets)})
        pushing = asyncio.create_task(self._push(socket))
        try:
            async for frame in socket:
                self.acknowledge(json.loads(frame.data)["envelope_id"])
        finally:
            self.sockets.remove(socket)
            pushing.cancel()
        return socket

    async def _push(self, socket):
        """Send each envelope, and again while it is unacknowledged. Unlike Slack, this never gives up."""
        due = {}
        with suppress(ConnectionError):
            while True:
                self.news.clear()
                for id, event in list(self.unacknowledged.items()) if self.socket_mode else ():
                    if due.get(id, 0) <= time.monotonic():
                        due[id] = time.monotonic() + self.redelivery_delay
                        event["attempt"] = event.get("attempt", -1) + 1
                        await socket.send_json(event["body"] | {"retry_attempt": event["attempt"]})
                with suppress(TimeoutError):
                    async with asyncio.timeout(self.redelivery_delay / 2):
                        await self.news.wait()

    async def post_due(self):
        """Post each payload. An event that fails is tried again behind later ones, and anything else is lost."""
        for id, event in [] if self.socket_mode else list(self.unacknowledged.items()):
            if event.get("due", 0) > time.monotonic():
                continue
            kind, payload = event["body"]["type"], event["body"]["payload"]
            form = payload if kind == "slash_commands" else {"payload": json.dumps(payload)}
            body, content_type = (json.dumps(payload), JSON) if kind == "events_api" else (urlencode(form), FORM)
            event["attempt"] = event.get("attempt", -1) + 1
            retry = {"X-Slack-Retry-Num": str(event["attempt"])} if event["attempt"] else {}
            status, text = await self.post(self.webhook_url, body, self.signed(body, content_type) | retry)
            if status == 200 and text:
                self.violations.append(f"a member would see the response {text!r}")
            if status == 200 or kind != "events_api":
                self.acknowledge(id)
            event["due"] = time.monotonic() + self.redelivery_delay

    def _whisper(self, room, person, content):
        thread = content.get("thread_ts")
        require(not thread or room.thread(thread), "nobody sees an ephemeral message in a thread without replies")
        room.show(Message(room, None, self.bot, thread=thread, only_for=person, **read_message(content)))
        return {"message_ts": self.ts()}

    def _user(self, person):
        facts = {"is_bot": person.bot, "is_restricted": person.guest, "is_ultra_restricted": False}
        names = {"name": re.sub(r"\W", "", person.name.lower()), "profile": {"display_name": person.name}}
        return {"id": person.id, "team_id": "T0OTHER" if person.outsider else TEAM} | facts | names

    def _room(self, id, as_member=True):
        room = self.rooms.get(id)
        if not room or (not room.has_bot and (room.private or room.is_direct)):
            raise Rejection("channel_not_found")
        if as_member and not room.has_bot:
            raise Rejection("not_in_channel")
        return room

    def _own_message(self, channel, ts, error):
        if not (message := self._room(channel).find(ts)):
            raise Rejection("message_not_found")
        if message.author is not self.bot:
            raise Rejection(error)
        return message

    def _messages(self, room, messages, oldest="0", latest="inf", inclusive="0", **paging):
        def is_wanted(ts):
            is_edge = inclusive in ("1", "true") and ts in (oldest, latest)
            return float(ts) >= self.hidden_before and (is_edge or float(oldest) < float(ts) < float(latest))

        stored = [room.stored(message) for message in messages if is_wanted(message.key)]
        return self._page("messages", [each for each in stored if each], **paging)

    def _page(self, name, items, cursor="", limit=100):
        require(int(limit) <= (999 if name == "messages" else 1000), "invalid_limit")
        start = int(cursor or 0)
        end = start + min(int(limit), self.page_size)
        return {name: items[start:end], "response_metadata": {"next_cursor": str(end) if end < len(items) else ""}}
