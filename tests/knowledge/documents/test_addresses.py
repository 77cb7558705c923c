import pytest

from knowledge.documents.addresses import page_address

SITE = "https://a.org/docs"


@pytest.mark.parametrize(
    ("document", "base_url", "claimed", "address"),
    [
        ("hr/sick days.md", SITE, None, f"{SITE}/hr/sick%20days"),
        ("hr/index.md", SITE, None, f"{SITE}/hr/"),
        ("hr/leave.md", SITE, "/time-off/", f"{SITE}/time-off/"),
        ("api.rst", SITE, None, f"{SITE}/api.html"),
        ("a#1.pdf", SITE, None, f"{SITE}/a%231.pdf"),
        ("leave.md", "https://github.com/a/b/blob/main", None, "https://github.com/a/b/blob/main/leave.md"),
        ("Otter.html", None, "https://w.org/wiki/Otter#top", "https://w.org/wiki/Otter"),
        ("Otter.html", None, "javascript:alert(1)", None),
    ],
)
def test_a_document_links_to_where_its_site_publishes_it(document, base_url, claimed, address):
    assert page_address(document, base_url, claimed, is_alone=False) == address


@pytest.mark.parametrize("address", ["https://a.org/wiki/House-Rules", "https://a.org/files/2026.pdf"])
def test_a_file_by_itself_can_be_given_its_own_address(address):
    assert page_address("house_rules.pdf", address, None, is_alone=True) == address
