"""What both fake platforms share: the server, the faults, and the people, rooms and messages that a test handles."""

import asyncio
import itertools
import json
import os
import threading
import time
from collections import defaultdict, deque
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from aiohttp import ClientError, ClientSession, web

from bot.adapter.webhooks import Webhooks, WebhookSettings

PATIENCE = 60
SHARED = Path(os.environ.get("ASKEDBEFORE_SHARED") or Path(__file__).parents[3] / "shared")


@cache
def specification(name):
    """Return a file of the platforms' API specifications, or None where the samples are absent."""
    path = SHARED / "samples/api-specs" / name
    return json.loads(path.read_text("utf-8")) if path.exists() else None


class Rejection(Exception):
    """The platform's own error for a request."""

    def __init__(self, error, status=400, **details):
        self.error, self.status, self.details = error, status, details


class Violation(Rejection):
    """A request that breaks the specification or a documented limit. It also fails the test."""


def require(condition, error):
    if not condition:
        raise Violation(error)


@dataclass(eq=False)
class Person:
    id: str | int
    key: str
    name: str
    mention: str
    guest: bool = False
    outsider: bool = False
    bot: bool = False


@dataclass(eq=False)
class Message:
    """A message as a member sees it."""

    room: "Room" = field(repr=False)
    key: str | None
    author: Person = field(repr=False)
    text: str
    reply_to: str | None = None
    thread: str | None = None
    only_for: Person | None = None
    quote: str | None = None
    code: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    buttons: dict[str, str] = field(default_factory=dict)
    """Each label's value."""
    options: list[str] = field(default_factory=list)
    """A quiz poll's options. `right` and `explanation` show once a member has voted."""
    right: str | None = None
    explanation: str | None = None
    is_closed: bool = False
    notifies: set[str] = field(default_factory=set)
    is_deleted: bool = False
    edits: int = 0
    payload: dict = field(default_factory=dict, repr=False)


class Room:
    def __init__(self, fake, id, title, members, *, private=False, is_direct=False):
        self.fake, self.id, self.title, self.members = fake, id, title, list(members)
        self.private, self.is_direct = private, is_direct
        self.has_bot = True
        self.messages = {}
        self.replies = []
        self._read = 0
        fake.rooms[id] = self

    @property
    def key(self):
        return f"{self.fake.name}:{self.id}"

    def next_reply(self):
        self.fake.wait(lambda: len(self.replies) > self._read, f"a reply in {self.title}")
        self._read += 1
        return self.replies[self._read - 1]

    def find(self, key):
        message = self.messages.get(str(key))
        return message if message and not message.is_deleted else None

    def show(self, message):
        """Put one of the bot's messages in front of the members."""
        self.replies.append(message)
        self.fake.sent.append(message)
        return message


class FakePlatform:
    """A server on a free loopback port, in a thread of its own. Requests are handled one at a time."""

    name: str
    aliases: dict[str, set[str]]
    """The API methods that "send", "describe" and "membership" stand for."""

    def __init__(self, timeout=30, http=False):
        """With `http`, the bot is set up to receive through a webhook."""
        self.timeout = timeout
        self.webhooks = Webhooks(WebhookSettings(webhook_host="127.0.0.1", webhook_port=0)) if http else None
        self.webhook_url = self.webhooks and f"http://127.0.0.1:{self.webhooks.port}/hooks/{self.name}"
        self.redelivery_delay = 3.0
        self.clock = lambda: datetime.now(UTC)
        self.people, self.rooms, self.files = {}, {}, {}
        self.sent, self.calls, self.ack_times, self.violations = [], [], [], []
        self.repeat_events = False
        self.flood = None
        """(messages, seconds) that one chat may get."""
        self.retry_after = 1
        self.is_revoked = False
        self.unacknowledged = {}
        self.changed = threading.Condition()
        self.ids = itertools.count(1001)
        self._held = None
        self._faults = []
        self._send_times = defaultdict(deque)

    def __enter__(self):
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()
        self._run(self._start())
        return self

    def __exit__(self, error_type, *_):
        self._run(self._stop())
        if self.webhooks:
            self.webhooks.__exit__()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()
        assert error_type or not self.violations, self.violations

    @property
    def env(self):
        """The settings for a bot in another process, which takes over the webhook's port."""
        own = {
            f"ASKEDBEFORE_{self.name}_{name}".upper(): str(value)
            for name, value in self.settings.items()
            if value is not None
        }
        if self.webhooks:
            self.webhooks.__exit__()
            own["ASKEDBEFORE_WEBHOOK_PORT"] = str(self.webhooks.port)
        return own

    def wait(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE
        # The condition runs unlocked and on a timer too, because it may concern the bot's side.
        while not (result := condition()):
            assert time.monotonic() < deadline, f"gave up waiting for {what}; violations: {self.violations}"
            with self.changed:
                self.changed.wait(0.02)
        return result

    def settle(self):
        self.wait(lambda: not self.unacknowledged, "every event to be acknowledged")

    def fail(self, what, how, times=1):
        """Answer the next calls with an HTTP status, or carry them out and then "drop" the line or "timeout"."""
        with self.changed:
            self._faults += [(self.aliases.get(what, {what}), how)] * times

    def revoke(self):
        self.is_revoked = True

    def refuse_connections(self):
        self._run(self._site.stop())

    def restore(self):
        self.is_revoked = False

    @contextmanager
    def losing_events(self):
        """Yield a function that delivers them after all, late."""
        self._held = held = []
        try:
            yield lambda: [self.enqueue(*each) for each in held]
        finally:
            self._held = None

    def now(self, ago=None):
        return (self.clock() - (ago or timedelta())).timestamp()

    def acknowledge(self, key):
        with self.changed:
            if event := self.unacknowledged.pop(key, None):
                self.ack_times.append(time.monotonic() - event["queued_at"])
            self.changed.notify_all()

    def enqueue(self, key, body):
        if self._held is not None:
            self._held.append((key, body))
        else:
            with self.changed:
                self.unacknowledged[key] = {"body": body, "queued_at": time.monotonic()}
            self.loop.call_soon_threadsafe(self.news.set)

    def limit_flood(self, room):
        if self.flood:
            count, seconds = self.flood
            times = self._send_times[room.id]
            while times and times[0] < time.monotonic() - seconds:
                times.popleft()
            if len(times) >= count:
                raise Rejection("ratelimited", 429)
            times.append(time.monotonic())

    async def answer(self, request, method, carry_out):
        """Respond to an API call, through whichever fault is due."""
        with self.changed:
            self.calls.append(method)
            fault = next((fault for fault in self._faults if method in fault[0]), None)
            if fault:
                self._faults.remove(fault)
            how = fault and fault[1]
            try:
                if how == 429:
                    raise Rejection("ratelimited", 429)
                if isinstance(how, int):
                    # A proxy's error page may well repeat the address, and with it Telegram's token.
                    return web.Response(status=how, text=f"<html>{request.path} failed</html>")
                response = self.success(carry_out())
            except Rejection as rejection:
                if isinstance(rejection, Violation):
                    self.violations.append(f"{method}: {rejection.error}")
                response = self.failure(rejection)
            finally:
                self.changed.notify_all()
        if how == "drop":
            request.transport.abort()
        elif how == "timeout":
            await asyncio.sleep(self.timeout + PATIENCE)
        return response

    async def post(self, url, body, headers):
        """Make a webhook's request. Return the response's status and text, or the error in place of the status."""
        assert urlsplit(url).hostname == "127.0.0.1"
        try:
            async with self._client.post(url, data=body, headers=headers, allow_redirects=False) as response:
                return response.status, await response.text()
        except ClientError as error:
            return type(error).__name__, ""

    def request(self, body, headers, url=None):
        return self._run(self.post(url or self.webhook_url, body, headers))

    async def _keep_posting(self):
        while True:
            await self.post_due()
            await asyncio.sleep(0.002 if self.webhooks else 0.1)

    async def _stop(self):
        await self._runner.cleanup()
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()
        await self._client.close()

    async def _start(self):
        self.news = asyncio.Event()
        self._client = ClientSession()
        self._pushing = asyncio.create_task(self._keep_posting())
        application = web.Application()
        application.add_routes(self.routes())
        self._runner = web.AppRunner(application, access_log=None, handler_cancellation=True, shutdown_timeout=0.01)
        await self._runner.setup()
        self._site = web.TCPSite(self._runner, "127.0.0.1", 0)
        await self._site.start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(PATIENCE)
