"""The model on disk, and the cache."""
