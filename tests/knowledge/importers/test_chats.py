import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knowledge.errors import InputError
from knowledge.importers.slack_text import slack_post, slack_text
from knowledge.posts import Author, Reaction

NAMES = {"U1": "Ana", "C1": "help"}.get


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<@U1> see <#C1> <!here> <@U9>", "@Ana see #help @here @someone"),
        ("<https://a.org/x?a=1&amp;b=2|docs> <https://a.org|a.org>", "docs (https://a.org/x?a=1&b=2) https://a.org"),
        ("run `python <http://setup.py|setup.py>`", "run `python setup.py`"),
        ("<https://files.slack.com/files-pri/T-F/a.png?t=xoxe-1>", "https://files.slack.com/files-pri/T-F/a.png"),
    ],
)
def test_slack_markup_becomes_plain_text(markup, text):
    assert slack_text(markup, NAMES) == text


@given(st.text(st.sampled_from(["a", " ", "<", ">", "&", "@", "|", "`", ";", "l", "t", "\n"])))
def test_what_a_member_typed_in_slack_comes_back_exactly(typed):
    assert slack_text(typed.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"), NAMES) == typed


def test_a_slack_snippet_is_text_and_a_screenshot_is_an_attachment():
    files = [{"mode": "snippet", "preview": "ERR 7", "url_private": "https://x?t=xoxe-1"}, {"mode": "hosted"}]
    reactions = [{"name": "+1::skin-tone-2", "users": ["U2"]}]
    post = slack_post({"ts": "1.5", "user": "U1", "text": "Why?", "files": files, "reactions": reactions}, NAMES)
    assert (post.text, post.has_attachment) == ("Why?\n```\nERR 7\n```", True)
    assert post.reactions == (Reaction("+1", "slack:U2"),)


def test_a_slack_export_gives_its_channels_in_time_order_and_never_direct_messages(read, write, tmp_path):
    write("x/channels.json", [{"id": "C1", "name": "help"}])
    write("x/groups.json", [{"id": "G1", "name": "staff"}, {"id": "G2", "name": "mpdm-a--b-1"}])
    write("x/users.json", [{"id": "U1", "name": "ana", "profile": {"real_name": "Ana"}}])
    reply = {"ts": "20.1", "thread_ts": "10.1", "user": "U1", "text": "Like so"}
    write("x/help/2024-01-01.json", [reply, {"ts": "5.1", "subtype": "channel_join", "text": "joined"}])
    write("x/help/2024-01-02.json", [{"ts": "10.1", "thread_ts": "10.1", "text": "How?"}])
    for folder in ("staff", "D1", "mpdm-a--b-1"):
        write(f"x/{folder}/2024-01-01.json", [{"ts": "1.1", "user": "U1", "text": folder}])

    result = read(tmp_path / "x", base_url="https://acme.slack.com")

    assert {key: each.is_private for key, each in result.sources.items()} == {"slack:C1": False, "slack:G1": True}
    question, answer = result.by_source["slack:C1"]
    assert (question.thread_key, answer.thread_key, answer.author) == (None, "10.1", Author("slack:U1", "Ana"))
    assert answer.url == "https://acme.slack.com/archives/C1/p201?thread_ts=10.1&cid=C1"


def said(number, text, **fields):
    sender = {"from": "Ana", "from_id": "user7"}
    return {"id": number, "type": "message", "date_unixtime": str(10**9 + number), **sender, "text": text, **fields}


def chat(*messages, kind="private_supergroup", number=123):
    return {"name": "Help", "type": kind, "id": number, "messages": messages}


def test_a_message_in_a_telegram_topic_is_no_reply_to_the_topic(read, write):
    start = {"id": 1, "type": "service", "action": "topic_created"}
    messages = [said(2, "How?", reply_to_message_id=1), said(3, "So", reply_to_message_id=2), said(4, "Hi")]
    posts = read(write("result.json", chat(start, *messages))).by_source["telegram:-1000000000123"]
    assert [(post.topic, post.reply_to, post.url) for post in posts] == [
        ("1", None, "https://t.me/c/123/1/2"),
        ("1", "2", "https://t.me/c/123/1/3"),
        (None, None, "https://t.me/c/123/4"),
    ]


def test_telegram_entities_logs_and_reactions_are_kept(read, write):
    write("files/log.txt", "ERR 7")
    write("settings.env", "TOKEN=1")
    text = [{"type": "text_link", "text": "See ", "href": "https://a.org"}, "or ", {"type": "code", "text": "ls"}]
    reactions = [{"emoji": "👍", "count": 2, "recent": [{"from_id": "user8"}]}]
    logs = [
        said(n, "Why?", file=name, mime_type="text/plain") for n, name in ((2, "files/log.txt"), (3, "settings.env"))
    ]
    first, second, third = read(write("result.json", chat(said(1, text, reactions=reactions), *logs))).items
    assert first.text == "See (https://a.org) or `ls`"
    assert first.reactions == (Reaction("👍", "telegram:8"), Reaction("👍", None))
    assert (second.text, third.text) == ("Why?\n```\nERR 7\n```", "Why?")


def test_whoever_attaches_buttons_in_telegram_is_a_bot(read, write):
    answer = said(2, "Asked before", from_id="user9", inline_bot_buttons=[[{"text": "Helpful"}]])
    posts = read(write("result.json", chat(said(1, "How?"), answer, said(3, "Hello", from_id="user9")))).items
    assert [post.author.is_bot for post in posts] == [False, True, True]


def test_a_basic_group_has_no_links_and_no_ids_that_live_messages_could_have(read, write):
    result = read(write("result.json", chat(said(1, "How?"), kind="private_group")))
    assert [(post.key, post.url) for post in result.by_source["telegram:-123"]] == [("export-1", None)]


@given(st.lists(st.tuples(st.sampled_from(["personal_chat", "bot_chat", "public_supergroup"]), st.integers(0, 3))))
def test_an_account_export_never_brings_in_personal_chats(read, write, kinds):
    chats = [
        chat(*(said(n + 1, f"{kind} {number}") for n in range(size)), kind=kind, number=number)
        for number, (kind, size) in enumerate(kinds, 1)
    ]
    write("account/chats/chat_1/files/diary.csv", "question,answer\nSecret?,Yes")
    path = write("account/result.json", json.dumps({"chats": {"list": chats}}, sort_keys=True))
    wanted = [each["text"] for one in chats if one["type"] == "public_supergroup" for each in one["messages"]]
    assert [post.text for post in read(path.parent).items] == wanted


@given(st.text(st.sampled_from(["\\", "x", "0", "1", "\x01", "😀", "u", '"']), min_size=1), st.integers(0, 40))
def test_telegrams_invalid_escapes_are_repaired_wherever_a_chunk_ends(read, write, typed, shift):
    text = "a" * (2**16 - 190 - shift) + typed
    escaped = "".join(r"\x01" if letter == "\x01" else json.dumps(letter)[1:-1] for letter in text[-100:])
    export = json.dumps(chat(said(1, "TEXT"))).replace("TEXT", text[:-100] + escaped + r"\ud83d.")
    assert read(write("result.json", export)).items[0].text == text + "\ufffd."


@pytest.mark.parametrize(
    ("export", "cause"),
    [
        (json.dumps(chat(said(1, "How?")))[:-20], "cut short"),
        (chat({"type": "message", "text": "How?"}), "the field 'id' is missing"),
        (chat(said(1, 5)), "wrong type"),
    ],
)
def test_a_damaged_export_is_refused_with_the_cause(read, write, export, cause):
    with pytest.raises(InputError, match=f"result.json .*{cause}"):
        read(write("result.json", export))


def page(title, *messages):
    divs = (
        f'<div class="message default{"" if sender else " joined"}" id="message{number}"><div class="body">'
        f'<div class="pull_right date details" title="01.02.2024 12:00:{number:02} UTC+03:00">12:00</div>'
        + (f'<div class="from_name">{sender} </div>' if sender else "")
        + f"{content}</div></div>"
        for number, sender, content in messages
    )
    header = f'<div class="page_header"><div class="text bold">{title}</div></div>'
    return f'<html><body>{header}<div class="page_body chat_page">{"".join(divs)}</div></body></html>'


def test_telegram_html_pages_are_one_chat(read, write):
    reply = '<div class="reply_to details"><a href="messages.html#go_to_message1">this</a></div>'
    forwarded = '<div class="forwarded body"><div class="from_name">Cy</div><div class="text">News</div></div>'
    first = write("messages.html", page("Help", (1, "Ana", '<div class="text">How?<br>Tell me</div>')))
    write("messages2.html", page("Help", (2, "Bo", reply + '<div class="text"><code>ls</code></div>')))
    write("messages10.html", page("Help", (3, None, forwarded)))

    posts = read(first, chat="telegram:-1000000000123").items

    assert [(post.author.name, post.text, post.reply_to) for post in posts] == [
        ("Ana", "How?\nTell me", None),
        ("Bo", "`ls`", "1"),
        ("Bo", "News", None),
    ]
    assert (posts[0].sent_at, posts[0].url) == (datetime(2024, 2, 1, 9, 0, 1, tzinfo=UTC), "https://t.me/c/123/1")


def test_a_personal_chat_exported_as_html_is_left_out(read, write):
    hello = '<div class="text">Hello</div>'
    result = read(write("messages.html", page("Bo Berg", (1, "Ana", hello), (2, "Bo", hello))))
    assert (result.items, result.skipped) == ([], {"personal chats, which are never imported": 1})


def test_a_whole_account_exported_as_html_is_refused(read, write, tmp_path):
    write("export_results.html", "<html></html>")
    with pytest.raises(InputError, match="whole-account export"):
        read(tmp_path)


def test_a_discord_thread_joins_its_channel_and_a_direct_message_is_left_out(read, write, tmp_path):
    def export(guild, kind, *texts):
        author = {"id": "7", "name": "ana"}
        messages = [{"id": str(50 + n), "type": "Default", "content": t, "author": author} for n, t in enumerate(texts)]
        channel = {"id": "50", "type": kind, "name": "Sync fails", "categoryId": "4", "category": "help"}
        return {"guild": {"id": guild, "name": "Acme"}, "channel": channel, "messages": messages}

    write("thread.json", export("1", "GuildPublicThread", "Why?", "https://cdn.discordapp.com/a/b.txt?hm=token"))
    write("direct.json", export("0", "DirectTextChat", "Secret"))
    result = read(tmp_path)
    assert list(result.sources) == ["discord:4"]
    assert [(post.text, post.thread_key, post.url) for post in result.items] == [
        ("Sync fails\nWhy?", None, "https://discord.com/channels/1/50/50"),
        ("https://cdn.discordapp.com/a/b.txt", "50", "https://discord.com/channels/1/50/51"),
    ]
