"""The commands that members, moderators and owners give in a chat."""
