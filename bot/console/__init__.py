"""The moderators' web console."""
