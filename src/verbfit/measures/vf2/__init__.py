"""`vf2`: the event lexicon and the counts together, with a verdict and its reason."""
