"""Read a Word document."""

import io
import zipfile
import zlib

from lxml import etree

from knowledge.documents.blocks import Document, with_statements
from knowledge.documents.elements import parts_in, select, words_in
from knowledge.documents.text import looks_like_heading
from knowledge.documents.webpage import parse_html
from knowledge.importers.files import InputFile

MAX_XML_BYTES = 50 * 10**6

_STYLES = "\n".join(
    [
        "p[style-name='Title'] => h1:fresh",
        *(f"p[style-name='Heading {level}'] => h{min(level + 1, 6)}:fresh" for level in range(1, 10)),
        *(f"p[style-name^='{name}'] => !" for name in ("toc", "Contents")),
        *(
            f"p[style-name^='{name}'] => pre:separator('\\n')"
            for name in ("Code", "Source Code", "Preformatted", "HTML Pre")
        ),
        *(f"r[style-name^='{name}'] => code" for name in ("Code", "Verbatim", "Source Text", "HTML Code")),
        "p[style-name^='List Bullet'] => ul > li:fresh",
        "p[style-name^='List Number'] => ol > li:fresh",
    ]
)


def read_word(file: InputFile) -> Document:
    import mammoth

    try:
        html = mammoth.convert_to_html(_shown(file), style_map=_STYLES, convert_image=lambda _: []).value
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, etree.XMLSyntaxError) as error:
        raise ValueError("it is damaged, has a password or is not a DOCX file") from error
    page = parse_html(html)
    for mark in select(page, "//a[starts-with(@href, '#footnote-') or starts-with(@href, '#endnote-')]"):
        mark.text = ""
    for paragraph in page.iterfind("body/p[strong]"):
        # Many people make a heading by making a line bold.
        text = words_in(paragraph)
        if text and text == " ".join(map(words_in, paragraph.iterfind("strong"))) and looks_like_heading(text):
            paragraph.tag = "h6"
    # Bookmarks lead nowhere in a link.
    etree.strip_attributes(page, "id")
    return Document(with_statements(list(parts_in(page))))


def _shown(file: InputFile) -> io.BytesIO:
    """Return a copy without pictures, and without the hidden text that the library would read."""
    with zipfile.ZipFile(io.BytesIO(file.read_bytes())) as packed, zipfile.ZipFile(copy := io.BytesIO(), "w") as shown:
        members = [each for each in packed.infolist() if each.filename.endswith((".xml", ".rels"))]
        if sum(each.file_size for each in members) > MAX_XML_BYTES:
            raise file.error(f"unpacks to more than {MAX_XML_BYTES // 10**6} MB of text, the limit. Split it.")
        for member in members:
            root = etree.fromstring(packed.read(member), etree.XMLParser(resolve_entities=False))
            for run in select(root, "//*[local-name()='r'][*/*[local-name()='vanish'][not(@*='0' or @*='false')]]"):
                run.clear()
            shown.writestr(member.filename, etree.tostring(root))
    return copy
