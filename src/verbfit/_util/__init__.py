"""Plumbing that knows nothing of verbs."""
