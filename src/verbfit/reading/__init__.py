"""From rows and sentences to stimuli. It loses nothing, and never sees a score."""
