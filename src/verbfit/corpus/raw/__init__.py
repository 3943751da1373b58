"""From raw text to parsed text."""
