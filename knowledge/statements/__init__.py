"""Answer from several statements, in a document or in a chat's recent messages."""
