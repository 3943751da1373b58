"""Fit the intervals of `score --details`, and check their coverage on other parts of the corpus.

    python scripts/fit_intervals.py CORPUS_FOLDER

The folder holds the bundled model's corpus. Models are built from some of its files, and their
scores are compared with the bundled model's. The numbers go into `measures/vf1/uncertainty.py`.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

import verbfit
from verbfit._util import sparse
from verbfit.measures.events import Event
from verbfit.measures.vf1 import uncertainty
from verbfit.measures.vf1.score import Vf1

FULL = verbfit.load().resources
ROLES = ["patient", "patient", "agent", "instrument", "location"]


def sample(rng: np.random.Generator, size: int = 4000) -> list[Event]:
    """Verbs and nouns of all frequencies; half are attested, and some have an agent."""

    def draw(pos: str, among: int) -> int:
        return int(np.flatnonzero(FULL.counts.is_a(pos))[int(among ** rng.uniform(0.4, 1))])

    events = []
    for role in map(str, rng.choice(ROLES, size)):
        verb = draw("verb", 4000)
        fillers, _ = sparse.row(FULL.slots.nouns(role), verb)
        noun = (
            int(rng.choice(fillers))
            if len(fillers) and rng.random() < 0.5
            else draw("noun", 15_000)
        )
        given = (("agent", draw("noun", 15_000)),) if role != "agent" and rng.random() < 0.4 else ()
        events.append(Event(verb, role, noun, given))
    return events


def compare(files: list[Path], seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Each event's gap in log-odds between part and whole, and its thinness in the part."""
    with tempfile.TemporaryDirectory() as folder:
        part = verbfit.build(files, Path(folder, "model")).resources
        verbs, nouns, word = part.counts.index("verb"), part.counts.index("noun"), FULL.counts.word
        pairs = []
        for e in sample(np.random.default_rng(seed)):
            if word(e.verb) in verbs and all(word(n) in nouns for n in e.arguments.values()):
                given = tuple((role, nouns[word(n)]) for role, n in e.given)
                pairs.append((Event(verbs[word(e.verb)], e.role, nouns[word(e.noun)], given), e))
        ours, theirs = zip(*pairs, strict=True)
        gap = Vf1(part).event_log_odds(ours) - Vf1(FULL).event_log_odds(theirs)
        thinness = uncertainty.thinness(part, ours)
    return gap[~np.isnan(gap)], thinness[~np.isnan(gap)]


def main(corpus: Path) -> None:
    files = sorted(corpus.glob("*.conllu"))
    parts = [compare(files[0::5], 0), compare(files[1::16], 1)]
    gap, thin = map(np.concatenate, zip(*parts, strict=True))

    def surprise(logs: np.ndarray) -> float:
        variance = thin @ np.exp(logs)
        return np.mean(np.log(variance) + gap**2 / variance)

    shape = np.exp(minimize(surprise, np.zeros(thin.shape[1])).x)
    fitted = (shape * (np.quantile(np.abs(gap) / np.sqrt(thin @ shape), 0.95) / 1.96) ** 2).round(2)
    print(f"fitted: {fitted.tolist()}; in use: {uncertainty.VARIANCE}")
    for name, part in (
        ("a quarter", files[2::4]),
        ("a tenth", files[3::10]),
        ("a thirtieth", files[14::30]),
    ):
        gap, thin = compare(part, 2)
        covered = np.abs(gap) <= 1.96 * np.sqrt(thin @ fitted)
        thirds = np.array_split(covered[np.argsort(thin @ fitted)], 3)
        by_width = ", ".join(f"{third.mean():.1%}" for third in thirds)
        print(f"{name}: {covered.mean():.1%} of {len(gap):,} covered; narrow to wide: {by_width}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
