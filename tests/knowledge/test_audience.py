from hypothesis import given
from hypothesis import strategies as st

from knowledge.audience import audience_of
from knowledge.tables.sources import Chat, ChatState, Share, Source, SourceKind

IDS = st.integers(1, 6)
CHATS = st.fixed_dictionaries(
    {
        "state": st.sampled_from([ChatState.APPROVED, *ChatState]),
        "workspace": st.sampled_from(["ours", "ours", "theirs", None]),
        "open_to_workspace": st.booleans(),
        "has_outsiders": st.booleans(),
    }
)
KINDS = st.sampled_from([SourceKind.CHAT, SourceKind.CHAT, SourceKind.DIRECT, SourceKind.FAQ])
SOURCES = st.lists(
    st.tuples(KINDS, st.none() | CHATS | CHATS, st.sampled_from([False, False, True])), min_size=6, max_size=6
)


@given(SOURCES, st.sets(st.tuples(IDS, IDS)), st.sets(IDS), st.sets(IDS, max_size=2))
def test_a_source_is_visible_exactly_when_a_rule_allows_it(community, described, shares, memberships, failed):
    with community.database.write() as session:
        sources = [
            Source(id=n, key=str(n), title="", kind=kind, shared_with_all=to_all, chat=chat and Chat(**chat))
            for n, (kind, chat, to_all) in enumerate(described, 1)
        ]
        session.add_all(sources)
        session.flush()
        chats = [source.chat for source in sources if source.chat and source.kind is not SourceKind.FAQ]
        session.add_all(Share(source_id=a, chat_id=b) for a, b in shares if sources[b - 1].chat)
        groups = [chat for chat in chats if chat.source.kind is SourceKind.CHAT and chat.state is ChatState.APPROVED]

        for reader in chats:
            is_direct = reader.source.kind is SourceKind.DIRECT
            through = [group for group in groups if (group.id in memberships if is_direct else group is reader)]
            is_internal = reader.workspace and not reader.has_outsiders and reader.id not in failed
            audience = audience_of(session, reader, lambda chat: chat.id in memberships, {str(n) for n in failed})
            for source in sources:
                given_to = any(
                    source.id == g.id or (source.id, g.id) in shares or source.shared_with_all for g in through
                )
                is_public = source.chat and source.chat.open_to_workspace and source.id not in failed
                nearby = (
                    is_public and is_internal and source.chat.workspace == reader.workspace and (is_direct or through)
                )
                allowed = source.kind is not SourceKind.DIRECT and bool(given_to or nearby)
                assert (source.id in audience.source_ids) == allowed
        session.rollback()
