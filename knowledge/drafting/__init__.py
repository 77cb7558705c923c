"""Generated titles and questions, which count only once a moderator has accepted them.

Generated words are kept in drafts and in phrasings of that origin, never in a thread's question or an answer. So
whatever quotes those cannot pass generated words off as a member's.
"""
