"""The memory network: answers a question from several statements, read in order."""
