"""What the person who imports can choose."""

from collections.abc import Callable
from dataclasses import dataclass

Progress = Callable[[str, int, int | None], None]
"""Is told what is being done, how much of it is done, and the total where that is known."""


@dataclass(frozen=True)
class ImportOptions:
    share: tuple[str, ...] = ()
    """The chats that may quote what is imported, or "all"."""
    chat: str | None = None
    """The live chat that an export is the history of."""
    base_url: str | None = None
    """The address of the site or workspace, for links to answers and passages."""
    upload: str | None = None
    """For an uploaded file, whose folder means nothing: who uploaded it. With its name, that identifies it."""
    as_document: bool = False
    """Read what is given as documents, whatever else it might be."""
    subject: str | None = None
    """Read what is given as tables of facts about the column with this heading."""
    may_write: Callable[[str], bool] = lambda _key: True
    """Whether the source with this key may be written to. An export can claim to be any chat."""
