"""Fit the weights of `surprisal` on held-out text, and test it on other held-out text.

    python scripts/fit_surprisal.py CORPUS_FOLDER [MODEL]

A model is built from nine tenths of the files, unless MODEL is one already. The weights go into
`measures/surprisal.py`.
"""

import random
import sys
import tempfile
from itertools import chain
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

import verbfit
from verbfit import roles
from verbfit._util.arrays import matches
from verbfit.corpus.read.tokens import read_tokens
from verbfit.corpus.rules.arcs import find_arcs
from verbfit.corpus.run.partial import name_words
from verbfit.corpus.run.reader import Corpus
from verbfit.measures.surprisal import WEIGHTS, ExpectancyWeights, expectancy

SAMPLE = 1000


def events(model: verbfit.Model, files: list[Path]) -> list[tuple[int, str, int, int]]:
    """Verb, role, noun and the other noun, from the clauses with a noun as agent and as patient."""
    corpus, found = Corpus(files), []
    numbers = {
        f"{w}\t{pos}": n
        for pos in (roles.NOUN, roles.VERB)
        for w, n in model.counts.index(pos).items()
    }
    for shard in chain.from_iterable(corpus.streams):
        tokens, _ = read_tokens(shard, corpus.rules.scheme, corpus.rules.language)
        agents, patients, *_ = find_arcs(tokens, corpus.rules.language).arcs
        keys, word = name_words(tokens, corpus.rules.language)
        word = np.array([*(numbers.get(key, -1) for key in keys), -1])[word]
        i, j = matches(agents.head, patients.head)
        triples = word[
            np.column_stack([agents.head[i], agents.dependent[i], patients.dependent[j]])
        ]
        for verb, agent, patient in triples[(triples >= 0).all(axis=1)].tolist():
            found += [(verb, roles.PATIENT, patient, agent), (verb, roles.AGENT, agent, patient)]
    return found


def bits(model: verbfit.Model, sample: list, weights: ExpectancyWeights) -> np.ndarray:
    """Each event's surprisal: given its verb alone, and given the other noun too."""
    expected, found = expectancy(model.resources), []
    for verb, role, noun, other in sample:
        slot, place = expected.slot(verb, role, weights), np.searchsorted(expected.nouns, noun)
        found.append([slot[place], expected.given(slot, [other], weights)[place]])
    return -np.log2(found)


def main(corpus: Path, folder: Path) -> None:
    files, rng = sorted(corpus.glob("*.conllu")), random.Random(0)
    held = files[3::10]
    model = verbfit.load(folder) if folder.exists() else verbfit.build({*files} - {*held}, folder)
    tune, test = (events(model, held[half::2]) for half in (0, 1))
    tune, test = rng.sample(tune, SAMPLE), rng.sample(test, 5 * SAMPLE)
    best = minimize(
        lambda values: bits(model, tune, ExpectancyWeights(*values))[:, 1].mean(),
        WEIGHTS,
        method="COBYQA",
        bounds=[(0.1, 0.95), (0, 2), (0, 10), (0, 10)],
        options={"maxfev": 22, "scale": True, "initial_tr_radius": 0.2},
    )
    print(weights := ExpectancyWeights(*best.x.round(2).tolist()))
    frequency = model.counts.frequency
    alone = -np.log2(
        frequency[[e[2] for e in test]] / frequency[model.counts.is_a(roles.NOUN)].sum()
    )
    print(f"{len(test):,} events: {alone.mean():.2f} bits by frequency alone;", end=" ")
    print(
        "{:.2f} given the verb, {:.2f} given the other noun too".format(
            *bits(model, test, weights).mean(0)
        )
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path((*sys.argv[2:], f"{scratch}/model")[0]))
