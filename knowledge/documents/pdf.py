"""Read the lines of a PDF, each with its place and its type."""

import ctypes
import math
import re
import threading
from typing import Any

from knowledge.documents.blocks import Document
from knowledge.documents.layout import Cell, Line, laid_out
from knowledge.importers.files import InputFile

MAX_PAGES = 5000

# PDFium must never run on two threads at once, even for different files.
_LOCK = threading.Lock()
# It spells a hyphen at the end of a line as one of these, and then leaves out the line break.
_HYPHENS = "\x02\ufffe"
_WORD = re.compile(rf"[^\s{_HYPHENS}]+[{_HYPHENS}]?")
_SPELLING = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", **dict.fromkeys(_HYPHENS, "-")})
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi|cmbx|sfbx", re.IGNORECASE)
_FIXED_WIDTH = re.compile(rb"mon[ol](?!type)|courier|consol|menlo|cm(?:sl)?tt|sftt", re.IGNORECASE)
_WORDS_OF_A_STAMP = 8


def read_pdf(file: InputFile) -> Document:
    import pypdfium2

    with _LOCK:
        try:
            with pypdfium2.PdfDocument(file.read_bytes()) as pdf:
                if len(pdf) > MAX_PAGES:
                    raise file.error(f"has {len(pdf):,} pages, and the limit is {MAX_PAGES:,}. Split it.")
                pages, scans = zip(*(_page(pdf, number) for number in range(1, len(pdf) + 1)), strict=True)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise file.error("needs a password. Save a copy without one, and import that.") from None
            raise ValueError("it is damaged or is not a PDF") from error
    advice = "Have the text recognised first, with OCRmyPDF for example."
    if all(is_scan or not lines for lines, is_scan in zip(pages, scans, strict=True)):
        raise file.error(f"holds no text, as if it were scanned. {advice}")
    remark = f"has pages that are only pictures ({sum(scans):,}). If those are scans of text: {advice}"
    return Document(laid_out(pages), remark=remark if any(scans) else None)


def _page(pdf: Any, number: int) -> tuple[list[Line], bool]:
    """Return its lines, and whether it is a picture with no more text than a scanner's stamp."""
    from pypdfium2 import raw

    page = pdf[number - 1]
    text = page.get_textpage()
    # One by one, since the offsets in a page's whole text are not always those of its characters.
    codes = (raw.FPDFText_GetUnicode(text.raw, index) for index in range(text.count_chars()))
    words = list(_WORD.finditer("".join(chr(code) if 0 < code < 0x110000 else " " for code in codes)))
    rows: list[list[tuple[re.Match[str], float, float]]] = []
    above = box = raw.FS_RECTF()
    for word in words:
        box, end = raw.FS_RECTF(), raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(text.raw, word.start(), box)
        raw.FPDFText_GetLooseCharBox(text.raw, word.end() - 1, end)
        if not rows or not above.bottom <= (box.top + box.bottom) / 2 <= above.top or box.right < above.left:
            rows.append([])
        rows[-1].append((word, box.left, end.right))
        above = box
    lines = [_line(text.raw, row, number, page.get_height()) for row in rows]
    is_scan = len(words) <= _WORDS_OF_A_STAMP and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    page.close()
    return [line for line in lines if line.text], is_scan


def _line(text: Any, words: list[tuple[re.Match[str], float, float]], page: int, height: float) -> Line:
    samples = [words[0][0].start(), words[len(words) // 2][0].start(), words[-1][0].start()]
    sizes, fonts, baselines = zip(*(_type(text, index) for index in samples), strict=True)
    size = sorted(sizes)[1]
    cells: list[Cell] = []
    for word, left, right in words:
        spelled = word[0].translate(_SPELLING).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        if cells and left - cells[-1].right < size:
            cells[-1] = Cell(f"{cells[-1].text} {spelled}", cells[-1].left, right)
        else:
            cells.append(Cell(spelled, left, right))
    is_bold, is_code = (all(map(pattern.search, fonts)) for pattern in (_BOLD, _FIXED_WIDTH))
    return Line(tuple(cells), page, height - baselines[1], height, size, is_bold, is_code)


def _type(text: Any, index: int) -> tuple[float, bytes, float]:
    """Return a character's size, font and baseline. Many writers set type of size 1, and scale it."""
    from pypdfium2 import raw

    matrix, font, x, y = raw.FS_MATRIX(), ctypes.create_string_buffer(256), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(text, index, matrix)
    raw.FPDFText_GetFontInfo(text, index, font, len(font), None)
    raw.FPDFText_GetCharOrigin(text, index, x, y)
    size = abs(raw.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d)
    return max(1, round(size * 2) / 2), font.value, y.value
