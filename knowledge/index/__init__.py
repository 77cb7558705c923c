"""Find the phrasings near a question: in memory beside SQLite, and in the database on PostgreSQL."""
