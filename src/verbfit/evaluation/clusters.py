"""Which rows of a task stand or fall together, and so are resampled as one cluster.

A method that knows *peel* well gets every sentence with *peel* right, so those sentences are one
piece of evidence, not several. The same goes for the rows of one item. Clusters are found from the
words, so that they do not depend on the shape of the table.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from verbfit import roles
from verbfit._util.arrays import Ints, Mask
from verbfit.evaluation import stats
from verbfit.evaluation.stats import LEAST_CLUSTERS, Accuracy
from verbfit.evaluation.tasks import Task, labels_in
from verbfit.reading.stimulus import Item
from verbfit.tables.columns import heading
from verbfit.tables.read import MISSING
from verbfit.words.lemmatiser import Lemmatiser


class Row(NamedTuple):
    """What may tie a row to others. What is not known is empty."""

    verb: str
    #: Each argument's role and lemma.
    nouns: tuple[tuple[str, str], ...]
    gold: float
    item: str
    #: Its cell in the column that `--cluster` names.
    cluster: str


class Clusters(NamedTuple):
    """What to resample."""

    #: For the user, such as `6 verbs`.
    description: str
    #: The number of each row's cluster; in a choice, of each item's.
    numbers: Ints
    #: A second numbering, where verbs and items cut across each other.
    crossed: Ints | None = None

    def interval(self, metric: stats.Metric) -> stats.Interval:
        if self.crossed is None:
            return stats.bootstrap(metric, self.numbers)
        return stats.crossed_bootstrap(metric, self.numbers, self.crossed)

    def test(self, a: stats.Metric, b: stats.Metric) -> float:
        """The p of the difference between two methods."""
        if self.crossed is None:
            return stats.paired_test(a, b, self.numbers)
        return stats.crossed_test(a, b, self.numbers, self.crossed)


def _lemma(lemmatiser: Lemmatiser, text: str, pos: str) -> str:
    match = lemmatiser.read(text, pos)
    if match.word is None or match.stands_in:
        return heading(text)
    return lemmatiser.counts.word(match.word)


def _cells(task: Task, name: str | None) -> list[str]:
    if not name or not (column := task.table.column(name)):
        return [""] * len(task.gold)
    return ["" if label in MISSING else label for label in labels_in(task.table, column)]


def describe_rows(task: Task, lemmatiser: Lemmatiser, stimuli: Sequence[Item] | None) -> list[Row]:
    """The task's rows, with their words as lemmas. A table may have scores but no `stimuli`."""
    stimuli = stimuli or [Item("", "", "")] * len(task.gold)
    columns = (_cells(task, name) for name in ("verb", "item", task.cluster))
    rows = []
    for stimulus, gold, verb, item, cluster in zip(stimuli, task.gold, *columns, strict=True):
        arguments = sorted([(stimulus.role, stimulus.noun), *stimulus.given])
        nouns = tuple(
            (role, _lemma(lemmatiser, noun, roles.NOUN)) for role, noun in arguments if noun
        )
        lemma = _lemma(lemmatiser, verb or stimulus.verb, roles.VERB)
        rows.append(Row(lemma, nouns, gold, item, cluster))
    return rows


def _numbered(labels: Sequence[object]) -> Ints:
    """Equal labels get one number, in order of appearance. An empty label equals no other."""
    numbers: dict[object, int] = {}
    keys = (label or place for place, label in enumerate(labels))
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)


def _count(groups: Ints) -> int:
    return len(np.unique(groups))


def _joined(first: Ints, second: Ints) -> Ints:
    """The smallest groups that split no group of `first`, and none of `second`."""
    size = len(first)
    links = coo_array((np.ones(size), (first, size + second)), shape=(2 * size, 2 * size))
    return np.asarray(connected_components(links, directed=False)[1][first], np.intp)


def _lie_within(inner: Ints, outer: Ints) -> bool:
    return _count(_joined(inner, outer)) == _count(outer)


def _items_by_nouns(rows: Sequence[Row], verbs: Ints) -> Ints:
    """Items whose verb varies: *the boy read the book*, *the boy drank the book*.

    A single noun may recur by chance, so it counts only if no verb comes with another.
    """
    by_nouns = _numbered([row.nouns for row in rows])
    if _lie_within(verbs, by_nouns):
        return by_nouns
    return _numbered([row.nouns if len(row.nouns) > 1 else () for row in rows])


def _is_chain(joined: Ints, verbs: Ints, items: Ints) -> bool:
    """Whether shared verbs lead from item to item, until one cluster has much of the table."""
    largest, largest_verb, largest_item = (np.bincount(g).max() for g in (joined, verbs, items))
    return bool(largest > max(largest_verb, largest_item, len(joined) / LEAST_CLUSTERS))


def _verbs_mostly_vary(verbs: Ints, items: Ints) -> bool:
    """Whether most items have more than one verb."""
    verbs_per_item = np.bincount(np.unique([items, verbs], axis=1)[0])
    return bool((verbs_per_item > 1).mean() > 0.5)


def _groupings(rows: Sequence[Row], *, is_choice: bool) -> dict[str, Ints]:
    """One way to group the rows, or two that cross; each under a noun for one of its groups."""
    verbs, items = _numbered([row.verb for row in rows]), _numbered([row.item for row in rows])
    has_items = any(row.item for row in rows)
    if not any(row.verb for row in rows):
        return {"item" if has_items else "row": items}
    if _count(verbs) == 1:
        # The result is then about this verb, and only the items are a sample.
        return {"item": items} if has_items else {"verb": verbs}
    if not is_choice and _lie_within(items, verbs):
        items = _items_by_nouns(rows, verbs)
    if _count(items) == 1 and not is_choice:
        return {"verb": verbs}

    joined = _joined(verbs, items)
    if _is_chain(joined, verbs, items):
        # A choice is one hit or miss, which cannot be shared out among its verbs. And a few verbs
        # that run through the items are the design's conditions, not a sample of verbs.
        if is_choice or _count(verbs) < LEAST_CLUSTERS:
            return {"item": items} if _verbs_mostly_vary(verbs, items) else {"verb": verbs}
        if _count(items) < LEAST_CLUSTERS:
            return {"verb": verbs}
        return {"verb": verbs, "item": items}
    if _count(joined) == _count(verbs):
        return {"verb": verbs}
    if _count(joined) == _count(items):
        return {"item": items}
    return {"item group": joined}


def _counted(noun: str, groups: Ints) -> str:
    return f"1 {noun}" if _count(groups) == 1 else f"{_count(groups)} {noun}s"


def find_clusters(task: Task, rows: Sequence[Row], keep: Mask) -> Clusters:
    """The clusters among those of the task's items that `keep` marks."""
    # Sorted by their words, so that neither the rows' order nor the items' names sway the draws.
    places = sorted(np.flatnonzero(keep[task.item]).tolist(), key=lambda place: rows[place])
    kept = [rows[place] for place in places]
    if task.cluster:
        groupings = {f"'{task.cluster}' value": _numbered([row.cluster for row in kept])}
    else:
        groupings = _groupings(kept, is_choice=task.metric is Accuracy)
    first_rows = np.unique(task.item[places], return_index=True)[1]
    numbers = [groups[first_rows] for groups in groupings.values()]
    return Clusters(" crossed with ".join(map(_counted, groupings, numbers)), *numbers)
