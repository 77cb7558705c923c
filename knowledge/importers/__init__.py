"""Read exports, dumps and FAQ files, and learn from them."""
