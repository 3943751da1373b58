"""Counting a whole corpus: shards, workers and sums."""
