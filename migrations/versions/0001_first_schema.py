"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "changes",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("thread_id", INTEGER, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_changes")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "console_tokens",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("is_session", sa.Boolean(), nullable=False),
        sa.Column("person_key", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_console_tokens")),
    )
    op.create_table(
        "dismissals",
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("subject_id", INTEGER, nullable=False),
        sa.Column("dismissed_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("kind", "subject_id", name=op.f("pk_dismissals")),
    )
    op.create_table(
        "entries",
        sa.Column("id", INTEGER, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_entries")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "inbox",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("chat_key", sa.Text(), nullable=False),
        sa.Column("message_key", sa.Text(), nullable=True),
        sa.Column("person_key", sa.Text(), nullable=True),
        sa.Column("event", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("received_at", sa.DateTime(), nullable=False),
        sa.Column("step", sa.String(32), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("attempts", INTEGER, nullable=False),
        sa.Column("claimed_until", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_inbox")),
        sa.UniqueConstraint("key", name=op.f("uq_inbox_key")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_inbox_chat_key_message_key"), "inbox", ["chat_key", "message_key"], unique=False)
    op.create_index(op.f("ix_inbox_claimed_until"), "inbox", ["claimed_until"], unique=False)
    op.create_index(op.f("ix_inbox_step_id"), "inbox", ["step", "id"], unique=False)
    op.create_table(
        "people",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("is_owner", sa.Boolean(), nullable=False),
        sa.Column("forgotten_at", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_people")),
    )
    op.create_table(
        "sources",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("shared_with_all", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_sources")),
        sa.UniqueConstraint("key", name=op.f("uq_sources_key")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "state",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_state")),
    )
    op.create_table(
        "chats",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("state", sa.String(32), nullable=False),
        sa.Column("mode", sa.String(32), nullable=False),
        sa.Column("threshold", sa.Double(), nullable=True),
        sa.Column("paused_until", sa.DateTime(), nullable=True),
        sa.Column("workspace", sa.Text(), nullable=True),
        sa.Column("open_to_workspace", sa.Boolean(), nullable=False),
        sa.Column("has_outsiders", sa.Boolean(), nullable=False),
        sa.Column("anyone_can_join", sa.Boolean(), nullable=False),
        sa.Column("read_until", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["id"], ["sources.id"], name=op.f("fk_chats_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_chats")),
    )
    op.create_table(
        "digest_readers",
        sa.Column("person_key", sa.Text(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["person_key"], ["people.key"], name=op.f("fk_digest_readers_person_key"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("person_key", name=op.f("pk_digest_readers")),
    )
    op.create_table(
        "imports",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("source_id", INTEGER, nullable=False),
        sa.Column("origin", sa.Text(), nullable=True),
        sa.Column("digest", sa.Text(), nullable=True),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("finished_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["source_id"], ["sources.id"], name=op.f("fk_imports_source_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_imports")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_imports_source_id"), "imports", ["source_id"], unique=False)
    op.create_table(
        "messages",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("source_id", INTEGER, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("revision", INTEGER, nullable=False),
        sa.Column("is_tombstone", sa.Boolean(), nullable=False),
        sa.Column("author_key", sa.Text(), nullable=True),
        sa.Column("author_name", sa.Text(), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("sent_at", sa.DateTime(), nullable=True),
        sa.Column("edited_at", sa.DateTime(), nullable=True),
        sa.Column("url", sa.Text(), nullable=True),
        sa.Column("mentions", sa.JSON(), nullable=False),
        sa.Column("has_attachment", sa.Boolean(), nullable=False),
        sa.Column("reactions", sa.JSON(), nullable=False),
        sa.Column("accepted", sa.Boolean(), nullable=False),
        sa.Column("accepted_at", sa.DateTime(), nullable=True),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("duplicate_of", sa.Text(), nullable=True),
        sa.Column("votes", INTEGER, nullable=True),
        sa.Column("licence", sa.Text(), nullable=True),
        sa.Column("topic", sa.Text(), nullable=True),
        sa.Column("thread_key", sa.Text(), nullable=True),
        sa.Column("reply_to", sa.Text(), nullable=True),
        sa.Column("follows", sa.Text(), nullable=True),
        sa.Column("conversation", sa.Text(), nullable=False),
        sa.Column("depth", INTEGER, nullable=False),
        sa.Column("encoder", sa.Text(), nullable=True),
        sa.Column("vector", sa.LargeBinary(), nullable=True),
        sa.Column("asks", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(["source_id"], ["sources.id"], name=op.f("fk_messages_source_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_messages")),
        sa.UniqueConstraint("source_id", "key", name=op.f("uq_messages_source_id_key")),
    )
    op.create_index(
        op.f("ix_messages_author_key_source_id_sent_at"),
        "messages",
        ["author_key", "source_id", "sent_at"],
        unique=False,
    )
    op.create_index(op.f("ix_messages_source_id_conversation"), "messages", ["source_id", "conversation"], unique=False)
    op.create_index(op.f("ix_messages_source_id_sent_at"), "messages", ["source_id", "sent_at"], unique=False)
    op.create_table(
        "roles",
        sa.Column("person_key", sa.Text(), nullable=False),
        sa.Column("chat_id", INTEGER, nullable=False),
        sa.Column("is_moderator", sa.Boolean(), nullable=False),
        sa.Column("is_staff", sa.Boolean(), nullable=False),
        sa.Column("is_expert", sa.Boolean(), nullable=False),
        sa.Column("is_bridge", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["chat_id"], ["sources.id"], name=op.f("fk_roles_chat_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["person_key"], ["people.key"], name=op.f("fk_roles_person_key"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("person_key", "chat_id", name=op.f("pk_roles")),
    )
    op.create_index(op.f("ix_roles_chat_id"), "roles", ["chat_id"], unique=False)
    op.create_table(
        "uploads",
        sa.Column("source_id", INTEGER, nullable=False),
        sa.Column("person_key", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["source_id"], ["sources.id"], name=op.f("fk_uploads_source_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("source_id", name=op.f("pk_uploads")),
    )
    op.create_table(
        "passages",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("source_id", INTEGER, nullable=False),
        sa.Column("import_id", INTEGER, nullable=True),
        sa.Column("document", sa.Text(), nullable=False),
        sa.Column("position", INTEGER, nullable=False),
        sa.Column("heading", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=True),
        sa.Column("encoder", sa.Text(), nullable=False),
        sa.Column("vector", sa.LargeBinary(), nullable=False),
        sa.Column("words", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["import_id"], ["imports.id"], name=op.f("fk_passages_import_id"), ondelete="SET NULL"),
        sa.ForeignKeyConstraint(["source_id"], ["sources.id"], name=op.f("fk_passages_source_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_passages")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_passages_import_id"), "passages", ["import_id"], unique=False)
    op.create_index(op.f("ix_passages_source_id"), "passages", ["source_id"], unique=False)
    op.create_table(
        "shares",
        sa.Column("source_id", INTEGER, nullable=False),
        sa.Column("chat_id", INTEGER, nullable=False),
        sa.ForeignKeyConstraint(["chat_id"], ["chats.id"], name=op.f("fk_shares_chat_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["source_id"], ["sources.id"], name=op.f("fk_shares_source_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("source_id", "chat_id", name=op.f("pk_shares")),
    )
    op.create_index(op.f("ix_shares_chat_id"), "shares", ["chat_id"], unique=False)
    op.create_table(
        "threads",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("entry_id", INTEGER, nullable=False),
        sa.Column("source_id", INTEGER, nullable=False),
        sa.Column("import_id", INTEGER, nullable=True),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("origin", sa.String(32), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("asker_key", sa.Text(), nullable=True),
        sa.Column("asker_name", sa.Text(), nullable=True),
        sa.Column("asked_at", sa.DateTime(), nullable=True),
        sa.Column("url", sa.Text(), nullable=True),
        sa.Column("retired", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["entry_id"], ["entries.id"], name=op.f("fk_threads_entry_id")),
        sa.ForeignKeyConstraint(["import_id"], ["imports.id"], name=op.f("fk_threads_import_id"), ondelete="SET NULL"),
        sa.ForeignKeyConstraint(["source_id"], ["sources.id"], name=op.f("fk_threads_source_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_threads")),
        sa.UniqueConstraint("source_id", "key", name=op.f("uq_threads_source_id_key")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_threads_asked_at"), "threads", ["asked_at"], unique=False)
    op.create_index(op.f("ix_threads_asker_key"), "threads", ["asker_key"], unique=False)
    op.create_index(op.f("ix_threads_entry_id"), "threads", ["entry_id"], unique=False)
    op.create_index(op.f("ix_threads_import_id"), "threads", ["import_id"], unique=False)
    op.create_index("ix_threads_listed", "threads", ["entry_id", "source_id", "retired", "import_id"], unique=False)
    op.create_table(
        "answers",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("thread_id", INTEGER, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("origin", sa.String(32), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("author_key", sa.Text(), nullable=True),
        sa.Column("author_name", sa.Text(), nullable=True),
        sa.Column("written_at", sa.DateTime(), nullable=True),
        sa.Column("url", sa.Text(), nullable=True),
        sa.Column("licence", sa.Text(), nullable=True),
        sa.Column("message_keys", sa.JSON(), nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        sa.Column("confirmed_at", sa.DateTime(), nullable=True),
        sa.Column("confirmed", sa.Boolean(), nullable=False),
        sa.Column("by_staff", sa.Boolean(), nullable=False),
        sa.Column("reuse", sa.String(32), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=True),
        sa.Column("held_for", sa.Text(), nullable=True),
        sa.Column("review", sa.String(32), nullable=True),
        sa.ForeignKeyConstraint(["thread_id"], ["threads.id"], name=op.f("fk_answers_thread_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_answers")),
        sa.UniqueConstraint("thread_id", "key", name=op.f("uq_answers_thread_id_key")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_answers_author_key"), "answers", ["author_key"], unique=False)
    op.create_index(
        "ix_answers_with_held_for",
        "answers",
        ["held_for"],
        unique=False,
        sqlite_where=sa.text("held_for IS NOT NULL"),
        postgresql_where=sa.text("held_for IS NOT NULL"),
    )
    op.create_index(
        "ix_answers_with_origin",
        "answers",
        ["origin"],
        unique=False,
        sqlite_where=sa.text("origin = 'moderator'"),
        postgresql_where=sa.text("origin = 'moderator'"),
    )
    op.create_index(
        "ix_answers_with_review",
        "answers",
        ["review"],
        unique=False,
        sqlite_where=sa.text("review IS NOT NULL"),
        postgresql_where=sa.text("review IS NOT NULL"),
    )
    op.create_table(
        "duplicates",
        sa.Column("thread_id", INTEGER, nullable=False),
        sa.Column("original_id", INTEGER, nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        sa.Column("state", sa.String(32), nullable=False),
        sa.ForeignKeyConstraint(
            ["original_id"], ["threads.id"], name=op.f("fk_duplicates_original_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["thread_id"], ["threads.id"], name=op.f("fk_duplicates_thread_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("thread_id", "original_id", name=op.f("pk_duplicates")),
    )
    op.create_index(op.f("ix_duplicates_original_id"), "duplicates", ["original_id"], unique=False)
    op.create_index(op.f("ix_duplicates_state"), "duplicates", ["state"], unique=False)
    op.create_table(
        "phrasings",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("thread_id", INTEGER, nullable=False),
        sa.Column("origin", sa.String(32), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("removed", sa.Boolean(), nullable=False),
        sa.Column("encoder", sa.Text(), nullable=False),
        sa.Column("vector", sa.LargeBinary(), nullable=False),
        sa.Column("words", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["thread_id"], ["threads.id"], name=op.f("fk_phrasings_thread_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_phrasings")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_phrasings_thread_id"), "phrasings", ["thread_id"], unique=False)
    op.create_index(
        "ix_phrasings_with_origin",
        "phrasings",
        ["origin"],
        unique=False,
        sqlite_where=sa.text("origin = 'moderator'"),
        postgresql_where=sa.text("origin = 'moderator'"),
    )
    op.create_table(
        "audit",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("person_key", sa.Text(), nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("source_id", INTEGER, nullable=True),
        sa.Column("thread_id", INTEGER, nullable=True),
        sa.Column("answer_id", INTEGER, nullable=True),
        sa.Column("steps", sa.JSON(), nullable=False),
        sa.Column("undone_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["answer_id"], ["answers.id"], name=op.f("fk_audit_answer_id"), ondelete="SET NULL"),
        sa.ForeignKeyConstraint(["source_id"], ["sources.id"], name=op.f("fk_audit_source_id"), ondelete="SET NULL"),
        sa.ForeignKeyConstraint(["thread_id"], ["threads.id"], name=op.f("fk_audit_thread_id"), ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_audit")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_audit_answer_id"), "audit", ["answer_id"], unique=False)
    op.create_index(op.f("ix_audit_person_key"), "audit", ["person_key"], unique=False)
    op.create_index(op.f("ix_audit_source_id"), "audit", ["source_id"], unique=False)
    op.create_index(op.f("ix_audit_thread_id"), "audit", ["thread_id"], unique=False)
    op.create_table(
        "copies",
        sa.Column("thread_id", INTEGER, nullable=False),
        sa.Column("original_id", INTEGER, nullable=True),
        sa.ForeignKeyConstraint(
            ["original_id"], ["answers.id"], name=op.f("fk_copies_original_id"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(["thread_id"], ["threads.id"], name=op.f("fk_copies_thread_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("thread_id", name=op.f("pk_copies")),
    )
    op.create_index(op.f("ix_copies_original_id"), "copies", ["original_id"], unique=False)
    op.create_table(
        "decisions",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("chat_id", INTEGER, nullable=True),
        sa.Column("message_key", sa.Text(), nullable=True),
        sa.Column("asker_key", sa.Text(), nullable=True),
        sa.Column("decided_at", sa.DateTime(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("overheard", sa.Boolean(), nullable=False),
        sa.Column("outcome", sa.String(32), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.Column("thread_id", INTEGER, nullable=True),
        sa.Column("answer_id", INTEGER, nullable=True),
        sa.Column("act", sa.Text(), nullable=False),
        sa.Column("fine_type", sa.Text(), nullable=True),
        sa.Column("form", sa.Text(), nullable=True),
        sa.Column("encoder", sa.Text(), nullable=False),
        sa.Column("scores", sa.JSON(), nullable=False),
        sa.Column("candidates", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["answer_id"], ["answers.id"], name=op.f("fk_decisions_answer_id"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(["chat_id"], ["sources.id"], name=op.f("fk_decisions_chat_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["thread_id"], ["threads.id"], name=op.f("fk_decisions_thread_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_decisions")),
        sa.UniqueConstraint("chat_id", "message_key", name=op.f("uq_decisions_chat_id_message_key")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_decisions_answer_id"), "decisions", ["answer_id"], unique=False)
    op.create_index(op.f("ix_decisions_asker_key"), "decisions", ["asker_key"], unique=False)
    op.create_index(op.f("ix_decisions_chat_id_decided_at"), "decisions", ["chat_id", "decided_at"], unique=False)
    op.create_index(op.f("ix_decisions_decided_at"), "decisions", ["decided_at"], unique=False)
    op.create_index(
        "ix_decisions_listed",
        "decisions",
        [
            "decided_at",
            "id",
            "chat_id",
            "reason",
            "outcome",
            "form",
            "fine_type",
            "message_key",
            "thread_id",
            "answer_id",
        ],
        unique=False,
    )
    op.create_index(op.f("ix_decisions_thread_id"), "decisions", ["thread_id"], unique=False)
    op.create_table(
        "outbox",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("purpose", sa.String(32), nullable=False),
        sa.Column("chat_key", sa.Text(), nullable=True),
        sa.Column("person_key", sa.Text(), nullable=True),
        sa.Column("spot", sa.JSON(), nullable=False),
        sa.Column("notice", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("decision_id", INTEGER, nullable=True),
        sa.Column("state", sa.String(32), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=True),
        sa.Column("sent_at", sa.DateTime(), nullable=True),
        sa.Column("sent_key", sa.Text(), nullable=True),
        sa.Column("shown", sa.Text(), nullable=True),
        sa.Column("outdated", sa.Boolean(), nullable=False),
        sa.Column("reviewed_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["decision_id"], ["decisions.id"], name=op.f("fk_outbox_decision_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_outbox")),
        sa.UniqueConstraint("key", name=op.f("uq_outbox_key")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_outbox_chat_key_sent_at"), "outbox", ["chat_key", "sent_at"], unique=False)
    op.create_index(op.f("ix_outbox_chat_key_sent_key"), "outbox", ["chat_key", "sent_key"], unique=False)
    op.create_index(op.f("ix_outbox_decision_id"), "outbox", ["decision_id"], unique=False)
    op.create_index(op.f("ix_outbox_outdated"), "outbox", ["outdated"], unique=False)
    op.create_index(op.f("ix_outbox_person_key_created_at"), "outbox", ["person_key", "created_at"], unique=False)
    op.create_index(op.f("ix_outbox_state"), "outbox", ["state"], unique=False)
    op.create_table(
        "verdicts",
        sa.Column("decision_id", INTEGER, nullable=False),
        sa.Column("person_key", sa.Text(), nullable=False),
        sa.Column("by_moderator", sa.Boolean(), nullable=False),
        sa.Column("is_right", sa.Boolean(), nullable=False),
        sa.Column("given_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["decision_id"], ["decisions.id"], name=op.f("fk_verdicts_decision_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("decision_id", "person_key", name=op.f("pk_verdicts")),
    )
    op.create_table(
        "citations",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("outgoing_id", INTEGER, nullable=False),
        sa.Column("thread_id", INTEGER, nullable=False),
        sa.Column("answer_id", INTEGER, nullable=True),
        sa.Column("phrasing_id", INTEGER, nullable=True),
        sa.ForeignKeyConstraint(
            ["outgoing_id"], ["outbox.id"], name=op.f("fk_citations_outgoing_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_citations")),
    )
    op.create_index(op.f("ix_citations_answer_id"), "citations", ["answer_id"], unique=False)
    op.create_index(op.f("ix_citations_outgoing_id"), "citations", ["outgoing_id"], unique=False)
    op.create_index(op.f("ix_citations_thread_id"), "citations", ["thread_id"], unique=False)
