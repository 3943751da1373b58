"""Fit the weights of vf1 on the `tune` datasets, and print them.

    python scripts/fit_weights.py [covert] [lm]

The numbers go by hand into `measures/vf1/score.py`, `coercion.py` and `blend.py`. Changing them
makes a new version of the method. No `test` dataset is read here.
"""

import itertools
import sys
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize
from scipy.stats import rankdata, zscore

import verbfit
from verbfit.evaluation.run import Evaluation, known_task
from verbfit.measures import language_model
from verbfit.measures.coercion import WEIGHTS as COVERT_WEIGHTS
from verbfit.measures.coercion import Covert
from verbfit.measures.vf1.score import WEIGHTS, SignalWeights, Vf1, logistic
from verbfit.measures.vf1.signals import SIGNALS
from verbfit.query import finding

SP10K = ("sp10k:object", "sp10k:subject")
#: Each part of DTFit, and its say in the fit.
DTFIT = {"dtfit:patient": 0.5, "dtfit:instrument": 0.7, "dtfit:location": 0.7}
DTFIT |= {"dtfit:recipient": 0.2, "dtfit:time": 0.2}
RESOURCES = verbfit.load().resources
COUNTS = RESOURCES.counts


@dataclass
class Data:
    """A dataset's events that can be scored, with all that does not depend on the weights."""

    metric: type
    items: np.ndarray
    events: np.ndarray
    gold: np.ndarray
    verb: np.ndarray
    signals: np.ndarray
    others: np.ndarray
    related: np.ndarray

    def where(self, keep: np.ndarray) -> "Data":
        return Data(self.metric, *(value[keep] for value in list(vars(self).values())[1:]))

    def log_odds(self, weights: SignalWeights) -> np.ndarray:
        vf1 = Vf1(RESOURCES, weights)
        others = np.nan_to_num(vf1.log_odds(self.others.reshape(-1, len(SIGNALS))) - weights.misfit)
        misfit = others.clip(max=0).reshape(len(self.gold), -1).sum(axis=1)
        return vf1.log_odds(self.signals) + vf1.context(self.signals, self.related) + misfit


def load(name: str) -> Data:
    evaluation, vf1 = Evaluation(RESOURCES, known_task(name)), Vf1(RESOURCES)
    items = evaluation.stimuli.items
    found = finding.find_words(RESOURCES, evaluation.lemmatiser, items, "nearest")
    rows = [row for row, own in enumerate(found) if own.event]
    events = [found[row].event for row in rows]
    others = np.full((len(rows), 2, len(SIGNALS)), np.nan)
    given = [(row, n, (e.verb, *g)) for row, e in enumerate(events) for n, g in enumerate(e.given)]
    if given:
        row, place, queries = zip(*given, strict=True)
        others[row, place] = vf1.signals(queries)
    data = Data(
        evaluation.task.metric,
        np.fromiter((evaluation.stimuli.items[row] for row in rows), object),
        np.fromiter(events, object),
        evaluation.task.gold[rows],
        np.array([event.verb for event in events]),
        vf1.signals([event[:3] for event in events]),
        others,
        vf1.relatedness(events),
    )
    return data.where(~np.isnan(data.signals[:, 0]))


def _views(data: dict[str, Data]) -> list[tuple[float, np.ndarray, np.ndarray]]:
    """Signals and ranked ratings, seen so that no one shortcut can do well on all."""

    def view(say: float, signals: np.ndarray, gold: np.ndarray, *controls: np.ndarray) -> tuple:
        held = np.column_stack([np.ones(len(gold)), *controls])
        both = np.column_stack([signals, rankdata(gold)])
        both = both - held @ np.linalg.lstsq(held, both)[0]
        return say, both[:, :-1], zscore(both[:, -1])

    views = []
    for own in map(data.get, SP10K):
        nouns, role = [event.noun for event in own.events], own.events[0].role
        in_role = RESOURCES.slots.nouns(role).sum(axis=0)[nouns]
        unseen = own.signals[:, SIGNALS.index("pair")] == 0
        views += [
            view(1, own.signals, own.gold),
            # Stimuli are usually matched on frequency, and unattested.
            view(0.7, own.signals, own.gold, np.log1p(in_role), np.log(COUNTS.frequency[nouns])),
            view(0.5, own.signals[unseen], own.gold[unseen]),
        ]
    for name, say in DTFIT.items():
        own = data[name]
        views.append(
            view(
                say, own.signals, own.gold, np.nan_to_num(own.related, nan=np.nanmean(own.related))
            )
        )
    own = data["pep3k"]
    subject = np.where(
        np.isnan(own.others[:, 0]), np.nanmean(own.others[:, 0], axis=0), own.others[:, 0]
    )
    return [*views, view(1.5, own.signals + subject, own.gold)]


def fit(data: dict[str, Data]) -> SignalWeights:
    views = _views(data)

    def disagreement(weights: np.ndarray) -> float:
        return -sum(say * np.mean(zscore(signals @ weights) * gold) for say, signals, gold in views)

    direction = minimize(disagreement, np.ones(len(SIGNALS)), bounds=[(0, None)] * len(SIGNALS)).x
    # The scale: a score should be SP-10K's rating, out of 10.
    sums = np.concatenate([data[name].signals @ direction for name in SP10K])
    ratings = np.concatenate([data[name].gold for name in SP10K]) / 10
    scale, bias = minimize(
        lambda x: np.mean((logistic(x[0] * sums + x[1]) - ratings) ** 2), [0.1, 0]
    ).x
    neutral = np.nanmedian(np.concatenate([data[name].related for name in DTFIT]))
    weights = SignalWeights(
        tuple((scale * direction).round(2).tolist()),
        round(float(bias), 2),
        0,
        round(float(neutral), 2),
    )

    def agreement(own: SignalWeights) -> float:
        # Half for plausibility, and half for typicality. An AUC has half the range of a rho.
        values = {
            n: data[n].metric(data[n].log_odds(own), data[n].gold).value for n in [*DTFIT, "pep3k"]
        }
        return 2 * values.pop("pep3k") + np.average(
            list(values.values()), weights=list(DTFIT.values())
        )

    # Only the context varies in DTFit, so it would take any weight for that; hence the cap.
    grid = itertools.product([0.25, 0.5, 0.75, 1.0, 1.5, 2.0], [-1.5, -1.0, -0.5, 0.0])
    return max(
        (replace(weights, context=context, misfit=misfit) for context, misfit in grid),
        key=agreement,
    )


def cross_validated(data: dict[str, Data], folds: int = 5) -> dict[str, tuple[Data, np.ndarray]]:
    """Each dataset, and its log-odds under weights that were fitted without each item's verb."""
    scores = {name: np.zeros(len(own.gold)) for name, own in data.items()}
    for fold in range(folds):
        weights = fit({name: own.where(own.verb % folds != fold) for name, own in data.items()})
        for name, own in data.items():
            scores[name][own.verb % folds == fold] = own.where(own.verb % folds == fold).log_odds(
                weights
            )
    return {name: (own, scores[name]) for name, own in data.items()}


def load_all() -> dict[str, Data]:
    return {name: load(name) for name in (*SP10K, *DTFIT, "pep3k")}


def fit_covert(own: Data) -> tuple[float, ...]:
    """The weights that best recover the verb of a typical event from its agent and patient."""
    covert, begin = Covert(RESOURCES), COUNTS.index("verb")["begin"]
    events = own.events[own.gold >= np.median(own.gold)]
    found = [(event.verb, *covert.features(event._replace(verb=begin))) for event in events]

    def recovered(weights: tuple[float, ...]) -> float:
        ranked = (
            (verb, verbs[np.argsort(-features[:, :3] @ weights)]) for verb, verbs, features in found
        )
        return sum((1 / (1 + np.flatnonzero(verbs == verb))).sum() for verb, verbs in ranked)

    return (
        *max(itertools.product([1.0], *[[0.0, 0.5, 1.0, 1.5, 2.0, 3.0]] * 2), key=recovered),
        COVERT_WEIGHTS[3],
    )


def fit_lm(data: dict[str, Data]) -> tuple[float, float]:
    parts = []
    for own in (
        own.where(np.arange(len(own.gold)) % max(1, len(own.gold) // 200) == 0)
        for own in data.values()
    ):
        heard = language_model.score_items(None, list(own.items), english=True)
        parts.append((own, own.log_odds(WEIGHTS), np.array([answer.value for answer in heard])))

    def agreement(weight: float) -> float:
        return sum(
            own.metric(ours + weight * theirs, own.gold).value for own, ours, theirs in parts
        )

    neutral = np.median(np.concatenate([theirs for *_, theirs in parts]))
    return max([0.05, 0.1, 0.15, 0.2, 0.3, 0.5], key=agreement), round(float(neutral), 1)


if __name__ == "__main__":
    tune = load_all()
    print(fit(tune))
    for title, (part, log_odds) in cross_validated(tune).items():
        print(f"{title}, cross-validated: {part.metric(log_odds, part.gold).value:.3f}")
    if "covert" in sys.argv:
        print("covert:", fit_covert(tune["dtfit:patient"]))
    if "lm" in sys.argv:
        print("lm:", fit_lm(tune))
