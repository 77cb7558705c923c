"""Documents, facts, drafts, quizzes and workers."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "draft_rejections",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("source_id", INTEGER, nullable=False),
        sa.Column("wording", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["source_id"], ["sources.id"], name=op.f("fk_draft_rejections_source_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_draft_rejections")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_draft_rejections_source_id"), "draft_rejections", ["source_id"], unique=False)
    op.create_index(op.f("ix_draft_rejections_wording"), "draft_rejections", ["wording"], unique=False)
    op.create_table(
        "fact_verdicts",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("source_id", INTEGER, nullable=False),
        sa.Column("claim", sa.Text(), nullable=False),
        sa.Column("wording", sa.Text(), nullable=False),
        sa.Column("is_right", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["source_id"], ["sources.id"], name=op.f("fk_fact_verdicts_source_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_fact_verdicts")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_fact_verdicts_claim"), "fact_verdicts", ["claim"], unique=False)
    op.create_index(op.f("ix_fact_verdicts_source_id"), "fact_verdicts", ["source_id"], unique=False)
    op.create_table(
        "quiz_requests",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("chat_id", INTEGER, nullable=False),
        sa.Column("person_key", sa.Text(), nullable=False),
        sa.Column("spot", sa.JSON(), nullable=False),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("attempts", INTEGER, nullable=False),
        sa.ForeignKeyConstraint(["chat_id"], ["chats.id"], name=op.f("fk_quiz_requests_chat_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_quiz_requests")),
        sa.UniqueConstraint("key", name=op.f("uq_quiz_requests_key")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_quiz_requests_chat_id"), "quiz_requests", ["chat_id"], unique=False)
    op.create_table(
        "draft_originals",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("source_id", INTEGER, nullable=False),
        sa.Column("thread_id", INTEGER, nullable=True),
        sa.Column("answer_id", INTEGER, nullable=True),
        sa.Column("message_id", INTEGER, nullable=True),
        sa.Column("digest", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["message_id"], ["messages.id"], name=op.f("fk_draft_originals_message_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["source_id"], ["sources.id"], name=op.f("fk_draft_originals_source_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["thread_id"], ["threads.id"], name=op.f("fk_draft_originals_thread_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_draft_originals")),
        sa.UniqueConstraint("message_id", name=op.f("uq_draft_originals_message_id")),
        sa.UniqueConstraint("thread_id", name=op.f("uq_draft_originals_thread_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_draft_originals_digest"), "draft_originals", ["digest"], unique=False)
    op.create_index(op.f("ix_draft_originals_source_id"), "draft_originals", ["source_id"], unique=False)
    op.create_table(
        "drafts",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("original_id", INTEGER, nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("wording", sa.Text(), nullable=False),
        sa.Column("phrasing_id", INTEGER, nullable=True),
        sa.ForeignKeyConstraint(
            ["original_id"], ["draft_originals.id"], name=op.f("fk_drafts_original_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["phrasing_id"], ["phrasings.id"], name=op.f("fk_drafts_phrasing_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_drafts")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_drafts_original_id"), "drafts", ["original_id"], unique=False)
    op.create_index(op.f("ix_drafts_phrasing_id"), "drafts", ["phrasing_id"], unique=False)
    op.create_table(
        "facts",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("answer_id", INTEGER, nullable=True),
        sa.Column("message_id", INTEGER, nullable=True),
        sa.Column("span_start", INTEGER, nullable=False),
        sa.Column("span_end", INTEGER, nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("relation", sa.Text(), nullable=False),
        sa.Column("object", sa.Text(), nullable=False),
        sa.Column("subject_word", sa.Text(), nullable=False),
        sa.Column("object_word", sa.Text(), nullable=False),
        sa.Column("claim", sa.Text(), nullable=False),
        sa.Column("wording", sa.Text(), nullable=True),
        sa.Column("score", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["answer_id"], ["answers.id"], name=op.f("fk_facts_answer_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["message_id"], ["messages.id"], name=op.f("fk_facts_message_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_facts")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_facts_answer_id"), "facts", ["answer_id"], unique=False)
    op.create_index(op.f("ix_facts_claim"), "facts", ["claim"], unique=False)
    op.create_index(op.f("ix_facts_message_id"), "facts", ["message_id"], unique=False)
    op.create_index(op.f("ix_facts_object_word"), "facts", ["object_word"], unique=False)
    op.create_index(op.f("ix_facts_subject_word"), "facts", ["subject_word"], unique=False)
    op.create_table(
        "quizzes",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("options", sa.JSON(), nullable=False),
        sa.Column("right_option", INTEGER, nullable=False),
        sa.Column("sentence", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["id"], ["outbox.id"], name=op.f("fk_quizzes_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_quizzes")),
    )
    op.create_table(
        "quiz_grounds",
        sa.Column("quiz_id", INTEGER, nullable=False),
        sa.Column("answer_id", INTEGER, nullable=False),
        sa.Column("thread_id", INTEGER, nullable=False),
        sa.Column("heading", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["quiz_id"], ["quizzes.id"], name=op.f("fk_quiz_grounds_quiz_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("quiz_id", "answer_id", name=op.f("pk_quiz_grounds")),
    )
    op.create_index(op.f("ix_quiz_grounds_thread_id"), "quiz_grounds", ["thread_id"], unique=False)
    op.drop_index(op.f("ix_passages_import_id"), table_name="passages")
    op.drop_index(op.f("ix_passages_source_id"), table_name="passages")
    op.drop_table("passages")
    op.add_column("citations", sa.Column("message_id", INTEGER, nullable=True))
    op.add_column("citations", sa.Column("message_revision", INTEGER, nullable=True))
    op.add_column("citations", sa.Column("excerpt", sa.JSON(none_as_null=True), nullable=True))
    op.create_index(op.f("ix_citations_message_id"), "citations", ["message_id"], unique=False)
    op.add_column("decisions", sa.Column("pieces", sa.JSON(), nullable=True))
    op.add_column("inbox", sa.Column("claimed_by", sa.Text(), nullable=True))
    op.add_column("sources", sa.Column("base_url", sa.Text(), nullable=True))
    op.add_column("threads", sa.Column("position", INTEGER, nullable=True))
