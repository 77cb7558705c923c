import html
from xml.sax.saxutils import quoteattr

import py7zr
import pytest
from hypothesis import given
from hypothesis import strategies as st

from knowledge.importers.html_text import html_text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>One\n<b>two</b></p><!-- c --><p>x<sup>2</sup> &lt; 3</p>", "One two\n\nx^2 < 3"),
        ('<a href="/t/1">docs</a> <a href="javascript:x()">no</a>', "docs (https://a.org/t/1) no"),
        ("<p>Run</p><pre><code>if x:\n\tgo(  1)\n</code></pre>", "Run\n```\nif x:\n\tgo(  1)\n```"),
        ("<ol><li>A<ul><li>a</li></ul></li><li><p>B</p></li></ol>", "1. A\n  - a\n2. B"),
        ('<aside class="quote">Old</aside><blockquote>Said</blockquote>New', "> Said\n\nNew"),
        ('<img class="emoji" alt=":)"> <img src="//i.org/a.png"><script>x</script>', ":) image (https://i.org/a.png)"),
        ("<table><tr><th>a</th><th>b</th></tr><tr><td>1</td><td>2</td></tr></table>", "a | b\n1 | 2"),
    ],
)
def test_html_becomes_readable_text(markup, text):
    assert html_text(markup, "https://a.org") == text


@given(st.text(st.sampled_from("a <>&\t\n\xa0é"), min_size=1).map(lambda code: f"x{code}x"))
def test_code_keeps_every_character(code):
    assert html_text(f"<pre><code>{html.escape(code)}</code></pre>") == f"```\n{code}\n```"


def table(*rows):
    lines = (" ".join(f"{name}={quoteattr(str(value))}" for name, value in row.items()) for row in rows)
    return "\ufeff<rows>" + "".join(f"<row {line}/>" for line in lines) + "</rows>"


@pytest.fixture
def dump(write):
    other_site = '<a href="https://big.example.com/questions/3/some-other-question">a</a>' * 2
    own_site = '<a href="https://tea.example.com/questions/3/how-hot-should-tea-be">b</a>'
    posts = table(
        {"Id": 1, "PostTypeId": 1, "Title": "Ideal temperature?", "Body": other_site + own_site},
        {"Id": 4, "PostTypeId": 2, "ParentId": 3, "Body": "<p>80</p>", "Score": 5, "OwnerUserId": 7},
        {"Id": 3, "PostTypeId": 1, "Title": "How hot should tea be?", "Body": "", "AcceptedAnswerId": 4},
        {"Id": 5, "PostTypeId": 5, "Body": "A tag's wiki"},
    )
    write("dump/Users.xml", table({"Id": 7, "DisplayName": "Ana"}))
    write("dump/PostLinks.xml", table({"PostId": 1, "RelatedPostId": 3, "LinkTypeId": 3}))
    return write("dump/Posts.xml", posts).parent


def test_a_dump_gives_credited_answers_and_works_out_its_site(read, dump):
    original, repeat = read(dump).by_source["stackexchange:tea.example.com"]
    [answer] = original.replies
    assert (answer.text, answer.author.name, answer.votes, answer.accepted) == ("80", "Ana", 5, True)
    assert (answer.url, answer.licence, answer.sent_at) == ("https://tea.example.com/a/4", "CC BY-SA", None)
    assert repeat.duplicate_of == original.opening.key


def test_a_dump_is_the_same_in_its_7z(read, dump, tmp_path):
    with py7zr.SevenZipFile(tmp_path / "tea.example.com.7z", "w") as archive:
        for path in dump.iterdir():
            archive.write(path, path.name)
    assert read(tmp_path / "tea.example.com.7z").by_source == read(dump).by_source


def test_discourse_pages_make_one_topic_without_whispers_or_personal_messages(read, write, tmp_path):
    def post(number, **fields):
        return {"post_number": number, "username": "ana", "cooked": f"<p>Post {number}</p>", **fields}

    head = {"id": 9, "title": "How?", "slug": "how", "accepted_answer": {"post_number": 3}}
    write("forum/9.json", head | {"post_stream": {"posts": [post(1), post(2, post_type=4)]}})
    write("forum/9-more.json", {"id": 9, "post_stream": {"posts": [post(3, actions_summary=[{"id": 2, "count": 2}])]}})
    write("forum/8.json", head | {"id": 8, "archetype": "private_message", "post_stream": {"posts": [post(1)]}})

    [topic] = read(tmp_path / "forum", base_url="https://a.org").items

    [answer] = topic.replies
    assert (answer.text, answer.accepted, answer.url) == ("Post 3", True, "https://a.org/t/how/9/3")
    assert len(answer.reactions) == 2
