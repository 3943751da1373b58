"""From trees to arcs: who does what to whom."""
