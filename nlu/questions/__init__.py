"""Write questions about English text, and keep only those that the text answers."""
