"""The Python interface. Each command is a function or a method here."""
