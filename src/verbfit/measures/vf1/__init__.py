"""`vf1`: thematic fit from the corpus alone."""
