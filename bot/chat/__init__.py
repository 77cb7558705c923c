"""Everything that the bot does in a chat, written once for all platforms."""
