"""Joining the encoder's judgement and `vf2`'s into the chance of each rating from 1 to 7.

Both answer the same three questions in turn: is it no violation, is it possible, is it typical?
Each answer's log-odds are a bias plus a weight times the encoder's and a weight times `vf2`'s. The
weights depend on how much of the text `vf2` has read. `scripts/fit_vf3.py` fits them, and
any change to them makes a new version of the method.
"""

import json
from enum import IntEnum
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit, logit

from verbfit._util.arrays import Floats, Ints

FILE = Path(__file__).parents[2] / "data" / "vf3.json"
QUESTIONS = ("sound", "possible", "typical")
#: The question that each step of the scale belongs to.
QUESTION_OF_STEP = np.array([0, 1, 2, 2, 2, 2])
#: The ratings, from 0, that make up each of `vf2`'s `VERDICTS`.
_RATINGS_OF_VERDICT = (slice(4, 7), slice(2, 4), slice(1, 2), slice(0, 1))
#: `vf2` is never taken to be surer than this, in log-odds, of each question.
_SUREST = np.array([5.0, 5.0, 8.0])


class Situation(IntEnum):
    """How much of a text its verb and bare nouns account for."""

    #: All of it, and there is one noun; all of it, and there are several.
    ONE_NOUN = 0
    BARE = 1
    #: The sentence says more: it has modifiers, a negation or other clauses.
    MORE_WORDS = 2
    CONTEXT = 3
    #: None: there is no event that `vf2` can judge, or its reading is in doubt.
    NO_EVENT = 4


@cache
def fitted() -> Floats:
    """By situation and question: the bias, the encoder's weight, and `vf2`'s."""
    table = json.loads(FILE.read_text("utf-8"))
    return np.array([[table[case.name.lower()][name] for name in QUESTIONS] for case in Situation])


def lexicon_answers(chances: Floats) -> Floats:
    """From `vf2`'s chances of its verdicts, its log-odds on each question."""
    typical, unlikely, impossible, violation = (chances + 1e-12).T
    yes = np.column_stack([typical + unlikely + impossible, typical + unlikely, typical])
    no = np.column_stack([violation, impossible, unlikely])
    return np.asarray(np.clip(logit(yes / (yes + no)), -_SUREST, _SUREST))


def joined_steps(encoder: Floats, lexicon: Floats, situations: Ints, weights: Floats) -> Floats:
    """For each text, the log-odds of passing each step of the scale."""
    bias, of_encoder, of_lexicon = weights[situations][:, QUESTION_OF_STEP].transpose(2, 0, 1)
    return np.asarray(bias + of_encoder * encoder + of_lexicon * lexicon[:, QUESTION_OF_STEP])


def rating_chances(steps: Floats) -> Floats:
    """For each text, the chance of each rating from 1 to 7."""
    passes = expit(steps)
    reached = np.column_stack([np.ones(len(steps)), np.cumprod(passes, axis=1)])
    return np.asarray(reached * np.column_stack([1 - passes, np.ones(len(steps))]))


def fit(chances: Floats) -> Floats:
    """The expected rating, scaled to run from 0 to 1."""
    return np.asarray((chances * np.arange(7)).sum(axis=1) / 6)


def verdict_chances(chances: Floats) -> Floats:
    return np.column_stack([chances[:, ratings].sum(axis=1) for ratings in _RATINGS_OF_VERDICT])


def verdicts(chances: Floats) -> Ints:
    """Each text's place in `VERDICTS`.

    A violation needs a chance of over a half. Short of that, its chance speaks for *impossible*,
    and the likeliest of the other three is taken.
    """
    typical, unlikely, impossible, violation = verdict_chances(chances).T
    likeliest = np.argmax([typical, unlikely, impossible + violation], axis=0)
    return np.asarray(np.where(violation > 0.5, len(_RATINGS_OF_VERDICT) - 1, likeliest))


def intervals(chances: Floats) -> tuple[Floats, Floats]:
    """On the scale of `fit`, the ends between which 95% of a labeller's ratings should lie."""
    below = np.cumsum(chances, axis=1)
    low, high = (np.count_nonzero(below < share, axis=1) / 6 for share in (0.025, 0.975))
    return np.minimum(low, fit(chances)), np.maximum(high, fit(chances))
