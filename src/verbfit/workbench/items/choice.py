"""A noun for each frame and condition: drawn, judged, matched, and none used twice."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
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
from verbfit.words.lemmatiser import Lemmatiser
from verbfit.workbench import matching
from verbfit.workbench.items.counted import by_counts
from verbfit.workbench.items.framer import follow_its_preposition
from verbfit.workbench.items.frames import Frame, repeats
from verbfit.workbench.items.kept import Kept, kept_item
from verbfit.workbench.items.pools import CONDITIONS, Pools, by_verdicts
from verbfit.workbench.items.stock import TRAITS, Stock
from verbfit.workbench.items.trials import Trials

#: What a noun that `vf3` has not read costs in each round. The matching may ask for such nouns
#: freely at first, then only where it has no other way, and in the end not at all.
_UNREAD = (0, 0, 0, 2, 2, 20, 20, 20, np.inf)
#: With fewer items, matching them would take poor nouns, and would mean little.
_WORTH_MATCHING = 5


class Chosen(NamedTuple):
    """One item: the cells of a row for each condition, and what the user should know of it."""

    rows: list[dict[str, Any]]
    remark: str


class Choice:
    """That for one call's frames. A noun is known by its place in the stock."""

    def __init__(
        self,
        resources: Resources,
        lemmatiser: Lemmatiser,
        stock: Stock,
        conditions: Sequence[str],
        frames: Sequence[Frame],
        kept: Kept,
    ) -> None:
        self._resources, self._stock, self._conditions = resources, stock, conditions
        self._frames, self._counts = frames, Counter(frames)
        is_judged = recommended(resources).name == "vf3"
        self._pools: dict[Frame, Pools] = {}
        with progress("Drawing", len(self._counts)) as advance:
            for frame, count in self._counts.items():
                self._pools[frame] = self._drawn(frame, count, is_judged=is_judged)
                advance(1)
        self._trials = Trials(resources, lemmatiser, stock, self._pools) if is_judged else None
        self._staying = self._kept(kept)
        self._traits = {gap: stock.matched(gap) for gap in {frame.gap for frame in frames}}
        #: The items in the order of the model's verbs, so that the user's order changes nothing.
        self._order = sorted(range(len(frames)), key=lambda item: frames[item].verb)
        #: The items that others have left with no good noun, and that may have a poorer one.
        self._wanting: set[int] = set()

    def _drawn(self, frame: Frame, items: int, *, is_judged: bool) -> Pools:
        suits = self._stock.suit(frame.gap)
        if frame.gap:
            suits &= [not repeats(frame.verb_text, text) for text in self._stock.texts]
        if frame.role == roles.LOCATION and frame.gap:
            suits &= follow_its_preposition(self._resources, frame)[self._stock.words]
        if not has_lexicon(self._resources):
            return by_counts(self._resources, frame, self._stock.words, suits, items)
        lexicon = open_lexicon(self._resources)
        return by_verdicts(lexicon, frame, self._stock.words, suits, is_judged=is_judged)

    def _kept(self, kept: Kept) -> dict[tuple[int, str], int]:
        """By item and condition, the noun that stays."""
        turns, staying = Counter[int](), {}
        for item, frame in enumerate(self._frames):
            earlier = kept_item(kept, frame.verb_text, frame.role, turns[frame.verb])
            turns[frame.verb] += 1
            for condition, noun in earlier.nouns.items():
                if (place := self._stock.place_of(noun, frame.gap)) is not None:
                    staying[item, condition] = place
        return staying

    def _candidates(
        self, item: int, condition: str, unread: float, leniency: int
    ) -> tuple[Ints, Floats]:
        """The nouns for one cell, and their costs."""
        if (item, condition) in self._staying:
            return np.array([self._staying[item, condition]]), np.zeros(1)
        frame, trials = self._frames[item], self._trials
        costs = (
            trials.costs(frame, condition, unread) if trials else self._pools[frame].of(condition)
        )
        if trials and item not in self._wanting:
            costs[trials.are_poor(frame, condition, self._counts[frame], leniency)] = np.inf
        nouns = np.flatnonzero(np.isfinite(costs))
        return nouns, costs[nouns]

    def _chosen(self, leniency: int) -> Ints:
        """Items by conditions: nouns that have all been judged, or -1."""
        chosen = np.zeros((len(self._frames), len(self._conditions)), np.intp)
        traits = [self._traits[self._frames[item].gap] for item in self._order]
        for unread in _UNREAD:
            cells = [
                [self._candidates(item, name, unread, leniency) for name in self._conditions]
                for item in self._order
            ]
            chosen[self._order] = matching.choose(cells, traits)
            unfilled = set(np.flatnonzero(chosen[:, 0] < 0).tolist()) - self._wanting
            self._wanting |= unfilled
            pairs = zip(self._frames, chosen.tolist(), strict=True)
            asked = [(frame, noun) for frame, nouns in pairs for noun in nouns if noun >= 0]
            if not (self._trials and (self._trials.read(asked) or unfilled)):
                break
        return chosen

    def _should_be_matched_better(self, chosen: Ints) -> bool:
        pairs = zip(self._frames, chosen, strict=True)
        values = [self._traits[frame.gap][nouns] for frame, nouns in pairs if nouns.min() >= 0]
        if len(values) < _WORTH_MATCHING:
            return False
        return bool(matching.gaps_of(np.array(values)).max() >= matching.BALANCED)

    def items(self) -> list[Chosen]:
        if not self._frames:
            return []
        if self._trials:
            cells = product(self._order, self._conditions)
            open_cells = [(item, name) for item, name in cells if (item, name) not in self._staying]
            self._trials.read_the_best([(self._frames[item], name) for item, name in open_cells])
        chosen = self._chosen(leniency=1)
        if self._trials and self._should_be_matched_better(chosen):
            chosen = self._chosen(leniency=2)
        return [
            self._filled(frame, nouns) if min(nouns) >= 0 else self._unfilled(item)
            for item, (frame, nouns) in enumerate(zip(self._frames, chosen.tolist(), strict=True))
        ]

    def _unfilled(self, item: int) -> Chosen:
        lacking = [c for c in self._conditions if not len(self._candidates(item, c, np.inf, 1)[0])]
        remark = f"no set: no {lacking[0]} noun" if lacking else "no set: no unused noun is left"
        frame = self._frames[item]
        row = _frame_cells(frame) | {"note": worded([*frame.notes, remark])}
        return Chosen([row] * len(self._conditions), remark)

    def _filled(self, frame: Frame, nouns: list[int]) -> Chosen:
        rows, remarks = [], []
        for condition, noun in zip(self._conditions, nouns, strict=True):
            form, wanted = self._stock.forms(frame.gap)[noun], CONDITIONS[condition]
            fit, verdict = self._pools[frame].fit[noun], wanted
            if self._trials:
                fit, verdict = self._trials.judgement(frame, noun)
            note = self._pools[frame].note if wanted == VIOLATION else ""
            if verdict != wanted:
                note = f"'{form}' was kept, though its verdict here is {verdict}"
            row = _frame_cells(frame) | {"noun": form, "sentence": frame.filled(form), "fit": fit}
            row |= dict(zip(TRAITS, self._stock.traits(frame.gap)[noun].tolist(), strict=True))
            rows.append(row | {"note": worded([*frame.notes, note])})
            remarks.append(note)
        return Chosen(rows, worded(remarks) or "")


def _frame_cells(frame: Frame) -> dict[str, Any]:
    return {**dict(frame.texts), "role": frame.role, "context": frame.context or None}
