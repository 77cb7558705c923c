from datetime import timedelta
from knowledge.tables.messages import Message

WINDOW = 100
LONGEST_GAP = timedelta(days=2)


class Flow:
    def __init__(self, earlier: list[Message]) -> None:
        self.last = earlier[-1] if earlier else None

    def add(self, message: Message, *, infer: bool) -> None:
        last, self.last = self.last, message
        if infer and last and not message.reply_to and message.sent_at and last.sent_at:
            if message.sent_at - last.sent_at < timedelta(minutes=10):
                message.follows = last.key
