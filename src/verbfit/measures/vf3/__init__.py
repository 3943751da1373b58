"""`vf3`: an encoder that reads the whole text, joined with `vf2`."""
