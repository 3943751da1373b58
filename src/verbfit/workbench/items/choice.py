"""A noun for each frame and condition: drawn, judged, matched, and none used twice."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from verbfit import roles
from verbfit._util.arrays import Floats, Ints
from verbfit._util.progress import progress
from verbfit.lexicon.model import has_lexicon, open_lexicon
from verbfit.measures.methods import recommended
from verbfit.measures.vf2.score import VIOLATION
from verbfit.notes import worded
from verbfit.spaces.resources import Resources
from verbfit.tables.columns import heading
from verbfit.words.lemmatiser import Lemmatiser
from verbfit.workbench import matching
from verbfit.workbench.items.counted import by_counts
from verbfit.workbench.items.framer import follow_its_preposition
from verbfit.workbench.items.frames import Frame, repeats
from verbfit.workbench.items.pools import CONDITIONS, Pools, by_verdicts
from verbfit.workbench.items.stock import TRAITS, Stock
from verbfit.workbench.items.trials import Trials

#: By verb and condition, the nouns of an earlier draw that stay, in the order of their items.
Kept = Mapping[tuple[str, str], Sequence[str]]
#: What a noun that `vf3` has not read costs in each round. The matching may ask for such nouns
#: freely at first, then only where it has no other way, and in the end not at all.
_UNREAD = (0, 0, 0, 2, 2, 20, 20, 20, np.inf)


class Chosen(NamedTuple):
    """One item: the cells of a row for each condition, and what the user should know of it."""

    rows: list[dict[str, Any]]
    remark: str


class Choice:
    """A noun is known by its place in the stock."""

    def __init__(
        self, resources: Resources, lemmatiser: Lemmatiser, stock: Stock, conditions: Sequence[str]
    ) -> None:
        self._resources, self._lemmatiser = resources, lemmatiser
        self._stock, self._conditions = stock, conditions

    def _pools(self, frame: Frame, items: int, *, is_judged: bool) -> Pools:
        suits = self._stock.suit(frame.gap)
        if frame.gap:
            suits &= [not repeats(frame.verb_text, text) for text in self._stock.texts]
        if frame.role == roles.LOCATION and frame.gap:
            suits &= follow_its_preposition(self._resources, frame)[self._stock.words]
        if not has_lexicon(self._resources):
            return by_counts(self._resources, frame, self._stock.words, suits, items)
        lexicon = open_lexicon(self._resources)
        return by_verdicts(lexicon, frame, self._stock.words, suits, is_judged=is_judged)

    def _kept(self, frames: Sequence[Frame], kept: Kept) -> dict[tuple[int, str], int]:
        """By item and condition, the noun that stays."""
        turns, nouns = Counter[int](), {}
        for item, frame in enumerate(frames):
            for condition in self._conditions:
                earlier = kept.get((heading(frame.verb_text), condition), ())[turns[frame.verb] :]
                if earlier and earlier[0] and earlier[0] in self._stock.forms(frame.gap):
                    nouns[item, condition] = self._stock.forms(frame.gap).index(earlier[0])
            turns[frame.verb] += 1
        return nouns

    def items(self, frames: Sequence[Frame], kept: Kept) -> list[Chosen]:
        if not frames:
            return []
        counts = Counter(frames)
        is_judged, pools = recommended(self._resources).name == "vf3", {}
        with progress("Drawing", len(counts)) as advance:
            for frame, count in counts.items():
                pools[frame] = self._pools(frame, count, is_judged=is_judged)
                advance(1)
        trials = (
            Trials(self._resources, self._lemmatiser, self._stock, pools) if is_judged else None
        )
        # An item that other items leave with no good noun may have a poorer one.
        staying, wanting = self._kept(frames, kept), set[int]()

        def candidates(item: int, condition: str, unread: float) -> tuple[Ints, Floats]:
            if (item, condition) in staying:
                return np.array([staying[item, condition]]), np.zeros(1)
            costs = pools[frames[item]].of(condition)
            if trials:
                costs = trials.costs(frames[item], condition, unread)
            if trials and item not in wanting:
                costs[trials.are_poor(frames[item], condition, counts[frames[item]])] = np.inf
            nouns = np.flatnonzero(np.isfinite(costs))
            return nouns, costs[nouns]

        # In the order of the model's verbs, so that the user's order changes nothing.
        order = sorted(range(len(frames)), key=lambda item: frames[item].verb)
        traits = {gap: self._stock.matched(gap) for gap in {frame.gap for frame in frames}}
        chosen = np.zeros((len(frames), len(self._conditions)), np.intp)
        if trials:
            trials.read_the_best(frames, self._conditions)
        for unread in _UNREAD:
            cells = [[candidates(item, c, unread) for c in self._conditions] for item in order]
            chosen[order] = matching.choose(cells, [traits[frames[item].gap] for item in order])
            pairs = [(f, n) for f, row in zip(frames, chosen.tolist(), strict=True) for n in row]
            unfilled = set(np.flatnonzero(chosen[:, 0] < 0).tolist()) - wanting
            wanting |= unfilled
            if not (trials and (trials.read(pair for pair in pairs if pair[1] >= 0) or unfilled)):
                break

        items = []
        for item, (frame, nouns) in enumerate(zip(frames, chosen.tolist(), strict=True)):
            if min(nouns) >= 0:
                fits = [trials.fit(frame, n) if trials else pools[frame].fit[n] for n in nouns]
                items.append(self._filled(frame, nouns, fits, pools[frame].note))
            else:
                lacking = [c for c in self._conditions if not len(candidates(item, c, np.inf)[0])]
                items.append(self._unfilled(frame, lacking))
        return items

    def _unfilled(self, frame: Frame, lacking: Sequence[str]) -> Chosen:
        remark = f"no set: no {lacking[0]} noun" if lacking else "no set: no unused noun is left"
        row = _frame_cells(frame) | {"note": worded([*frame.notes, remark])}
        return Chosen([row] * len(self._conditions), remark)

    def _filled(self, frame: Frame, nouns: list[int], fits: list[float], weak: str) -> Chosen:
        rows, remark = [], ""
        for condition, noun, fit in zip(self._conditions, nouns, fits, strict=True):
            form, note = self._stock.forms(frame.gap)[noun], ""
            if CONDITIONS[condition] == VIOLATION:
                note = remark = weak
            row = _frame_cells(frame) | {"noun": form, "sentence": frame.filled(form), "fit": fit}
            row |= dict(zip(TRAITS, self._stock.traits(frame.gap)[noun].tolist(), strict=True))
            rows.append(row | {"note": worded([*frame.notes, note])})
        return Chosen(rows, remark)


def _frame_cells(frame: Frame) -> dict[str, Any]:
    return {**dict(frame.texts), "role": frame.role, "context": frame.context or None}
