import pytest

from knowledge.errors import InputError
from tests.knowledge.documents.files import PICTURE, docx, paragraph, pdf, put

MARKDOWN = """\
---
title: {{ not: yaml
---
# Handbook

## Sick days {#ill}

Tell **your lead** by
nine, or use [the form](https://forms.example/ill). See [leave](leave.md). <!-- Ana is often late. -->

!!! warning "Notes"
    Bring one after ~~two~~ three days.

## Setup

1. Run `ssh <host>` on <machine>:

    ```sh
    # not a heading
    !!! nor an admonition
    ```

## Setup

| Plan | Price |
|------|------:|
| Pro  | 9 \\| 8 |
"""
WIKIPEDIA = """<!DOCTYPE html><html><head><meta charset="UTF-8"><title>Otter - Wikipedia</title>
<link rel="canonical" href="https://en.wikipedia.org/wiki/Otter"></head><body><nav>Main page</nav>
<main><h1 id="firstHeading"><span>Otter</span></h1><div id="siteSub">From Wikipedia</div><div id="mw-content-text">
<div class="hatnote">For other uses, see Otter (disambiguation).</div>
<table class="infobox"><tr><th colspan="2">Otter</th></tr><tr><th>Family:</th><td>
<ul><li>Mustelidae<li>Lutrinae</ul></td></tr></table>
<p><b>Otters</b> eat <a href="https://en.wikipedia.org/wiki/Fish">fish</a>.<sup
class="reference"><a href="#c">[1]</a></sup>
They roam 5&nbsp;km<sup>2</sup>.<sup class="noprint Inline-Template">[citation needed]</sup></p>
<div class="mw-heading"><h2 id="Life_cycle">Life cycle</h2><span class="mw-editsection">[edit]</span></div>
<table class="wikitable"><tr><th rowspan="2">Kind</th><th colspan="2">Days</th></tr><tr><th>least</th><th>most</th></tr>
<tr><td>Sea</td><td rowspan="2">60</td><td>86</td></tr><tr><td>River</td><td>63</td></tr></table>
<h2><span class="mw-headline" id="References">References</span></h2><h3>Books</h3><ul><li>Kruuk, 2007</li></ul>
<div class="navbox">Carnivora</div></div></main><footer>Privacy policy</footer></body></html>"""
SPHINX = """<title>API — Kiln docs</title><div class="sphinxsidebar">Index</div><div role="main">
<section id="api"><h1>API<a class="headerlink" href="#api">¶</a></h1>
<section id="navigation"><h2>Navigation</h2><dl class="py function"><dt id="kiln.fire">kiln.fire(<em>cone=6</em>)</dt>
<dd><p>Fire it.</p><dl><dt>Returns<span>:</span></dt><dd><p>The log.</p></dd></dl></dd></dl>
<p>That is all.</p></section></section></div>"""
TEXT = """\
Studio rules
============

The kiln is fired on Tuesdays and on Fridays, by whoever has signed the well-
known sheet beside it. Nobody else may open it while it is warm, not even to
look at their own work.

Opening hours
-------------
Monday: 9 to 5
Friday: 9 to 1

* bring an apron, since the studio has none to
  lend
* clean up

To book, run:

    kiln book --day friday
"""
RESTRUCTURED = """\
.. _install:

=======
Install
=======

Use :ref:`pip <pip>` or ``uv``::

    pip install kiln

.. note:: It needs `Python <https://python.org>`_.

.. toctree::
   :hidden:

   api
"""


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_markdown_keeps_its_structure_and_loses_its_markup(read, saved):
    assert read("a.md", saved(MARKDOWN)) == [
        (
            "Handbook › Sick days",
            "Tell your lead by nine, or use the form (https://forms.example/ill). See leave.\n\n"
            "Notes:\n\nBring one after three days.",
            "ill",
        ),
        (
            "Handbook › Setup",
            "1. Run `ssh <host>` on <machine>:\n   ```\n   # not a heading\n   !!! nor an admonition\n   ```",
            "setup",
        ),
        ("Handbook › Setup", "| Plan | Price |\n| --- | --- |\n| Pro | 9 \\| 8 |", "setup-1"),
    ]


def test_a_title_comes_from_the_front_matter_or_else_the_name(read):
    assert read("a.md", "+++\ntitle = 'Leave'\n+++\n## Sick\nCall.\n## Paid\nAsk.")[0][0] == "Leave › Sick"
    assert read("house_rules.md", "No dogs.") == [("house rules", "No dogs.", None)]


def test_a_saved_wikipedia_article_is_only_its_text(read):
    assert read("Otter.html", WIKIPEDIA) == [
        ("Otter", "- Otter\n- Family: Mustelidae, Lutrinae\n\nOtters eat fish. They roam 5 km^2.", None),
        (
            "Otter › Life cycle",
            "| Kind | Days least | Days most |\n| --- | --- | --- |\n| Sea | 60 | 86 |\n| River | 60 | 63 |",
            "Life_cycle",
        ),
    ]


def test_an_entry_of_an_api_reference_is_a_section(read):
    assert read("api.html", SPHINX) == [
        ("API › Navigation › kiln.fire", "```\nkiln.fire(cone=6)\n```\n\nFire it.\n\n- Returns: The log.", "kiln.fire"),
        ("API › Navigation", "That is all.", "navigation"),
    ]


@pytest.mark.parametrize(
    ("head", "encoding"), [("", "utf-8"), ("", "utf-16"), ('<meta charset="windows-1252">', "cp1252")]
)
def test_a_page_is_read_in_the_encoding_that_it_declares_or_as_unicode(read, head, encoding):
    assert read("a.html", f"{head}<p>Café, 3 €</p>".encode(encoding))[0][1] == "Café, 3 €"


def test_plain_text_is_unwrapped_and_keeps_the_lines_that_were_meant(read):
    (_, first, _), (path, second, _) = read("rules.txt", TEXT)

    assert "\n" not in first and "the well-known sheet" in first
    assert path == "Studio rules › Opening hours"
    assert second.split("\n\n") == [
        "Monday: 9 to 5\nFriday: 9 to 1",
        "- bring an apron, since the studio has none to lend\n- clean up",
        "To book, run:",
        "```\nkiln book --day friday\n```",
    ]


def test_short_lines_that_stand_alone_head_the_text_after_them(read):
    text = "John_Adams\n\nHe was president.\n\nEarly life\n\nHe was born in 1735.\n\nWhere did he die?\n\nIn Quincy."

    assert [passage[:2] for passage in read("a1.txt", text)] == [
        ("John Adams", "He was president."),
        ("John Adams › Early life", "He was born in 1735."),
        ("John Adams › Where did he die?", "In Quincy."),
    ]


def test_restructured_text_loses_its_directives(read):
    text = "Use pip or `uv`:\n\n```\npip install kiln\n```\n\nNote: It needs Python (https://python.org)."
    assert read("install.rst", RESTRUCTURED) == [("Install", text, None)]


@pytest.mark.parametrize(
    "text",
    [
        "Plan   Gets\n=====  =====\nBasic  One shelf\nPro    All",
        "+-+-+\n| Plan | Gets |\n+=+=+\n| Basic | One |\n|  | shelf |\n+-+-+\n| Pro | All |\n+-+-+".replace(
            "-", "--"
        ).replace("=", "=="),
    ],
)
def test_a_typed_table_is_a_table(read, text):
    assert read("a.txt", text)[0][1] == "| Plan | Gets |\n| --- | --- |\n| Basic | One shelf |\n| Pro | All |"


def test_a_word_document_has_headings_by_style_or_by_bold_and_no_hidden_text(read):
    rows = (("Plan", "Price"), ("Pro", "9"))
    cells = "".join(f"<w:tr>{''.join(f'<w:tc>{paragraph(cell)}</w:tc>' for cell in row)}</w:tr>" for row in rows)
    file = docx(
        paragraph("Handbook", style="Title"),
        paragraph("Leave 3", style="toc 1"),
        paragraph("Leave", style="heading 1"),
        paragraph("You get 25 days.", (" Managers get 30.", "<w:vanish/>")),
        paragraph("Ask first", style="List Bullet"),
        paragraph(("Prices", "<w:b/>")),
        f"<w:tbl>{cells}</w:tbl>",
    )

    assert read("a.docx", file) == [
        ("Handbook › Leave", "You get 25 days.\n\n- Ask first", None),
        ("Handbook › Leave › Prices", "| Plan | Price |\n| --- | --- |\n| Pro | 9 |", None),
    ]


def test_a_pdf_loses_its_running_lines_and_the_hyphens_of_its_line_breaks(read):
    def page(number, *lines):
        return [put("Makers Ltd, internal", 40), *lines, put(f"Page {number} of 2", 760)]

    rows = (("Plan", "Price"), ("Basic", "5"), ("Pro", "9"))
    file = pdf(
        page(
            1,
            put("Handbook", 110, size=20),
            put("Leave", 150, size=14),
            put("All full-time staff may ask their lead for a reim-", 170),
            put("bursement of travel, and so may all who are full-", 182),
            put("time students, provided that they have kept all", 194),
        ),
        page(
            2,
            put("of the receipts.", 110),
            put("Prices", 140, font="Helvetica-Bold"),
            *(put(name, 160 + 14 * n) + put(price, 160 + 14 * n, left=200) for n, (name, price) in enumerate(rows)),
            put("kiln pay --plan pro", 220, font="Courier"),
        ),
    )

    assert read("a.pdf", file) == [
        (
            "Handbook › Leave",
            "All full-time staff may ask their lead for a reimbursement of travel, and so may all who are full-time "
            "students, provided that they have kept all of the receipts.",
            "page=1",
        ),
        (
            "Handbook › Leave › Prices",
            "| Plan | Price |\n| --- | --- |\n| Basic | 5 |\n| Pro | 9 |\n\n```\nkiln pay --plan pro\n```",
            "page=2",
        ),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "The password is tr0ub4dor&3",
        "The **password** is `tr0ub4dor&3`.",
        "| Network | Password |\n|-|-|\n| guest | tr0ub4dor&3 |",
        "| Setting | Value |\n|-|-|\n| Password | `tr0ub4dor&3` |",
        "-----BEGIN PRIVATE KEY-----\n" + "tr0ub4dor\n" * 500 + "-----END PRIVATE KEY-----",
    ],
)
def test_secrets_are_masked_whatever_markup_is_around_them(read, text):
    passages = str(read("wifi.md", text))
    assert "tr0ub4dor" not in passages and "[secret]" in passages


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<00><00>]"
BROKEN = {
    "scan.pdf": (pdf([PICTURE, put("Scanned by Acme", 780)]), "as if it were scanned"),
    "locked.pdf": (pdf([put("Hello", 200)], trailer=LOCK), "needs a password"),
    "page.pdf": (b"<html>Sign in</html>", "damaged or is not a PDF"),
    "old.docx": (b"\xd0\xcf\x11\xe0" + bytes(600), "has a password or is not a DOCX"),
    "cut.docx": (docx(paragraph("Hello"))[:150], "damaged"),
    "latin.txt": ("Café".encode("latin-1"), r"not UTF-8 \(see line 1\)"),
    "binary.txt": (b"\x7fELF\x02\x01\x01\x00\x00", "not text"),
    "script.html": ("<script>render()</script>", "holds no text"),
    "deep.html": ("<div>" * 3000 + "Hello", "nested too deeply"),
    "huge.md": (b"a" * 20_000_001, "larger than 20 MB"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(read, name):
    content, cause = BROKEN[name]
    with pytest.raises(InputError, match=f"{name} .*{cause}"):
        read(name, content)


@pytest.mark.parametrize(
    "comment", ["{/* Ana\nis late. */}", "{% comment %}\nAna\n```\nis late\n```\n{% endcomment %}"]
)
def test_a_templates_comment_is_left_out_unless_it_is_shown_as_code(read, comment):
    [(_, text, _)] = read("a.mdx", f"Write `{{/* so */}}` here.\n\n{comment}\n\n```\n{{/* or so */}}\n```\n")
    assert text == "Write `{/* so */}` here.\n\n```\n{/* or so */}\n```"


def test_a_card_in_a_page_is_not_taken_for_all_of_it(read):
    page = "<main><h1>Pets</h1><p>Dogs may come.</p><article><p>Cats may not.</p></article></main>"
    assert read("a.html", page) == [("Pets", "Dogs may come.\n\nCats may not.", None)]


@pytest.mark.parametrize("offset", [8, 10], ids=["encrypted", "packed in an unknown way"])
def test_a_docx_that_cannot_be_unpacked_is_refused(read, offset):
    data = bytearray(docx(paragraph("Dogs may come.")))
    data[data.index(b"PK\x01\x02") + offset] = 1
    with pytest.raises(InputError, match="damaged, has a password"):
        read("a.docx", bytes(data))
