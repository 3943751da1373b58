"""verbfit's skip-gram trainer against gensim's: the same text, window and settings, on one core.

    python benchmarks/skipgram.py CORPUS...

Quality is the mean overlap (Jaccard) of WordNet classes between each of the 2,000 commonest
nouns and its ten nearest neighbours among them.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import verbfit
from verbfit.corpus.run.reader import Corpus
from verbfit.spaces.embedding import recipes
from verbfit.spaces.embedding.text import Text
from verbfit.words.taxonomy import Taxonomy


def main(names: list[str], scratch: Path) -> None:
    text = Text(Corpus(names), scratch, min_count=5, jobs=1)
    counts = verbfit.load().counts
    taxonomy = Taxonomy(counts)
    known = {f"{noun}-n": n for noun, n in counts.index("noun").items() if taxonomy.known[n]}
    rows = [row for row, key in enumerate(text.keys) if key in known][:2000]
    classes = (taxonomy.shares[[known[text.keys[row]] for row in rows]] > 0).astype(float)
    shared = (classes @ classes.T).toarray()
    overlap = shared / (shared.diagonal()[:, None] + shared.diagonal() - shared)
    print(f"{text.report.tokens:,} tokens; random neighbours score {overlap.mean():.3f}")

    seconds = []
    for name in ("w2v.sgns.w2", "w2vf.sgns.w2"):
        start = time.perf_counter()
        _, vectors = recipes.train(name, text, recipes.Settings(300, 5, 1, 0), 1, lambda _: None)
        seconds.append(time.perf_counter() - start)
        units = vectors[rows] / np.linalg.norm(vectors[rows], axis=1, keepdims=True)
        nearest = np.argsort(-units @ units.T, axis=1)[:, 1:11]
        quality = np.take_along_axis(overlap, nearest, axis=1).mean()
        print(f"{name}: quality {quality:.3f}, {seconds[-1]:.0f} s")
    print(f"speed against gensim: {seconds[0] / seconds[1]:.2f} (target: 0.5 or more)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1:], Path(folder))
