import zipfile

import pytest

from knowledge.errors import InputError
from knowledge.importers import archives

FAQ = "question,answer\nWhen?,Monday\n"


@pytest.fixture
def zipped(tmp_path):
    def zipped(files):
        with zipfile.ZipFile(tmp_path / "export.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return tmp_path / "export.zip"

    return zipped


def test_an_export_is_found_in_a_zip_made_on_a_mac(read, zipped):
    files = {
        "Acme/channels.json": '[{"id": "C1", "name": "caf\\u00e9"}]',
        "Acme/cafe\u0301/2024-01-01.json": '[{"ts": "1.1", "text": "Hello"}]',
        "__MACOSX/Acme/._channels.json": "junk",
    }
    assert [post.text for post in read(zipped(files)).by_source["slack:C1"]] == ["Hello"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"../faq.csv": FAQ}, "points outside the archive"),
        ({"a/" * 21 + "faq.csv": FAQ}, "nested more than 20 deep"),
        ({"inner.zip": "PK"}, "holds the archive inner.zip"),
        ({"docs/faq.csv": "a,b"}, "/docs/faq.csv has no header"),
    ],
)
def test_an_archive_past_a_limit_is_refused_by_name(read, zipped, files, cause):
    with pytest.raises(InputError, match=f"export.zip.*{cause}"):
        read(zipped(files))


def test_a_zip_bomb_is_refused(read, zipped):
    with pytest.raises(InputError, match="more than 200 times its size"):
        read(zipped({"faq.csv": bytes(51 * 10**6)}))


@pytest.mark.parametrize(("limit", "cause"), [("MAX_BYTES", "unpacks to"), ("MAX_FILES", "holds 2 files")])
def test_an_archive_that_is_too_large_is_refused(read, zipped, monkeypatch, limit, cause):
    monkeypatch.setattr(archives, limit, 1)
    with pytest.raises(InputError, match=cause):
        read(zipped({"a.csv": FAQ, "b.csv": FAQ}))


@pytest.mark.parametrize("name", ["export.zip", "export.7z"])
def test_a_damaged_archive_is_refused(read, write, name):
    with pytest.raises(InputError, match=f"{name} cannot be read as a .* archive"):
        read(write(name, "half a download"))
