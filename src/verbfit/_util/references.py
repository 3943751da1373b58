"""The works that reports and methods paragraphs may cite."""

from pathlib import Path

_FILE = Path(__file__).parents[1] / "data" / "references.txt"


def references() -> list[str]:
    return _FILE.read_text("utf-8").splitlines()
