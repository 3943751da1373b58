"""From corpus files to counts: sources, fields, tokens, trees, arcs, shards, and their sum."""
