"""Read a document of any format into passages. No database or model is needed."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from knowledge.documents.blocks import Block, Document, Kind, Part
from knowledge.documents.cutting import Passage, cut
from knowledge.documents.markdown import read_markdown
from knowledge.documents.masking import masked, masked_table
from knowledge.documents.pdf import read_pdf
from knowledge.documents.prose import tidy
from knowledge.documents.text import read_text
from knowledge.documents.webpage import is_generated_index, read_webpage
from knowledge.documents.word import read_word
from knowledge.importers.files import InputFile

MAX_TEXT_BYTES = 20 * 10**6

_READERS: dict[str, Callable[[InputFile], Document]] = {
    **dict.fromkeys((".md", ".markdown", ".mdx"), read_markdown),
    **dict.fromkeys((".txt", ".text", ".rst"), read_text),
    **dict.fromkeys((".html", ".htm", ".xhtml"), read_webpage),
    ".pdf": read_pdf,
    ".docx": read_word,
}


def is_document(file: InputFile) -> bool:
    return (file.suffix in _READERS or file.place.name == "README") and not (file.within and is_generated_index(file))


def read_document(path: Path) -> list[Passage]:
    """Return its passages in order, with secrets masked, or raise InputError."""
    file = InputFile(path, path)
    if passages := passages_of(parse(file), file):
        return passages
    raise file.error("holds no text.")


def parse(file: InputFile) -> Document:
    with file.reading("a document"):
        if file.suffix not in (".docx", ".pdf") and file.path.stat().st_size > MAX_TEXT_BYTES:
            raise file.error(f"is larger than {MAX_TEXT_BYTES // 10**6} MB, the limit for this format. Split it.")
        try:
            return _READERS.get(file.suffix, read_text)(file)
        except RecursionError:
            raise ValueError("it is nested too deeply") from None


def passages_of(document: Document, file: InputFile) -> list[Passage]:
    # Before cutting, which could part a key from the words that give it away.
    parts = list(map(_cleaned, document.parts))
    is_index = file.place.stem.lower() in ("index", "readme") and file.place.parent.name
    name = file.place.parent.name if is_index else file.place.stem
    return cut(parts, masked(tidy(document.title or name.replace("_", " "))))


def _cleaned(part: Part) -> Part:
    mask = masked_table if isinstance(part, Block) and part.kind is Kind.TABLE else masked
    return replace(part, text=mask(tidy(part.text)))
