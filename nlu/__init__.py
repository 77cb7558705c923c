"""Text in, labels and scores out. Nothing here knows the database."""
