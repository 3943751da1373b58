"""Tools for designing an experiment: explanations, control variables, matched stimuli."""
