"""Small PDF and DOCX files, written by hand."""

import io
import zipfile

_FONTS = ("Helvetica", "Helvetica-Bold", "Courier")
_W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def put(text, down, left=72, size=10, font="Helvetica"):
    return f"BT /{font} 1 Tf {size} 0 0 {size} {left} {792 - down} Tm ({text}) Tj ET\n"


PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q\n"


def pdf(*pages, trailer=""):
    fonts = "".join(f"/{name} <</Type/Font/Subtype/Type1/BaseFont/{name}>>" for name in _FONTS)
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in map("".join, pages):
        contents = f"/Contents {len(objects) + 2} 0 R/Resources<</Font<<{fonts}>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]{contents}>>")
        objects.append(f"<</Length {len(page)}>>stream\n{page}\nendstream")
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def paragraph(*runs, style=""):
    """A run is its text, or its text and its properties."""
    spelled = (run if isinstance(run, tuple) else (run, "") for run in runs)
    text = "".join(
        f'<w:r><w:rPr>{marks}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>' for text, marks in spelled
    )
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{text}</w:p>'


def docx(*body):
    names = ("Title", "heading 1", "List Bullet", "toc 1")
    styles = "".join(f'<w:style w:type="paragraph" w:styleId="{n}"><w:name w:val="{n}"/></w:style>' for n in names)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("word/document.xml", f"<w:document {_W}><w:body>{''.join(body)}</w:body></w:document>")
        packed.writestr("word/styles.xml", f"<w:styles {_W}>{styles}</w:styles>")
    return file.getvalue()
