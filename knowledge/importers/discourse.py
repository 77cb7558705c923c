"""Read topics saved from Discourse's `/t/<id>.json`, with further pages from `/t/<id>/posts.json`."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from knowledge.importers.dates import iso_moment
from knowledge.importers.files import InputFile, homes
from knowledge.importers.html_text import html_text
from knowledge.importers.json_stream import has_keys, outline
from knowledge.importers.options import ImportOptions
from knowledge.importers.spool import Found, Spool
from knowledge.learning.forum import Topic
from knowledge.posts import Author, Post, Reaction
from knowledge.tables.sources import SourceKind

Json = Mapping[str, Any]

_KIND = "a Discourse topic"
_TOPIC_LINK = re.compile(r"(https?://.+?)/t/")
_REGULAR_POST = 1
_LIKE = 2
_MOST_LIKES = 20


def is_discourse_topic(file: InputFile) -> bool:
    return has_keys(file, "post_stream")


def read_discourse_topics(files: Sequence[InputFile], spool: Spool, options: ImportOptions) -> None:
    """The topics in one folder are one forum."""
    topics: dict[tuple[Path, int], list[InputFile]] = defaultdict(list)
    for file, folder in homes(files).items():
        with file.reading(_KIND):
            topics[folder, int(outline(file)["id"])].append(file)
    for (folder, _), its_files in topics.items():
        with its_files[0].reading(_KIND):
            pages = [outline(file) for file in its_files]
            site = options.base_url or _linked_site(pages)
            if topic := _topic(pages, site, spool):
                spool.add(Found(f"forum:{folder}", SourceKind.FORUM, folder.name), topic)
                if site is None:
                    spool.note("Some topics do not name their forum, and have no links. Give --base-url to add them.")


def _linked_site(pages: Sequence[Json]) -> str | None:
    links = (link for page in pages for post in page["post_stream"]["posts"] for link in post.get("link_counts") or ())
    sites = (_TOPIC_LINK.match(link["url"]) for link in links if link.get("internal"))
    return next((site[1] for site in sites if site), None)


def _topic(pages: Sequence[Json], site: str | None, spool: Spool) -> Topic | None:
    head = next((page for page in pages if "title" in page), None)
    if head and head.get("archetype") == "private_message":
        spool.skip("personal messages, which are never imported")
        return None
    posts = {int(post["post_number"]): post for page in pages for post in page["post_stream"]["posts"]}
    # The other types are moderators' notices and whispers, which only staff may read.
    public = {
        number: post
        for number, post in sorted(posts.items())
        if int(post.get("post_type", _REGULAR_POST)) == _REGULAR_POST
        and not (post.get("hidden") or post.get("deleted_at") or post.get("user_deleted"))
    }
    if head is None or 1 not in public:
        spool.skip("topics without their first post")
        return None
    spool.skip("moderators' notices, whispers and hidden posts", len(posts) - len(public))
    missing = len(head["post_stream"].get("stream") or ()) - len(posts)
    spool.skip("posts that the files lack (save /t/ID.json?print=true to get all of a topic)", max(missing, 0))
    opening, *replies = (_post(post, head, site) for post in public.values())
    return Topic(head["title"], opening, tuple(replies))


def _post(post: Json, topic: Json, site: str | None) -> Post:
    topic_id, number, reply_to = int(topic["id"]), int(post["post_number"]), post.get("reply_to_post_number")
    likes = sum(int(each.get("count", 0)) for each in post.get("actions_summary") or () if each["id"] == _LIKE)
    solution = (topic.get("accepted_answer") or {}).get("post_number")
    # Discourse's own accounts, such as "system" and "discobot", have negative ids.
    is_bot = int(post.get("user_id") or 0) < 0
    return Post(
        key=f"{topic_id}/{number}",
        author=Author(f"discourse:{post['username']}", post.get("name") or post["username"], is_bot),
        text=html_text(post["cooked"], site),
        sent_at=iso_moment(post.get("created_at")),
        thread_key=f"{topic_id}/1" if number > 1 else None,
        reply_to=f"{topic_id}/{int(reply_to)}" if reply_to else None,
        url=site and f"{site}/t/{topic.get('slug') or '-'}/{topic_id}/{number}",
        reactions=(Reaction("heart", None),) * min(likes, _MOST_LIKES),
        edited_at=iso_moment(post.get("updated_at")) if int(post.get("version", 1)) > 1 else None,
        accepted=bool(post.get("accepted_answer")) or solution == number,
    )
