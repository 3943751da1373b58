"""Runs the command line as `python -m verbfit`."""

from verbfit.cli import main

main()
