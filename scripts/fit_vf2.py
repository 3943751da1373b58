"""Fit the weights of vf2, and write them to the package.

    python scripts/fit_vf2.py        # needs the lm extra, for PyTorch

It reads the `tune` datasets, calibration/tune.txt, calibration/graded.txt and the second
labeller's lists, and no `test` set. Changing the weights makes a new version of the method.
"""

import json
from dataclasses import asdict, dataclass, fields, replace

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
from verbfit.measures.vf2.weights import FILE, Weights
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
_ROLES = "?is agent,?is instrument,?is location,?is recipient"
_ROLES += ",?is a phrase,?incidental,?a time,?a landmark"
_KINDS = "-kind in lists,-any kind in lists,-kind in corpus,-any kind in corpus"
_DIVIDES = "+lifeless,+a person for a thing,+abstract for concrete,+concrete for abstract"
#: The cues of each sum, and the sign that each weight must have: + or -, or ? for either.
SUMS = {
    "violation": f"{_DIVIDES},-like an instrument,{_KINDS},-near possible,"
    "+partly wrong kind,-every kind in lists,"
    "-nearer figurative,-listed typical,-listed unusual,-listed impossible,-listed figurative,"
    f"-similar nouns,-animacy,-pair,-role,?abstract,?person,?animal,?no line,{_ROLES}",
    "wrong_kind": f"{_DIVIDES},-like an instrument,-any kind in lists,-any kind in corpus,"
    "-near possible,-nearer figurative,-listed typical,-listed unusual,-listed impossible,"
    "-listed figurative,-similar nouns,-animacy,-pair,-role,?abstract,?person,?animal,?no line,"
    f"+no such role,-pair with no such role,{_ROLES}",
    "impossible": "+past a limit,+far past a limit,+larger,+smaller,+harder,+softer,"
    "+too large for the agent,"
    "+too much for the agent,+too small a place,+listed impossible,+nearer impossible,"
    "-near possible,-listed typical,-listed unusual,-listed figurative,-kind in lists,"
    "-any kind in corpus,-similar nouns,-pair,-does it,-like an instrument,+animal agent,"
    f"?abstract,?person,?animal,{_ROLES}",
    "typical": "+near typical,-near unusual,+listed typical,-listed unusual,+listed figurative,"
    "+early in the list,+early in the list and alone,"
    "+near typical and alone,?alone,+anyone's deed,"
    "+unusual in anyone's deed,+nearer figurative,-other side,+does it,-does it to others,"
    "+kind in lists,+kind in corpus,+similar nouns,+similar verbs,+topic,+animacy,+pair,+role,"
    f"?abstract,?no line,{_ROLES}",
    "scene": "+in the scene,+alike,+linked in corpus,-one out of the scene,"
    "+phrases in the scene,+phrases alike,+phrases linked in corpus,?with phrases,"
    "-reverse in lists,-reverse in deeds,-reverse in corpus,-reverse in size",
    "ordinary": "+needs no scene,+a usual deed in no scene",
}
SIGNS = {name: {cue[1:]: cue[0] for cue in cues.split(",")} for name, cues in SUMS.items()}
#: The slope is set, not fitted: a steeper one would crowd the typical events together near 1.
SHAPE = {"worst": 0.3, "slope": 0.5, "target": 0.25, "anyone": 1.5}
FITTED_SHAPE = ("worst",)
SHRINKAGE = 2e-4


@dataclass(frozen=True)
class Data:
    """A dataset's events that can be scored, with all that does not depend on the weights."""

    metric: type | None
    rows: np.ndarray
    gold: np.ndarray
    verb: np.ndarray
    found: score.Assessment


def assessed(
    items: list[Item], lemmatiser: Lemmatiser, gold: np.ndarray, metric: type | None
) -> Data:
    resolved = find_words(RESOURCES, lemmatiser, items, "lexicon")
    rows = np.array([row for row, own in enumerate(resolved) if own.event and own.complete])
    events = [resolved[row].event for row in rows]
    found = score.assess(open_lexicon(RESOURCES), events, Weights(*[{}] * len(fields(Weights))))
    return Data(metric, rows, gold[rows], np.array([event.verb for event in events]), found)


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
    own = Evaluation(RESOURCES, known_task(name))
    return assessed(own.stimuli.items, own.lemmatiser, own.task.gold, own.task.metric)


def _usual(data: dict[str, Data]) -> dict[str, float]:
    """A cue that can be missing is centred, so that a missing one counts as an average one."""
    usual = {}
    for part in ("cues", "scene"):
        for name in getattr(data[EVENTS].found, part):
            values = getattr(data[EVENTS].found, part)[name]
            missing = any(np.isnan(getattr(own.found, part)[name]).any() for own in data.values())
            usual[name] = round(float(np.nanmean(values)), 3) if missing else 0.0
    return usual


class Twin:
    """`score.Assessment` again, in a form that PyTorch can differentiate."""

    def __init__(self, found: score.Assessment, usual: dict[str, float]) -> None:
        cues, arguments = found.cues | found.scene, found.arguments
        self.columns = {
            name: torch.tensor(np.nan_to_num(np.column_stack([cues[c] - usual[c] for c in own])))
            for name, own in SIGNS.items()
        }
        self.wrong, self.event = torch.tensor(cues["wrong kind"] > 0), torch.tensor(arguments.event)
        self.sizes, self.is_target = torch.bincount(self.event), torch.tensor(arguments.is_target)
        least = SHAPE["anyone"] * (2 * np.nan_to_num(cues["kind in lists"]) - 1)
        self.least = torch.tensor(np.where(arguments.is_anyone & (least > 0), least, -np.inf))

    def _sum(self, values: torch.Tensor) -> torch.Tensor:
        return torch.zeros(len(self.sizes), dtype=values.dtype).index_add(0, self.event, values)

    def __call__(self, weights: dict, shape: dict) -> tuple[torch.Tensor, torch.Tensor]:
        """The chances of the verdicts, and the fit."""
        z = {name: own @ weights[name][1:] + weights[name][0] for name, own in self.columns.items()}
        faults = torch.where(self.wrong, z["wrong_kind"], z["violation"]), z["impossible"]
        sound, possible = (self._sum(torch.nn.functional.logsigmoid(-own)).exp() for own in faults)
        own = torch.maximum(z["typical"], self.least)
        mean = self._sum(own) / self.sizes
        worst = torch.zeros_like(mean).scatter_reduce(
            0, self.event, own, "amin", include_self=False
        )
        lead = self._sum((own - mean[self.event]) * self.is_target)
        whole = mean + shape["worst"] * (worst - mean) + z["scene"]
        typical = (whole + z["ordinary"]).sigmoid()
        parts = possible * typical, possible * (1 - typical), 1 - possible
        graded = (shape["slope"] * (whole + shape["target"] * lead)).sigmoid()
        graded = graded * (score.GATE[0] * (sound * possible - score.GATE[1])).sigmoid()
        low, high = score.IMPOSSIBLE_SCORES
        value = possible * (score.LEAST_POSSIBLE + (1 - score.LEAST_POSSIBLE) * graded)
        value = value + (1 - possible) * (low + (high - low) * graded)
        return torch.stack([*(sound * part for part in parts), 1 - sound], 1), sound * value


def _disagreement(
    own: Data, keep: np.ndarray, chances: torch.Tensor, fit: torch.Tensor
) -> torch.Tensor:
    gold = own.gold[keep]
    if own.metric is None:
        return -(chances[keep][np.arange(len(gold)), gold] + 1e-3).log().mean()
    fit = fit[keep].sqrt()
    agreement = ((fit - fit.mean()) / fit.std() * torch.tensor(zscore(rankdata(gold)))).mean()
    if own.metric is stats.Spearman:
        return 2 * (1 - agreement)
    # What people found plausible is neither impossible nor a violation.
    sound = chances[keep][gold > 0, :2].sum(dim=1)
    return 2 * (1 - agreement) - 0.15 * (sound + 0.02).log().mean()


def fit(data: dict[str, Data], keep: dict[str, np.ndarray] | None = None) -> Weights:
    keep = keep or {name: np.ones(len(own.gold), bool) for name, own in data.items()}
    usual = _usual(data)
    twins = {name: Twin(own.found, usual) for name, own in data.items()}
    sizes = [1 + len(own) for own in SIGNS.values()]
    sides = {"+": (0, None), "-": (None, 0), "?": (None, None)}
    bounds = [sides[sign] for own in SIGNS.values() for sign in ["?", *own.values()]]
    # The last two sums have no bias of their own.
    bounds[sum(sizes[:-2])] = bounds[sum(sizes[:-1])] = (0, 0)
    bounds += [(0, 1)]
    is_bias = np.isin(np.arange(sum(sizes)), np.cumsum([0, *sizes]))

    def unpacked(flat: torch.Tensor) -> tuple[dict, dict]:
        *sums, shape = flat.split([*sizes, len(FITTED_SHAPE)])
        return dict(zip(SIGNS, sums, strict=True)), SHAPE | dict(
            zip(FITTED_SHAPE, shape, strict=True)
        )

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        flat = torch.tensor(values, requires_grad=True)
        total = SHRINKAGE * (flat[: sum(sizes)][~is_bias] ** 2).sum()
        for name, own in data.items():
            total = total + SAY[name] * _disagreement(
                own, keep[name], *twins[name](*unpacked(flat))
            )
        total.backward()
        return total.item(), flat.grad.numpy()

    start = np.append(np.zeros(sum(sizes)), [SHAPE[name] for name in FITTED_SHAPE])
    start[: sum(sizes)][is_bias] = -3, 1, -2, 0, 0, 0
    start[sum(sizes[:3]) + 1] = 0.5
    best = minimize(loss, start, jac=True, bounds=bounds, options={"maxiter": 300, "maxcor": 30}).x
    sums, shape = unpacked(torch.tensor(best.round(3)))
    weights = Weights(
        usual,
        **{n: dict(zip(["bias", *SIGNS[n]], own.tolist(), strict=True)) for n, own in sums.items()},
        shape={name: float(value) for name, value in shape.items()},
    )
    ours = replace(data[EVENTS].found, weights=weights).fit
    assert np.allclose(ours, twins[EVENTS](sums, shape)[1].numpy()), "The twin has drifted."
    return weights


def cross_validated(
    data: dict[str, Data], folds: int = 5
) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """Each dataset's fit and chances, under weights that were fitted without each item's verb."""
    found = {
        name: (np.zeros(len(own.gold)), np.zeros((len(own.gold), 4))) for name, own in data.items()
    }
    for fold in range(folds):
        weights = fit(data, {name: own.verb % folds != fold for name, own in data.items()})
        for name, own in data.items():
            held, left_out = replace(own.found, weights=weights), own.verb % folds == fold
            for whole, part in zip(found[name], (held.fit, held.chances), strict=True):
                whole[left_out] = part[left_out]
    return found


def load_all() -> dict[str, Data]:
    torch.set_num_threads(1)
    return {name: load(name) for name in SAY}


if __name__ == "__main__":
    FILE.write_text(json.dumps(asdict(fit(load_all())), indent=1) + "\n")
