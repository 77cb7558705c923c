"""A small invented company: a table of facts, a handbook and a chat."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import select

from bot.importing import import_paths
from knowledge.facts.known import Triple
from knowledge.learning.chat import learn_posts
from knowledge.posts import Author, Post
from knowledge.tables.facts import Fact

TABLE = """subject,relation,object
billing-api,owner,Dana Whitfield
invoice-mailer,owner,Dana Whitfield
auth-gateway,owner,Marco Ruiz
search-indexer,owner,Priya Nair
Dana Whitfield,birthplace,Lisbon
Marco Ruiz,birthplace,Madrid
Priya Nair,manager,Marco Ruiz
Marco Ruiz,manager,Dana Whitfield
"""
HANDBOOK = """# Handbook

## Services

Marco Ruiz looks after auth-gateway. Priya Nair owns search-indexer. Kenji Sato looks after push-notifier.

## People

Dana Whitfield joined in 2019. She was born in Lisbon. Kenji Sato joined in 2021. He was born in Osaka.
Marco Ruiz had lunch with Kenji Sato.
"""
STARTED = datetime(2026, 3, 2, 9, tzinfo=UTC)


def import_text(community, name, text, **options):
    """Return the source's id."""
    (path := community.home / name).write_text(text, encoding="utf-8")
    return import_paths(community, [path], **options).sources[0].source_id


def say(community, source_id, key, text, *, edited=False):
    edited_at = STARTED + timedelta(hours=1) if edited else None
    learn_posts(community, source_id, [Post(key, Author("slack:ULENA", "Lena"), text, STARTED, edited_at=edited_at)])


def found_facts(community):
    with community.database.read() as session:
        return {Triple.of(fact).text for fact in session.scalars(select(Fact).where(Fact.wording.is_not(None)))}
