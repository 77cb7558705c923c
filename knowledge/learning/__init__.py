"""Turn posts into threads with ranked answers."""
