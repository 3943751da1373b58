"""Measures: pure functions from counts and spaces to numbers."""
