"""Trying the nouns of each frame's pools, with `vf3` as the judge of the whole sentence.

The encoder is too slow to read every candidate. So it reads each pool's best, and then whichever
others the matching asks for.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from verbfit._util.arrays import Floats, Mask
from verbfit.measures.vf2.score import IMPOSSIBLE, TYPICAL, UNLIKELY, VIOLATION
from verbfit.query.judging import judged
from verbfit.reading.sentences import Cell, read_sentences
from verbfit.reading.stimulus import Stimulus
from verbfit.spaces.resources import Resources
from verbfit.words.lemmatiser import Lemmatiser
from verbfit.workbench.items.frames import Frame
from verbfit.workbench.items.pools import CONDITIONS, Pools
from verbfit.workbench.items.stock import Stock

#: By verdict, so many nouns of a frame are read at once. Unlikely ones are the hardest to find.
_AT_ONCE = {TYPICAL: 5, UNLIKELY: 12, IMPOSSIBLE: 8, VIOLATION: 6}
#: That goes on until so many more have passed than its items need, but no more than so many times.
_SPARE, _TURNS = 2, 4
#: In a user's frame, so many nouns are read to find what it leads a reader to expect.
_EXPECTED = 60
#: By verdict, what the chance of each rating from 1 to 7 is worth. A noun that gets a 4 from `vf3`
#: is often ordinary to a labeller, and one that gets a 3 seldom is.
_WORTH = {
    TYPICAL: (0, 0, 0, 0, 0.6, 0.9, 1),
    UNLIKELY: (0, 0.3, 1.3, 0.2, 0, 0, 0),
    IMPOSSIBLE: (0, 1, 0, 0, 0, 0, 0),
    VIOLATION: (1, 0, 0, 0, 0, 0, 0),
}
#: How much a noun's want of worth costs, beside the doubt with which it was drawn.
_DOUBT = 4.0
#: By verdict, how much more than the best a noun may cost for the sake of the matching.
_LEEWAY = {TYPICAL: 1.0, UNLIKELY: 1.2, IMPOSSIBLE: 1.2, VIOLATION: 2.0}
#: A noun can serve only one item, so each time that it is read, it costs this much more to ask for.
_WORN = 0.04
#: The worth that is hoped for from a noun that has not been read.
_HOPED = {TYPICAL: 0.6, UNLIKELY: 0.35, IMPOSSIBLE: 0.5, VIOLATION: 0.7}


class Trials:
    """What `vf3` has said so far of the nouns in each frame."""

    def __init__(
        self,
        resources: Resources,
        lemmatiser: Lemmatiser,
        stock: Stock,
        pools: Mapping[Frame, Pools],
    ) -> None:
        self._resources, self._lemmatiser = resources, lemmatiser
        self._stock, self._pools = stock, pools
        #: By frame and noun: its score, its verdict, and its worth as a case of that verdict.
        self._read: dict[Frame, dict[int, tuple[float, str | None, float]]] = {f: {} for f in pools}
        self._times_asked = {name: np.zeros(len(stock.words)) for name in CONDITIONS}

    def _stimuli(self, pairs: Sequence[tuple[Frame, int]]) -> list[Stimulus]:
        """Each just as `score` would read it."""
        forms = [(frame, self._stock.forms(frame.gap)[noun]) for frame, noun in pairs]
        if not forms[0][0].sentence:
            return [Stimulus(frame.item(form)) for frame, form in forms]
        cells = [Cell(frame.filled(form) or "", frame.role, frame.context) for frame, form in forms]
        return read_sentences(cells, self._resources.counts.language)

    def read(self, pairs: Iterable[tuple[Frame, int]]) -> bool:
        """Judge these nouns in their frames. Whether any was new."""
        new = [(frame, n) for frame, n in dict.fromkeys(pairs) if n not in self._read[frame]]
        if not new:
            return False
        lemmatiser = self._lemmatiser
        if new[0][0].sentence:  # The grammar gives each verb in its dictionary form.
            lemmatiser = Lemmatiser(self._resources.inflections, base_verbs=True)
        rows = judged(self._resources, lemmatiser, self._stimuli(new))
        for (frame, noun), row in zip(new, rows, strict=True):
            worth = float(np.dot(row.chances, _WORTH[row.verdict])) if row.verdict else 0
            self._read[frame][noun] = row.fit or 0, row.verdict, worth
        return True

    def judgement(self, frame: Frame, noun: int) -> tuple[float, str]:
        """The score and the verdict of a noun that has been read."""
        fit, verdict, _ = self._read[frame][noun]
        return fit, verdict or "unknown"

    def costs(self, frame: Frame, condition: str, unread: float) -> Floats:
        """What each noun costs in a condition; infinity, if `vf3` gave it another verdict.

        One that has not been read costs what is hoped of it, and `unread` more.
        """
        drawn, wanted = self._pools[frame].of(condition), CONDITIONS[condition]
        costs = drawn + _DOUBT * (1 - _HOPED[wanted]) + unread
        for noun, (fit, verdict, worth) in self._read[frame].items():
            if verdict != wanted:
                costs[noun] = np.inf
            elif verdict == TYPICAL and frame.is_users:
                # The verb's usual nouns count for little against what the frame leads up to.
                costs[noun] = 0.1 * drawn[noun] + 2 * _DOUBT * (1 - fit)
            else:
                costs[noun] = drawn[noun] + _DOUBT * (1 - worth)
        return costs

    def are_poor(self, frame: Frame, condition: str, items: int, leniency: int) -> Mask:
        """Which nouns are so far behind the best that no matching should make up for it."""
        read = self.costs(frame, condition, np.inf)
        best = np.sort(read)[: items + _SPARE]
        leeway = leniency * _LEEWAY[CONDITIONS[condition]]
        limit = max(best[0] + leeway, best[np.isfinite(best)].max(initial=0))
        return np.asarray(
            np.where(np.isfinite(read), read, self._pools[frame].of(condition)) > limit
        )

    def _best_unread(self, frame: Frame, condition: str, count: int) -> list[tuple[Frame, int]]:
        """So many; and the best of each concreteness, since the matching may need any."""
        drawn = self._pools[frame].of(condition) + _WORN * self._times_asked[condition]
        drawn[list(self._read[frame])] = np.inf
        best = np.argsort(drawn, kind="stable")[: np.isfinite(drawn).sum()]
        grades = self._stock.concreteness[best]
        nouns = np.concatenate([best[:count], *(best[grades == g][:2] for g in np.unique(grades))])
        self._times_asked[condition][nouns] += 1
        return [(frame, noun) for noun in nouns.tolist()]

    def read_the_best(self, cells: Sequence[tuple[Frame, str]]) -> None:
        """`cells` has a frame and a condition, as often as a noun is needed for them."""
        needed = Counter(cells)
        users = [frame for frame, condition in needed if frame.is_users and condition == TYPICAL]
        self.read(pair for frame in users for pair in self._best_unread(frame, TYPICAL, _EXPECTED))
        for _ in range(_TURNS):
            pairs = []
            for (frame, condition), items in needed.items():
                if np.isfinite(self.costs(frame, condition, np.inf)).sum() < items + _SPARE:
                    count = _AT_ONCE[CONDITIONS[condition]] + items - 1
                    pairs += self._best_unread(frame, condition, count)
            self.read(pairs)
