"""Check a lexicon's text files, and say how much of the bundled model they cover.

    python scripts/check_lexicon.py [FOLDER]        # by default, lexicon/

A bad line stops it, with its file and line. The lines of calibration/second, which a second
labeller wrote blind, are compared with the lexicon's.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl

import verbfit
from calibration import FOLDER
from verbfit.lexicon import kinds
from verbfit.lexicon.entries import LISTS, read_entries

OURS = Path(__file__).parents[1] / "lexicon"


def coverage(verbs: pl.DataFrame, nouns: pl.DataFrame) -> None:
    counts = verbfit.load().counts
    words = counts.words.with_columns(tokens=counts.frequency)
    for pos, entries in (("verb", verbs["verb"].unique()), ("noun", nouns["noun"])):
        own = words.filter(pos=pos)
        share = (
            own.filter(pl.col("word").is_in(entries.implode()))["tokens"].sum()
            / own["tokens"].sum()
        )
        print(f"{len(entries):,} {pos}s, which are {share:.1%} of the corpus's {pos} tokens")
    sizes = (verbs[name].str.count_matches(r"\S+").mean() for name in LISTS)
    means = ", ".join(f"{size:.1f} {name}" for size, name in zip(sizes, LISTS, strict=True))
    print(f"{len(verbs):,} lines of verbs, with on average {means}")


def kappa(first: np.ndarray, second: np.ndarray) -> float:
    """Cohen's, for yes or no."""
    chance = first.mean() * second.mean() + (1 - first.mean()) * (1 - second.mean())
    return ((first == second).mean() - chance) / (1 - chance)


def as_bits(texts: pl.Series) -> np.ndarray:
    sets = np.array([kinds.of(text.replace(";", " ")) for text in texts])
    return sets[:, None] & np.array(list(kinds.BITS.values())) > 0


def agreement(verbs: pl.DataFrame, nouns: pl.DataFrame) -> None:
    other_verbs, other_nouns = read_entries(FOLDER / "second")
    lines, both = verbs.join(other_verbs, ["verb", "role"]), nouns.join(other_nouns, "noun")
    print(f"\nSecond labeller: {len(lines)} shared lines of verbs, {len(both)} nouns")
    for name, table in (("allowed by a line", lines), ("of a noun", both)):
        value = kappa(as_bits(table["kinds"]), as_bits(table["kinds_right"]))
        print(f"kinds {name}: kappa {value:.2f}")
    for scale in ("size", "hardness"):
        steps = both.select(
            pl.col(scale, f"{scale}_right").cast(pl.Int8, strict=False)
        ).drop_nulls()
        gaps = (steps[:, 0] - steps[:, 1]).abs()
        print(f"{scale}: same {(gaps == 0).mean():.0%}, within a step {(gaps <= 1).mean():.0%}")
    pairs = []
    for line in lines.to_dicts():
        first = {noun: name for name in LISTS for noun in line[name].split()}
        pairs += [
            (first.get(noun), name) for name in LISTS for noun in line[f"{name}_right"].split()
        ]
    print(
        f"typical nouns that both give: {np.mean([a == b for a, b in pairs if b == 'typical']):.0%}"
    )
    print(f"nouns that both give, in the same list: {np.mean([a == b for a, b in pairs if a]):.0%}")


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else OURS
    try:
        entries = read_entries(folder)
    except verbfit.VerbfitError as error:
        sys.exit(f"Error: {error}")
    coverage(*entries)
    if folder.resolve() == OURS.resolve():
        agreement(*entries)
