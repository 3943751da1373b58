"""Fit the join of vf3 to the shipped encoder, and write it to the package.

    python scripts/fit_vf3.py FOLDER      # which keeps what the two parts said

It reads the frames in ratings/join, the events of calibration/ that the encoder has not seen, and
the `tune` datasets; and no `test` set. Changing the join makes a new version of the method.
"""

import json
import random
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from encoder_examples import UNMARKED, rated_items
from rated_frames import filled, frames_in
from scipy.optimize import minimize
from scipy.stats import rankdata, zscore

import verbfit
from verbfit.evaluation.run import Evaluation, known_task
from verbfit.evaluation.stats import Accuracy
from verbfit.languages import ENGLISH
from verbfit.lexicon.model import open_lexicon
from verbfit.measures.vf3 import encoder, join
from verbfit.measures.vf3.join import QUESTIONS, Situation
from verbfit.measures.vf3.score import judge
from verbfit.query.passages import prepare
from verbfit.reading.sentences import Cell, read_sentences
from verbfit.reading.stimulus import Stimulus
from verbfit.words.lemmatiser import Lemmatiser

RESOURCES = verbfit.load().resources
FRAMES, EVENTS = "frames", "events"
#: Each source's say in the fit.
SAY = {
    FRAMES: 3.0,
    EVENTS: 1.5,
    "sp10k:object": 0.5,
    "sp10k:subject": 0.3,
    "dtfit:patient": 0.5,
    "dtfit:instrument": 0.3,
    "dtfit:location": 0.3,
    "pep3k": 0.3,
    "amouyal2024:reversals": 0.15,
    "amouyal2024:mixed": 0.3,
    "adept": 0.3,
    "jouravlev2019": 0.3,
    "urbach2010": 0.3,
    "osterhout1995": 0.2,
    "peelle2020": 0.1,
}
#: Of a dataset with more rows, so many are drawn.
MOST_ROWS = 700
SHRINKAGE = 2e-4
#: For each rating, its verdict, from a violation up.
_GRADE = np.array([0, 1, 2, 2, 3, 3, 3])


class Parts(NamedTuple):
    """What the encoder and vf2 said of a source's rows; and the least and most that people did."""

    encoder: np.ndarray
    lexicon: np.ndarray
    situations: np.ndarray
    gold: np.ndarray
    rows: np.ndarray

    def chances(self, weights: np.ndarray) -> np.ndarray:
        return join.rating_chances(join.joined_steps(*self[:3], weights))


def frame_stimuli(name: str, unmarked: float) -> tuple[list[Stimulus], list[int]]:
    """Each rated sentence of some frames, with its rating. A share of the frames have no mark."""
    rng, cells, ratings = random.Random(0), [], []
    for frame in frames_in(name):
        is_marked = rng.random() >= unmarked
        for word, rating in frame.ratings.items():
            text = filled(frame, word)
            cells.append(Cell(text.starred if is_marked else text.text))
            ratings.append(rating)
    return read_sentences(cells, ENGLISH), ratings


def _source(name: str) -> tuple[list[Stimulus], np.ndarray]:
    if name == FRAMES:
        stimuli, ratings = frame_stimuli("join", UNMARKED)
        return stimuli, np.column_stack([ratings, ratings])
    if name == EVENTS:
        rated = [pair for group in rated_items(kept_out=True) for pair in group]
        return [Stimulus(item) for item, _ in rated], np.array([ends for _, ends in rated])
    evaluation = Evaluation(RESOURCES, known_task(name))
    stimuli, gold = evaluation.stimuli.rows, evaluation.task.gold
    rows = np.arange(len(gold))
    if len(rows) > MOST_ROWS and evaluation.task.metric is not Accuracy:
        rows = np.random.default_rng(0).choice(rows, MOST_ROWS, replace=False)
    return [stimuli[row] for row in rows], np.column_stack([gold[rows], gold[rows]])


def parts_of(stimuli: list[Stimulus], gold: np.ndarray) -> Parts:
    prepared = prepare(RESOURCES, Lemmatiser(RESOURCES.inflections, base_verbs=True), stimuli)
    rows = np.array([row for row, ready in enumerate(prepared) if ready.passage])
    said = judge(open_lexicon(RESOURCES), [prepared[row].passage for row in rows])
    return Parts(said.encoder, said.lexicon, said.situations, gold[rows], rows)


def load(name: str, folder: Path) -> Parts:
    path = folder / f"{encoder.checksum()}-{name.replace(':', '-')}.npz"
    if not path.exists():
        np.savez(path, **parts_of(*_source(name))._asdict())
    return Parts(**np.load(path))


def disagreement(name: str, parts: Parts, weights: np.ndarray) -> float:
    """The surprise at model-labelled ratings; or for people's data, how poorly `fit` follows."""
    chances = parts.chances(weights)
    if name in (FRAMES, EVENTS):
        scale = np.arange(1, 8)
        is_allowed = (scale >= parts.gold[:, :1]) & (scale <= parts.gold[:, 1:])
        # The verdict counts beside the rating, since it is what most users read.
        lowest, highest = _GRADE[parts.gold[:, :1] - 1], _GRADE[parts.gold[:, 1:] - 1]
        has_its_verdict = (lowest <= _GRADE) & (highest >= _GRADE)
        hits = [(chances * right).sum(axis=1) for right in (is_allowed, has_its_verdict)]
        return -np.log(np.array(hits) + 1e-3).mean(axis=1).sum()
    return 2 * (1 - (zscore(join.fit(chances)) * zscore(rankdata(parts.gold[:, 0]))).mean())


def fit(data: dict[str, Parts]) -> np.ndarray:
    start = np.tile([0.0, 0.7, 0.3], (len(Situation), len(QUESTIONS), 1))
    start[Situation.NO_EVENT, :, 1:] = 1, 0

    def loss(flat: np.ndarray) -> float:
        weights = flat.reshape(start.shape)
        total = sum(SAY[name] * disagreement(name, parts, weights) for name, parts in data.items())
        return total + SHRINKAGE * ((weights - start) ** 2).sum()

    bounds = [(None, None), (0, None), (0, None)] * (start.size // 3)
    return minimize(loss, start.ravel(), bounds=bounds).x.reshape(start.shape).round(2) + 0.0


def main(folder: Path) -> None:
    weights = fit({name: load(name, folder) for name in SAY})
    lines = (
        f' "{case.name.lower()}": {json.dumps(dict(zip(QUESTIONS, rows, strict=True)))}'
        for case, rows in zip(Situation, weights.tolist(), strict=True)
    )
    join.FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
