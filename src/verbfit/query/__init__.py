"""From rows and sentences to events, and from scores back to rows."""
