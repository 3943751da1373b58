"""Vector spaces: anything that gives vectors for the words of a model."""
