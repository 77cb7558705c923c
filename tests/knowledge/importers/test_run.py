import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select
from typer.testing import CliRunner

from actions.pipeline import Pipeline
from bot.cli.main import build_app
from bot.importing import import_paths
from knowledge import sources
from knowledge.audience import Audience, audience_of, operator_audience
from knowledge.audit import OPERATOR
from knowledge.curation import Curator
from knowledge.decision import Question
from knowledge.decision_log import log_decision
from knowledge.errors import InputError
from knowledge.export import exported_entries
from knowledge.importers.options import ImportOptions
from knowledge.importers.run import Importer
from knowledge.learning.chat import forget_posts, learn_posts
from knowledge.tables.audit import AuditRecord
from knowledge.tables.log import LoggedDecision
from knowledge.tables.messages import Message
from knowledge.tables.sources import Chat, ChatState, Source
from knowledge.tables.threads import Thread

FAQ = """question,answer,author,date,url
How do I reset my password?,Choose Reset in Settings.,Ana,2024-03-25,https://a.org/reset
I forgot my login,Choose Reset in Settings.,Ana,2024-03-25,https://a.org/reset
When does the office open?,At nine.,,,
"""
GROUP, OTHER_GROUP = "telegram:-1000000000123", "telegram:-1000000000456"
TALK = [
    ("Ana", "How do I export my invoices as PDF?"),
    ("Bo", "Open Billing, select the invoices and choose Export as PDF."),
    ("Ana", "Thanks, that worked!"),
]


@pytest.fixture
def run(community):
    return lambda *paths, **options: import_paths(community, paths, ImportOptions(**options))


@pytest.fixture
def html_export(write):
    divs = (
        f'<div class="message default" id="message{number}"><div class="body">'
        f'<div class="date" title="01.02.2024 12:0{number}:00"></div><div class="from_name">{name}</div>'
        + f'<div class="reply_to"><a href="#go_to_message{number - 1}"></a></div>' * (number > 1)
        + f'<div class="text">{text}</div></div></div>'
        for number, (name, text) in enumerate(TALK, 1)
    )
    header = '<div class="page_header">Help</div>'
    return write("chat/messages.html", f'<html>{header}<div class="chat_page">{"".join(divs)}</div></html>')


def exported(community):
    with community.database.read() as session:
        return [each.as_json() for each in exported_entries(session, operator_audience(session), community.clock())]


def count(community, table):
    with community.database.read() as session:
        return session.scalar(select(func.count()).select_from(table))


def approve(community, key, title="Help"):
    with community.database.write() as session:
        source = sources.chat_source(session, key)
        source.title, chat = title, source.chat or Chat(source=source)
        chat.state = ChatState.APPROVED
        session.add(chat)
    return source.id


def seen_in(community, key):
    """The questions that a reply in the chat may draw on."""
    with community.database.read() as session:
        audience = audience_of(session, sources.source_with_key(session, key).chat)
        return list(session.scalars(select(Thread.question).where(Thread.source_id.in_(audience.source_ids))))


def test_an_imported_faq_answers_with_its_credit(community, run, write):
    report = run(write("faq.csv", FAQ))
    [source] = report.sources
    assert (source.read, source.answered, source.visibility) == (2, 2, "no chat yet")
    assert sorted(report.questions) == ["How do I reset my password?", "When does the office open?"]
    with community.database.read() as session:
        best = Pipeline(community).decide(Question("How can I reset my password?", operator_audience(session))).best
    assert (best.text, best.author, best.url) == ("Choose Reset in Settings.", "Ana", "https://a.org/reset")


def test_a_repeat_changes_nothing_and_a_changed_faq_replaces_its_entries(community, run, write):
    run(path := write("faq.csv", FAQ))
    assert run(path).sources[0].changed == 0
    [source] = run(write("faq.csv", "question,answer\nWhen does the office open?,At ten.\n")).sources
    assert (source.changed, source.removed) == (1, 1)
    assert [answer["text"] for entry in exported(community) for answer in entry["answers"]] == ["At ten."]


def test_a_correction_outlasts_sorting_the_faq(community, run, write):
    header, *rows = FAQ.splitlines()
    [source] = run(write("faq.csv", FAQ)).sources
    Curator(community, OPERATOR, {source.source_id}).correct(1, "Ask the desk.")

    [source] = run(write("faq.csv", "\n".join([header, *reversed(rows)]))).sources

    assert source.removed == 0
    assert [entry["answers"][0]["text"] for entry in exported(community)] == ["Ask the desk.", "At nine."]


def test_two_imports_at_once_add_nothing_twice(community, run, write):
    with ThreadPoolExecutor() as pool:
        reports = list(pool.map(run, [write("faq.csv", FAQ)] * 2))
    assert sorted(report.sources[0].changed for report in reports) == [0, 2]
    assert (count(community, Source), count(community, Thread)) == (1, 2)


def test_a_removal_waits_for_a_running_import(community, write):
    removals = []

    def remove_midway(stage, _done, _total):
        if stage.startswith("Learning"):
            removals.append(pool.submit(sources.remove_source, community, 1))
            with pytest.raises(TimeoutError):
                removals[0].result(0.3)

    with ThreadPoolExecutor() as pool:
        report = import_paths(community, [write("faq.csv", FAQ)], progress=remove_midway)
        removals[0].result()
    assert (report.sources[0].questions, count(community, Source), count(community, Thread)) == (2, 0, 0)


def test_files_with_one_name_are_different_sources_but_a_moved_file_is_not(community, run, write, tmp_path):
    first, second = (run(write(f"{team}/faq.csv", FAQ)).sources[0].source_id for team in ("a", "b"))
    moved = run((tmp_path / "a/faq.csv").rename(tmp_path / "moved.csv")).sources[0]
    assert first != second
    assert (moved.source_id, moved.changed, count(community, Thread)) == (first, 0, 4)


def test_what_export_prints_imports_to_the_same(community, run, write):
    [source] = run(write("faq.csv", FAQ)).sources
    before = exported(community)
    sources.remove_source(community, source.source_id)
    assert (count(community, Source), count(community, Thread)) == (0, 0)
    run(write("entries.jsonl", "\n".join(map(json.dumps, before))))
    assert exported(community) == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"share": ("nowhere",)}, "no group or channel 'nowhere'"),
        ({"share": ("telegram:42",)}, "no group or channel"),
        ({"chat": GROUP}, "not the export of one chat"),
        ({"base_url": "ftp://a.org"}, "--base-url needs"),
        ({"may_write": lambda _: False}, "may not change"),
    ],
)
def test_a_bad_option_stores_nothing(community, run, write, options, cause):
    with pytest.raises(InputError, match=cause):
        run(write("faq.csv", FAQ), **options)
    assert count(community, Source) == 0


def test_one_bad_file_keeps_the_good_ones_out_too(community, run, write):
    with pytest.raises(InputError, match=r"bad\.csv"):
        run(write("faq.csv", FAQ), write("bad.csv", "a,b"))
    assert count(community, Source) == 0


def test_an_interrupted_import_stays_hidden_and_is_completed_by_the_next(community, write):
    path = write("faq.csv", "question,answer\n" + "".join(f"Room {n}?,Floor {n}\n" for n in range(1001)))

    def interrupt(stage, done, _total):
        if done and stage.startswith("Learning"):
            raise KeyboardInterrupt

    grouped = []
    with pytest.raises(KeyboardInterrupt):
        Importer(community, grouped.extend, "english", interrupt).run([path], ImportOptions())
    assert (count(community, Thread), exported(community)) == (1000, [])
    Importer(community, grouped.extend, "english", lambda *_: None).run([path], ImportOptions())
    assert count(community, Thread) == len(exported(community)) == len(grouped) == 1001


def test_a_faq_can_be_shared_with_a_chat_before_the_bot_meets_it(community, run, write):
    [source] = run(write("faq.csv", FAQ), share=(GROUP,)).sources
    assert (source.visibility, seen_in(community, GROUP)) == (f"{GROUP} (once it is approved)", [])
    approve(community, GROUP)
    approve(community, OTHER_GROUP, "Random")
    assert (len(seen_in(community, GROUP)), seen_in(community, OTHER_GROUP)) == (2, [])
    with community.database.write() as session:
        sources.unshare(session, sources.find_source(session, "faq.csv"), "help")
    assert seen_in(community, GROUP) == []


def test_sharing_a_workspace_export_leaves_its_private_channels_out(community, run, write, tmp_path):
    write("x/channels.json", [{"id": "C1", "name": "help"}])
    write("x/groups.json", [{"id": "G1", "name": "staff"}])
    for name in ("help", "staff"):
        write(f"x/{name}/2024-01-01.json", [{"ts": "1.1", "user": "U1", "text": f"Where is the {name} desk?"}])
    report = run(tmp_path / "x", share=("all",))
    approve(community, GROUP)
    assert seen_in(community, GROUP) == ["Where is the help desk?"]
    assert "#staff is private, so --share left it out. To share it too: askedbefore sources share 2 all" in report.notes


def test_an_export_joins_a_chat_by_link_and_never_by_title(community, run, html_export):
    chat_id = approve(community, GROUP, title="Help")
    approve(community, OTHER_GROUP, "Random")
    [export] = run(html_export, share=(OTHER_GROUP,)).sources
    assert seen_in(community, GROUP) == []

    sources.link_source(community, export.source_id, GROUP)

    assert (seen_in(community, GROUP), seen_in(community, OTHER_GROUP)) == ([TALK[0][1]], [])
    assert run(html_export).sources[0].source_id == chat_id
    with pytest.raises(InputError, match="cannot become part of another"):
        run(html_export, chat=OTHER_GROUP)


def test_importing_again_with_the_chat_adds_links_and_keeps_deletions(community, run, read, html_export):
    chat_id = approve(community, GROUP)
    learn_posts(community, chat_id, read(html_export).items[2:])
    forget_posts(community, chat_id, ["3"])
    run(html_export)
    run(html_export, chat=GROUP)
    with community.database.read() as session:
        stored = session.execute(select(Message.source_id, Message.text, Message.url).order_by(Message.key)).all()
    assert stored == [
        (chat_id, TALK[0][1], "https://t.me/c/123/1"),
        (chat_id, TALK[1][1], "https://t.me/c/123/2"),
        (chat_id, "", None),
    ]
    assert (count(community, Source), count(community, Thread)) == (1, 1)


def test_removing_a_live_chats_knowledge_keeps_the_chat(community, run, html_export):
    chat_id = approve(community, GROUP)
    run(html_export, chat=GROUP)
    question = Question("Can I export invoices?", Audience(frozenset([chat_id])))
    decision = Pipeline(community).decide(question)
    with community.database.write() as session:
        log_decision(session, question, decision, community.clock(), chat_id=chat_id)
    sources.remove_source(community, chat_id)
    assert (count(community, Message), count(community, LoggedDecision), seen_in(community, GROUP)) == (0, 0, [])
    assert run(html_export, chat=GROUP).sources[0].questions == 1


def test_the_commands_say_who_can_see_a_source_and_how_to_change_that(cli, write):
    imported = cli("import", write("faq.csv", FAQ)).stdout
    assert "faq.csv: no chat yet\n    to change that: askedbefore sources share 1 CHAT" in imported
    assert "askedbefore ask 'When does the office open?'" in imported
    assert cli("sources", "share", "1", "all").stdout == "faq.csv (source 1) is seen by: all approved chats\n"


def test_the_sources_commands_unshare_link_and_remove_and_are_audited(community, run, html_export):
    def command(*arguments, typed=None):
        return CliRunner().invoke(build_app(["sources"]), ["sources", *arguments], typed, catch_exceptions=False).stdout

    approve(community, GROUP)
    export = str(run(html_export, share=(GROUP,)).sources[0].source_id)

    assert command("unshare", export, GROUP) == "Help (source 2) is seen by: no chat yet\n"
    assert command("link", export, GROUP) == "Help (source 1) is seen by: the chat itself\n"
    command("remove", GROUP, typed="n\n")
    assert seen_in(community, GROUP) == [TALK[0][1]]
    assert command("remove", GROUP, "--yes") == "Removed Help.\n"
    assert (seen_in(community, GROUP), count(community, AuditRecord)) == ([], 3)
