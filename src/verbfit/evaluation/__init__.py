"""Comparing scores with human data: datasets, tasks, statistics."""
