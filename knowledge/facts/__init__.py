"""Facts: imported from a table, found in text by distant supervision, and asked about."""
