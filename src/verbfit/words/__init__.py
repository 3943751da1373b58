"""From what was typed to the model's words."""
