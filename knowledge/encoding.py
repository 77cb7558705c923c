"""Keep the stored vectors in step with the community's encoder."""

from collections.abc import Sequence

import numpy as np
from sqlalchemy import func, select, update

from knowledge.changes import note_changes
from knowledge.community import Community
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.state import State
from knowledge.tables.threads import Phrasing, Thread
from nlu.focus import focus
from nlu.language import is_english
from nlu.runtime import Floats

_BATCH = 200
# The multilingual encoder reads English too, so it takes over well before other languages are the majority.
_FOREIGN_SHARE = 0.25


def packed(vector: Floats) -> bytes:
    return vector.astype(np.float16).tobytes()


def choose_encoder(community: Community, sample: Sequence[str], setting: str = "auto") -> str:
    """Settle the encoder, given a sample of texts about to be learned, and embed again what another one embedded."""
    current = community.models.encoder.name
    name = current if setting == "auto" else setting
    if setting == "auto" and current == "english" and _needs_multilingual(community, sample):
        name = "multilingual"
    if name != current:
        # Fetch it first: a switch to a model that cannot be had would silence the bot.
        community.shelf.get(name).encoder.encode([""])
        with community.database.write() as session:
            session.merge(State(name="encoder", value={"name": name}))
    _embed_again(community)
    return name


def _needs_multilingual(community: Community, sample: Sequence[str]) -> bool:
    with community.database.read() as session:
        stored = session.scalar(select(func.count(Phrasing.id))) or 0
    foreign = sum(not is_english(text) for text in sample)
    return foreign > _FOREIGN_SHARE * len(sample) and foreign >= min(stored * _FOREIGN_SHARE, 20)


def _embed_again(community: Community) -> None:
    encoder, done = community.models.encoder, 0
    stale = select(Phrasing.id, Phrasing.thread_id, Phrasing.text, Source.kind).join_from(Phrasing, Thread).join(Source)
    stale = stale.where(Phrasing.encoder != encoder.name)
    while True:
        with community.database.read() as session:
            rows = session.execute(stale.where(Phrasing.id > done).order_by(Phrasing.id).limit(_BATCH)).all()
        if not rows:
            return
        vectors = encoder.encode([row.text if row.kind is SourceKind.DOCUMENT else focus(row.text) for row in rows])
        with community.database.write() as session:
            for row, vector in zip(rows, vectors, strict=True):
                values = {"encoder": encoder.name, "vector": packed(vector)}
                session.execute(update(Phrasing).where(Phrasing.id == row.id).values(values))
            note_changes(session, (row.thread_id for row in rows))
        done = rows[-1].id
