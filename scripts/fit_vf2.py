"""Fit the weights of vf2, and write them to the package.

    python scripts/fit_vf2.py        # needs the lm extra, for PyTorch

It reads the `tune` datasets, calibration/tune.txt, calibration/graded.txt and the second
labeller's lists, and no `test` set. Changing the weights makes a new version of the method.
"""

from dataclasses import dataclass, replace

import numpy as np
import torch
from scipy.optimize import minimize
from scipy.stats import rankdata, zscore

import verbfit
from calibration import read_events, read_graded, read_lists
from verbfit.evaluation import stats
from verbfit.evaluation.run import Evaluation, known_task
from verbfit.lexicon.model import open_lexicon
from verbfit.measures.vf2 import score
from verbfit.measures.vf2.cues import CUES, of_lists
from verbfit.measures.vf2.declaration import EITHER, EVENT_SUMS, Cue, Cues, Sum
from verbfit.measures.vf2.formula import Formula
from verbfit.measures.vf2.weights import FILE, CueWeights, centred
from verbfit.query.finding import find_words
from verbfit.reading.stimulus import Item
from verbfit.words.lemmatiser import Lemmatiser

RESOURCES = verbfit.load().resources
EVENTS, LISTS = "events", "lists"
#: Each dataset's say in the fit.
SAY = {
    EVENTS: 4.0,
    LISTS: 0.3,
    "sp10k:object": 2.0,
    "sp10k:subject": 1.2,
    "pep3k": 0.7,
    "twentyq": 0.3,
    "pap": 0.15,
}
SAY |= {
    "dtfit:patient": 0.7,
    "dtfit:instrument": 0.3,
    "dtfit:location": 0.3,
    "dtfit:recipient": 0.1,
}
SAY |= {"dtfit:time": 0.15}
SAY |= {
    "graded:instrument": 0.4,
    "graded:location": 0.2,
    "graded:agent": 0.15,
    "graded:patient": 0.15,
}
#: The cues of each sum.
MEMBERS = {which: [cue for cue in CUES.values() if which in cue.signs] for which in Sum}
#: Only `worst` is fitted. A steeper slope would crowd the typical events together near 1.
SHAPE = {"worst": 0.3, "slope": 0.5, "target": 0.25, "anyone": 1.5}
SHRINKAGE = 2e-4
#: Where the search starts; all else starts at 0. With no weight at all, every score would tie.
FIRST_BIASES = {Sum.VIOLATION: -3.0, Sum.WRONG_KIND: 1.0, Sum.IMPOSSIBLE: -2.0}
FIRST_WEIGHTS = {(Sum.TYPICAL, of_lists.near_typical): 0.5}
#: Loading needs only the cues, and the weights file may be out of step with them.
NO_WEIGHTS = CueWeights({}, {}, {}, {})


@dataclass(frozen=True)
class Data:
    """A dataset's events that can be scored, with all that does not depend on the weights."""

    metric: type | None
    rows: np.ndarray
    gold: np.ndarray
    verb: np.ndarray
    assessment: score.Assessment

    @property
    def cues(self) -> Cues:
        return self.assessment.cues | self.assessment.scene


def assessed(
    items: list[Item], lemmatiser: Lemmatiser, gold: np.ndarray, metric: type | None
) -> Data:
    resolved = find_words(RESOURCES, lemmatiser, items, "lexicon")
    rows = np.array([row for row, words in enumerate(resolved) if words.event and words.complete])
    events = [resolved[row].event for row in rows]
    assessment = score.assess(open_lexicon(RESOURCES), events, NO_WEIGHTS)
    return Data(metric, rows, gold[rows], np.array([event.verb for event in events]), assessment)


def load(name: str) -> Data:
    if name in (EVENTS, LISTS):
        table, items = read_events("tune")
        verdicts, items = (table["verdict"], items) if name == EVENTS else read_lists()
        gold = np.array(list(map(score.VERDICTS.index, verdicts)))
        return assessed(items, Lemmatiser(RESOURCES.inflections, base_verbs=True), gold, None)
    if name.startswith("graded:"):
        ratings, items = read_graded(name.partition(":")[2])
        lemmatiser = Lemmatiser(RESOURCES.inflections, base_verbs=True)
        return assessed(items, lemmatiser, np.array(ratings), stats.Spearman)
    evaluation = Evaluation(RESOURCES, known_task(name))
    task = evaluation.task
    return assessed(evaluation.stimuli.items, evaluation.lemmatiser, task.gold, task.metric)


def _usual(data: dict[str, Data]) -> dict[Cue, float]:
    """A cue that can be missing is centred, so that a missing one counts as an average one."""
    usual = {}
    for cue, values in data[EVENTS].cues.items():
        can_be_missing = any(np.isnan(dataset.cues[cue]).any() for dataset in data.values())
        usual[cue] = round(float(np.nanmean(values)), 3) if can_be_missing else 0.0
    return usual


def _columns(dataset: Data, usual: dict[Cue, float]) -> dict[Sum, torch.Tensor]:
    """For each sum, a column for each of its cues."""
    return {
        which: torch.tensor(np.column_stack(list(centred(dataset.cues, usual, cues).values())))
        for which, cues in MEMBERS.items()
    }


def _search_space() -> tuple[list[float], list[tuple[float, float]]]:
    """The start and the bounds of each number that is fitted, in the order of `_unpacked`."""
    start = [FIRST_BIASES.get(which, 0.0) for which in Sum]
    bounds = [(0, 0) if which in EVENT_SUMS else EITHER.value for which in Sum]
    for which, cues in MEMBERS.items():
        start += [FIRST_WEIGHTS.get((which, cue), 0.0) for cue in cues]
        bounds += [cue.signs[which].value for cue in cues]
    return [*start, SHAPE["worst"]], [*bounds, (0, 1)]


def _unpacked(numbers: torch.Tensor) -> tuple[dict, dict, torch.Tensor]:
    """The bias of each sum, the weights of each sum, and the shape's `worst`."""
    biases, *weights, worst = numbers.split([len(Sum), *map(len, MEMBERS.values()), 1])
    return dict(zip(Sum, biases, strict=True)), dict(zip(Sum, weights, strict=True)), worst


def _disagreement(dataset: Data, keep: np.ndarray, formula: Formula) -> torch.Tensor:
    gold, chances = dataset.gold[keep], formula.chances[keep]
    if dataset.metric is None:
        return -(chances[np.arange(len(gold)), gold] + 1e-3).log().mean()
    fit = formula.fit[keep].sqrt()
    agreement = ((fit - fit.mean()) / fit.std() * torch.tensor(zscore(rankdata(gold)))).mean()
    if dataset.metric is stats.Spearman:
        return 2 * (1 - agreement)
    # What people found plausible is neither impossible nor a violation.
    sound = chances[gold > 0, :2].sum(dim=1)
    return 2 * (1 - agreement) - 0.15 * (sound + 0.02).log().mean()


def fit(data: dict[str, Data], keep: dict[str, np.ndarray] | None = None) -> CueWeights:
    """The weights that agree best with `data`, or with those of its events that are to `keep`."""
    keep = keep or {name: np.ones(len(dataset.gold), bool) for name, dataset in data.items()}
    usual = _usual(data)
    columns = {name: _columns(dataset, usual) for name, dataset in data.items()}

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        numbers = torch.tensor(values, requires_grad=True)
        biases, weights, worst = _unpacked(numbers)
        total = SHRINKAGE * sum((weights[which] ** 2).sum() for which in Sum)
        for name, dataset in data.items():
            sums = {which: biases[which] + columns[name][which] @ weights[which] for which in Sum}
            arguments = dataset.assessment.arguments
            formula = Formula(torch, arguments, dataset.cues, sums, SHAPE | {"worst": worst})
            total = total + SAY[name] * _disagreement(dataset, keep[name], formula)
        total.backward()
        return total.item(), numbers.grad.numpy()

    start, bounds = _search_space()
    best = minimize(loss, start, jac=True, bounds=bounds, options={"maxiter": 300, "maxcor": 30}).x
    biases, weights, worst = _unpacked(torch.tensor(best.round(3)))
    return CueWeights(
        usual,
        {which: bias.item() for which, bias in biases.items()},
        {which: dict(zip(MEMBERS[which], weights[which].tolist(), strict=True)) for which in Sum},
        SHAPE | {"worst": worst.item()},
    )


def cross_validated(data: dict[str, Data], folds: int = 5) -> dict[str, np.ndarray]:
    """Each dataset's scores, under weights that were fitted without each item's verb."""
    scores = {name: np.zeros(len(dataset.gold)) for name, dataset in data.items()}
    for fold in range(folds):
        keep = {name: dataset.verb % folds != fold for name, dataset in data.items()}
        weights = fit(data, keep)
        for name, dataset in data.items():
            left_out = ~keep[name]
            scores[name][left_out] = replace(dataset.assessment, weights=weights).fit[left_out]
    return scores


def load_all() -> dict[str, Data]:
    torch.set_num_threads(1)
    return {name: load(name) for name in SAY}


if __name__ == "__main__":
    FILE.write_text(fit(load_all()).as_json(), "utf-8")
