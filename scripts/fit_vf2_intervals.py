"""Fit the margins of vf2's intervals, and check their coverage on other verbs and other text.

    python scripts/fit_vf2_intervals.py CORPUS_FOLDER

The numbers go into `measures/vf2/uncertainty.py`.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from check_lexicon import OURS

import verbfit
from calibration import FOLDER, read_events
from verbfit.lexicon.entries import read_entries
from verbfit.lexicon.model import open_lexicon
from verbfit.measures.vf2 import score, uncertainty
from verbfit.query.finding import find_words
from verbfit.reading.stimulus import Item
from verbfit.store.folder import BUNDLED
from verbfit.words.lemmatiser import Lemmatiser

STEPS = np.arange(0.1, 10, 0.1)


def relabelled(folder: Path) -> Path:
    """The lexicon, with the second labeller's entries in place of the first's."""
    for first, second in zip(read_entries(OURS), read_entries(FOLDER / "second"), strict=True):
        head = first.columns[0]
        lines = pl.concat([first.join(second, head, how="anti"), second])
        (folder / f"{head}s").mkdir(parents=True)
        (folder / f"{head}s" / "all.txt").write_text("\n".join(map("|".join, lines.rows())))
    return folder


def sample(rng: np.random.Generator) -> list[Item]:
    """For each relabelled line: nouns of either labeller, and as many from any other line."""
    first, second = (read_entries(folder)[0] for folder in (OURS, FOLDER / "second"))
    lines = pl.concat([first.join(second, ["verb", "role"], how="semi"), second]).to_dicts()
    listed = [f"{line['typical']} {line['unusual']}".split() for line in lines]
    anywhere = [noun for own in listed for noun in own]
    return [
        Item(line["verb"], line["role"], str(rng.choice(among)).replace("_", " "))
        for line, own in zip(lines, listed, strict=True)
        for among in (own, own, anywhere, anywhere)
    ]


def compare(model: verbfit.Model, other: verbfit.Model, items: list[Item]) -> tuple:
    """The events that both models know, their assessment by the first, and the other's scores."""
    found = [
        find_words(
            m.resources, Lemmatiser(m.resources.inflections, base_verbs=True), items, "lexicon"
        )
        for m in (model, other)
    ]
    pairs = [(a.event, b.event) for a, b in zip(*found, strict=True) if a.complete and b.complete]
    ours, theirs = zip(*pairs, strict=True)
    assessed = score.assess(open_lexicon(model.resources), ours)
    return ours, assessed, score.assess(open_lexicon(other.resources), theirs).fit


def calibrate(
    name: str, events: list, found: score.Assessment, other: np.ndarray, unit: np.ndarray
) -> None:
    """Of the margins that cover 95% on half of the verbs, those of the narrowest intervals."""
    fitted, tried = np.array([event.verb % 2 == 0 for event in events]), []
    for fault in STEPS[:40]:
        for typical in STEPS:
            low, high = uncertainty.between(found, typical * unit, fault * unit)
            if (covered := (low <= other) & (other <= high))[fitted].mean() >= 0.95:
                tried.append(((high - low)[fitted].mean(), typical, fault, covered[~fitted].mean()))
                break
    width, typical, fault, held = min(tried)
    print(f"{name}: {typical:.1f}, {fault:.1f}, for a mean width of {width:.2f}.", end=" ")
    print(f"That covers {held:.1%} of {(~fitted).sum():,} events of other verbs.")


def main(corpus: Path, scratch: Path) -> None:
    full, counts = verbfit.load(), shutil.copytree(BUNDLED, scratch / "counts")
    second = verbfit.build(counts, scratch / "second", lexicon=relabelled(scratch / "lexicon"))
    events, found, other = compare(full, second, sample(np.random.default_rng(0)))
    calibrate("LABELLER", events, found, other, np.ones(len(events)))

    part = verbfit.build(sorted(corpus.glob("*.conllu"))[3::10], scratch / "part", lexicon=BUNDLED)
    events, found, other = compare(part, full, read_events("tune")[1])
    margins = uncertainty.corpus_margins(part.resources, events)
    calibrate("CORPUS", events, found, other, margins)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
