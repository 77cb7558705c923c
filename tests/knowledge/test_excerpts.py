import re
from dataclasses import fields

import pytest

from knowledge.decision import Quote
from knowledge.excerpts import Excerpt, references, signed
from knowledge.quoting import part_of

TEXT = "Never cut:\n- **PVC** sheets\n- [carbon](https://example.org) fibre\n\nThe key is on my desk."


@pytest.mark.parametrize(
    ("short", "kept"), [("PVC sheets, carbon fibre", []), ("Ana's desk", []), ("The key", []), ("yes", ["yes"])]
)
def test_a_short_answer_is_restored_without_a_copy_of_any_members_words(short, kept):
    blank = dict.fromkeys(field.name for field in fields(Quote))
    quote = part_of(Quote(**blank | {"whole": TEXT, "author": "Ana", "short": short}), (0, 10))

    excerpt = Excerpt(**references([quote])[0]["excerpt"])

    assert (excerpt.within(TEXT), excerpt.short_within([signed(TEXT, "Ana")])) == ("Never cut:", short)
    assert [part for part in excerpt.short if isinstance(part, str) and re.search(r"\w", part)] == kept
