"""The model-labelled events in calibration/, as items."""

from pathlib import Path

import polars as pl

from verbfit.lexicon.entries import read_entries
from verbfit.reading.stimulus import Item

FOLDER = Path(__file__).parents[1] / "calibration"


def read_events(name: str) -> tuple[pl.DataFrame, list[Item]]:
    """Each event's `item`, `verdict` and `type`; and the events."""
    rows, items = [], []
    for line in (FOLDER / f"{name}.txt").read_text("utf-8").splitlines():
        item, verdict, type_, verb, target, _ = line.replace("_", " ").split("|")
        parts = line.rpartition("|")[2].split()
        given = dict(part.replace("_", " ").split("=") for part in parts)
        noun = given.pop(target)
        rows.append((item, verdict, type_))
        items.append(Item(verb, target, noun, tuple(sorted(given.items()))))
    return pl.DataFrame(rows, ["item", "verdict", "type"], orient="row"), items


def read_lists() -> tuple[list[str], list[Item]]:
    """The nouns that the second labeller listed, each as an event by itself, and their verdicts."""
    verdicts = {"typical": "typical", "unusual": "unlikely", "impossible": "impossible"}
    found = [
        (verdict, Item(line["verb"], line["role"], noun.replace("_", " ")))
        for line in read_entries(FOLDER / "second")[0].to_dicts()
        for name, verdict in verdicts.items()
        for noun in line[name].split()
    ]
    return [verdict for verdict, _ in found], [item for _, item in found]


def read_graded(role: str) -> tuple[list[float], list[Item]]:
    """The ratings of some nouns in `role`, and each as an event by itself."""
    lines = (line.split("|") for line in (FOLDER / "graded.txt").read_text("utf-8").splitlines())
    found = [
        (float(pair.partition("=")[2]), verb, pair.partition("=")[0])
        for verb, own, pairs in lines
        for pair in pairs.split()
        if own == role
    ]
    items = [Item(verb.replace("_", " "), role, noun.replace("_", " ")) for _, verb, noun in found]
    return [rating for rating, *_ in found], items
