"""Reading English by its grammar alone, so that no anomaly is repaired."""
