"""Answer from documents: retrieve passages, pick the sentence, and cut the short answer out of it."""
