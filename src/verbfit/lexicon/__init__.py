"""The event lexicon: what everyone knows of everyday events, written down as plain text."""
