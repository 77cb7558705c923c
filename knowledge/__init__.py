"""What the community knows, and who may see it."""
