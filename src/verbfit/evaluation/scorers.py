"""The scores that a task's rows get: from a method, a column of the table, or frequency alone."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from verbfit import roles
from verbfit._util.arrays import Floats
from verbfit.evaluation.stats import Accuracy
from verbfit.evaluation.tasks import Task
from verbfit.measures.events import Verdict
from verbfit.measures.methods import Method
from verbfit.measures.options import Options
from verbfit.notes import Note
from verbfit.query import listing, scoring
from verbfit.query.signature import sign
from verbfit.reading.rows import Stimuli
from verbfit.reading.stimulus import Item
from verbfit.spaces.resources import Resources
from verbfit.tables.numbers import numbers
from verbfit.words.lemmatiser import Lemmatiser


@dataclass(frozen=True)
class Scores:
    """A score for each row of a task, or NaN and a note."""

    name: str
    values: Floats
    signature: str
    notes: Sequence[Sequence[Note | str | None]]
    verdicts: list[Verdict | None] | None = None

    def by_violation(self) -> "Scores":
        """With less `p_violation` in place of the score, if there are verdicts."""
        if self.verdicts is None:
            return self
        values = [-own.p_violation if own else np.nan for own in self.verdicts]
        return replace(self, values=np.array(values))


def from_method(
    resources: Resources, lemmatiser: Lemmatiser, stimuli: Stimuli, method: Method, options: Options
) -> Scores:
    [values], notes, verdicts = scoring.score_stimuli(
        resources, lemmatiser, stimuli.rows, [method], options
    )
    signature = scoring.sign_methods(resources, lemmatiser, [method], options, **stimuli.settings)
    return Scores(
        method.name,
        np.array(values, np.float64),
        signature,
        notes,
        verdicts if method.gives_verdicts else None,
    )


def verbs_of(task: Task) -> list[str]:
    return task.table.words(task.table.require("verb", "With --role, it lists the verbs."))


def from_measure(
    resources: Resources,
    lemmatiser: Lemmatiser,
    task: Task,
    name: str,
    options: Options,
) -> Scores:
    role = task.role or roles.PATIENT
    table = listing.selectivity(resources, lemmatiser, verbs_of(task), role, name, options)
    return Scores(name, table[name].to_numpy(), table["signature"][0], table.select("note").rows())


def from_column(resources: Resources, task: Task, name: str) -> Scores:
    values = numbers(task.table, task.table.require(name, "Check --column."))
    return Scores(name, values, sign(resources, {"method": "column"}), [()] * len(values))


def _frequency(resources: Resources, lemmatiser: Lemmatiser, text: str, pos: str) -> float:
    word = lemmatiser.read(text, pos).word
    return 0.0 if word is None else float(resources.counts.frequency[word])


def _plain(resources: Resources, name: str, values: list[float]) -> Scores:
    return Scores(name, np.array(values, np.float64), sign(resources, {}), [()] * len(values))


def verb_rarity(resources: Resources, lemmatiser: Lemmatiser, task: Task) -> Scores:
    values = [-_frequency(resources, lemmatiser, verb, roles.VERB) for verb in verbs_of(task)]
    return _plain(resources, "verb rarity", values)


def _varying_words(
    resources: Resources, lemmatiser: Lemmatiser, task: Task, items: list[Item]
) -> Scores:
    """For a choice: the corpus frequency of the words that differ within an item."""
    rows = [[(roles.VERB, item.verb), (item.role, item.noun), *item.given] for item in items]
    fillers = defaultdict(set)
    for group, row in zip(task.item.tolist(), rows, strict=True):
        for slot, text in row:
            fillers[group, slot].add(text.lower())
    varying = {slot for (_, slot), texts in fillers.items() if len(texts) > 1}
    pos = {slot: roles.VERB if slot == roles.VERB else roles.NOUN for slot in varying}
    # Sorted, so that the same words in other roles give exactly the same product.
    values = [
        math.prod(
            sorted(
                1 + _frequency(resources, lemmatiser, text, pos[slot])
                for slot, text in row
                if slot in pos
            )
        )
        for row in rows
    ]
    return _plain(resources, " and ".join(sorted(set(pos.values()))) + " frequency", values)


def frequency_baseline(
    resources: Resources, lemmatiser: Lemmatiser, task: Task, items: list[Item]
) -> Scores:
    """The frequency of whichever word varies between the items."""
    if task.metric is Accuracy:
        return _varying_words(resources, lemmatiser, task, items)
    if len({item.noun.lower() for item in items}) == 1:
        values = [_frequency(resources, lemmatiser, item.verb, roles.VERB) for item in items]
        return _plain(resources, "verb frequency", values)
    totals = {
        role: resources.slots.nouns(role).sum(axis=0) for role in {item.role for item in items}
    }
    nouns = [(item.role, lemmatiser.read(item.noun, roles.NOUN).word) for item in items]
    values = [0.0 if noun is None else float(totals[role][noun]) for role, noun in nouns]
    return _plain(resources, "noun frequency in the role", values)
