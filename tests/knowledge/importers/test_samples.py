import pytest


@pytest.mark.parametrize(
    ("sample", "kept", "skipped"),
    [
        ("samples/slack-export/olake-help-2026", 274, 2),
        ("samples/slack-export/houstondatavis-2016", 386, 117),
        ("samples/slack-export/zulip-test-2018", 86, 13),
        ("samples/slack-export/DERIVED-non-ascii-channel.zip", 86, 13),
        ("samples/telegram-json/account-2020-01", 19, 15),
        ("samples/telegram-json/account-2021-06_supergroup", 2, 2),
        ("samples/telegram-json/account-2023-01", 1, 5),
        ("samples/telegram-json/account-2023-08", 1, 1),
        ("samples/telegram-json/account-2023-11", 0, 1),
        ("samples/telegram-json/account-2024-01_inline-bot-buttons", 0, 1),
        ("samples/telegram-json/chat-2021-public_channel", 3, 4),
        ("samples/telegram-json/chat-2021-public_supergroup", 1, 3),
        ("samples/telegram-json/chat-2021-saved", 0, 1),
        ("samples/telegram-json/chat-2025-group", 4, 1),
        ("samples/telegram-html/quoxent-2020", 1933, 67),
        ("samples/discord/server-channel.json", 4, 0),
        ("samples/discourse", 4, 3),
        ("samples/faq/chatterbot-computers.yml", 10, 0),
        ("samples/faq/datatalks-markdown", 46, 0),
        ("samples/faq", 460, 0),
        ("data/stackexchange/french.meta-2021", 274, 20),
        ("data/stackexchange/beer.stackexchange.com.7z", 1029, 165),
    ],
)
def test_a_real_sample_is_read_whole(read, shared, sample, kept, skipped):
    result = read(shared(sample))
    assert (len(result.items), result.skipped.total()) == (kept, skipped)
    assert "?t=REDACTED" not in repr(result.items)


def test_telegrams_two_formats_agree(read, shared):
    as_json, as_html = (
        [(post.author.name, post.text, post.sent_at, post.has_attachment) for post in read(shared(folder)).items]
        for folder in ("samples/telegram-json/chat-2022-formatting", "samples/telegram-html/chat-2022-formatting")
    )
    assert len(as_json) == 6
    assert as_html == as_json
