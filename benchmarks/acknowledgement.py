"""Time `serve`'s acknowledgements while another process imports: `python -m benchmarks.acknowledgement [MESSAGES]`."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.report import print_table
from tests.fakes.slack import FakeSlack
from tests.fakes.telegram import FakeTelegram

_PROGRAM = Path(sys.executable).with_name("askedbefore")
_EVENTS_PER_SECOND = 5
_VERBS = "install reset export rename share delete upgrade configure restore connect".split()
_THINGS = "account backup printer invoice calendar mailbox report password laptop project".split()


def write_export(path: Path, size: int) -> None:
    """An invented Telegram group, in rounds of a question, its answer, thanks and small talk."""
    chance, messages = random.Random(1), []
    for number in range(1, size + 1):
        verb, thing = chance.choice(_VERBS), f"{chance.choice(_THINGS)} {number}"
        turn = (number - 1) % 4
        text = (f"How do I {verb} the {thing}?", f"Open Settings and {verb} it under {thing}.", "Thanks!", "Nice day")[
            turn
        ]
        author = (number - 1) // 4 % 200 + turn % 2
        message = {"id": number, "type": "message", "date_unixtime": str(1_700_000_000 + 60 * number), "text": text}
        message |= {"from": f"Member {author}", "from_id": f"user{author + 1}"}
        messages.append(message | ({"reply_to_message_id": number - 1} if turn in (1, 2) else {}))
    path.write_text(json.dumps({"name": "Invented", "type": "private_supergroup", "id": 1, "messages": messages}))


def run(size: int = 100_000) -> None:
    with tempfile.TemporaryDirectory() as folder, FakeTelegram() as telegram, FakeSlack() as slack:
        write_export(export := Path(folder, "result.json"), size)
        env = os.environ | telegram.env | slack.env | {"ASKEDBEFORE_HOME": f"{folder}/home"}
        rooms = [fake.group("help", fake.person("Ann")) for fake in (telegram, slack)]
        subprocess.run([_PROGRAM, "chats", "approve", rooms[0].key], env=env, check=True, stdout=subprocess.DEVNULL)
        with subprocess.Popen([_PROGRAM, "serve", "--port", "0"], env=env, stdout=subprocess.DEVNULL) as server:
            try:
                for room in rooms:
                    room.next_reply()
                    room.fake.settle()
                    room.fake.ack_times.clear()
                with subprocess.Popen([_PROGRAM, "import", export], env=env, stdout=subprocess.DEVNULL) as importer:
                    while importer.poll() is None:
                        room = random.choice(rooms)
                        room.say(room.members[0], f"How do I {random.choice(_VERBS)} my {random.choice(_THINGS)}?")
                        time.sleep(1 / _EVENTS_PER_SECOND)
                telegram.settle()
                slack.settle()
            finally:
                server.terminate()
        if importer.returncode:
            raise SystemExit("The import failed.")
        rows = [
            (f.name, len(f.ack_times), *np.percentile(f.ack_times, [50, 99, 100]).tolist()) for f in (telegram, slack)
        ]
    title = f"Seconds to acknowledge during an import of {size:,} messages (target: all under 1)"
    print_table(title, ("platform", "events", "median", "p99", "slowest"), rows)


if __name__ == "__main__":
    run(*map(int, sys.argv[1:]))
