"""Training the twelve vector spaces of Cappelli & Lenci (2020) on a corpus."""
