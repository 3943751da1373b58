"""Tables in and out: CSV, TSV, xlsx, JSON and the terminal."""
