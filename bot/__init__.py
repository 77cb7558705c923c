"""The faces and the plumbing: command line, chats and console."""
