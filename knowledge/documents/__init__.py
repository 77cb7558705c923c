"""Documents: each format is read into headings and blocks, and those are cut into passages."""
