"""Keep a small database of this release, for later ones to open: `python -m tests.releases.make`.

Run it for each release that has a new migration, with PostgreSQL's `pg_config` on the PATH. Its people are invented.
"""

import re
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from bot.importing import import_paths
from knowledge.community import ModelShelf
from knowledge.database import REVISIONS, Database
from knowledge.importers.options import ImportOptions
from knowledge.moving import copy_all
from tests.bot.chat.scene import REWORDED, staged
from tests.fakes.telegram import FakeTelegram
from tests.postgresql import Server, find_programs

FOLDER = Path(__file__).parent
# What only the latest PostgreSQL can read.
_TOO_NEW = r"(?m)^(\\restrict|\\unrestrict|SET transaction_timeout) .*\n"
_FILES = {
    "faq.csv": "question,answer\nWhen does the canteen open?,At noon.\n",
    "facts.csv": "subject,relation,object\nWalter Okoye,runs,Wood Shop\n",
    "handbook.md": "# Handbook\n\n## Lockers\n\nA locker costs 5 euros a month. Dalia Haddad is the treasurer.\n",
}


def live_a_little(scene, folder):
    """Leave rows in as many tables as possible, a deleted thread's id behind, and work that is still to be done."""
    for name, text in _FILES.items():
        (folder / name).write_text(text)
    import_paths(scene.community, [folder / name for name in _FILES], ImportOptions(share=("all",)))
    room = scene.group(mode="auto")
    _, answered = scene.talk(room)
    scene.command(room, scene.olga, "moderator", on=answered)
    reply = scene.ask(room, scene.cat)
    scene.press(room, scene.cat, reply, next(iter(reply.buttons)))
    scene.talk(room, "Where does the quokka sleep?", "It sleeps under the stairs, beside the boiler.")
    scene.command(room, scene.ann, "forgetme confirm")
    asked = room.say(scene.cat, "Where can I park my bicycle?")
    room.say(scene.bob, "Put it in the yard behind the kitchen.", reply_to=asked)
    scene.settle(minutes=15)
    room.command(scene.cat, "help")
    scene.think()
    room.say(scene.olga, REWORDED, mention=True)
    scene.fake.settle()


def main():
    with tempfile.TemporaryDirectory() as folder, ModelShelf() as shelf:
        with staged(FakeTelegram, Path(folder, "home"), shelf) as scene:
            live_a_little(scene, Path(folder))
        with closing(sqlite3.connect(scene.database.path)) as connection:
            dump = "\n".join(connection.iterdump()).replace(folder, "/data")
        (FOLDER / f"{REVISIONS[-1]}.sqlite.sql").write_text(dump + "\n")
        with Server(find_programs()) as server, closing(Database(scene.database.path, url := server.create())) as copy:
            copy_all(scene.database, copy)
            dump = subprocess.check_output([server.programs / "pg_dump", "--no-owner", url], text=True)
        dump = re.sub(_TOO_NEW, "", dump)
        (FOLDER / f"{REVISIONS[-1]}.postgresql.sql").write_text(dump.replace(folder, "/data"))


if __name__ == "__main__":
    main()
