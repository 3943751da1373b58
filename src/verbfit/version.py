"""The release number, which every signature carries."""

__version__ = "0.3.0"
