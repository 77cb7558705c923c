"""Run an adapter against its fake, with a list in place of the inbox."""

import asyncio
import threading
from contextlib import contextmanager, suppress

from bot.reply import Reply, Span


def note(text, **parts):
    return Reply(((Span(text),),), **parts)


class Inbox:
    def __init__(self, fake, platform):
        self.fake, self.platform = fake, platform
        self.keys, self.events = [], {}
        self.before_commit = lambda: None

    def accept(self, batch):
        self.before_commit()
        for key, event in batch:
            self.keys.append(key)
            self.events.setdefault(key, event)

    def take(self):
        """Return the events since the last call, once all are acknowledged."""
        self.fake.settle()
        taken, self.events = list(self.events.values()), {}
        return taken

    def last(self):
        return self.take()[-1]


@contextmanager
def listening(fake, **options):
    inbox = Inbox(fake, fake.platform(**options))
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        loop = runner.get_loop()
        task = loop.create_task(inbox.platform.receive(inbox.accept))

        def run():
            with suppress(asyncio.CancelledError):
                loop.run_until_complete(task)

        thread = threading.Thread(target=run)
        thread.start()
        try:
            yield inbox
        finally:
            loop.call_soon_threadsafe(task.cancel)
            thread.join()
