"""Find the short answer in a long past answer."""

from collections.abc import Iterator
from contextlib import suppress

from knowledge.community import Community
from knowledge.reading.query import Query
from nlu.answer_types import fit
from nlu.cache import SetupError
from nlu.labels import Form
from nlu.language import is_english
from nlu.loading import NotReady
from nlu.reader import Reader
from nlu.reading import Reading
from nlu.runtime import side_by_side
from nlu.sentences import sentences

_LONG = 300
_STRETCH, _STRETCHES_READ = 700, 2
_SURE_MARGIN = 4.0


def short_answer_in(community: Community, reading: Reading, text: str) -> str | None:
    """A past answer never waits for the reader: until that is there, it goes out as it is."""
    is_wanted = len(text) > _LONG and reading.type.form in (Form.FACTOID, Form.LIST)
    if is_wanted and is_english(text) and is_english(reading.text):
        with suppress(NotReady, SetupError):
            return _read(community.shelf.load(Reader), Query.of(reading, community.models.classifier), text)
    return None


def _read(reader: Reader, query: Query, text: str) -> str | None:
    stretches = sorted(_stretches(text), key=lambda each: -query.overlap(each))[:_STRETCHES_READ]
    extracts = side_by_side(lambda each: reader.read(query.text, each), stretches)
    margin, short = max(
        (each.margin, said[each.start : each.end]) for each, said in zip(extracts, stretches, strict=True)
    )
    return short if margin >= _SURE_MARGIN and short in text and fit(query.fine, short, query.text) >= 0 else None


def _stretches(text: str) -> Iterator[str]:
    stretch = ""
    for sentence in sentences(text):
        if stretch and len(stretch) + len(sentence) > _STRETCH:
            yield stretch
            stretch = ""
        stretch = f"{stretch} {sentence}".lstrip()
    yield stretch
