"""`vf2`: the event lexicon and the counts together, with a verdict and its reason.

Events become `arguments`. The `evidence` on those feeds the `cues`, whose `weights` make the sums
of the `formula`. `score` runs those steps, and `answers` adds the `reasons` and the notes.
"""
