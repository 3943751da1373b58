"""Trying the nouns of each frame's pools, with `vf3` as the judge of the whole sentence.

The encoder is too slow to read every candidate. So it reads each pool's best, and then whichever
others the matching asks for.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from verbfit._util.arrays import Floats, Ints
from verbfit.measures.vf2.score import TYPICAL, VERDICTS
from verbfit.query.judging import judged
from verbfit.reading.sentences import Cell, read_sentences
from verbfit.reading.stimulus import Stimulus
from verbfit.spaces.resources import Resources
from verbfit.words.lemmatiser import Lemmatiser
from verbfit.workbench.items.frames import Frame
from verbfit.workbench.items.pools import CONDITIONS, Pools
from verbfit.workbench.items.stock import Stock

#: For each condition of a frame, so many nouns are read at once, until so many more than its items
#: need have passed, but no more than so many times.
_AT_ONCE, _SPARE, _TURNS = 6, 2, 6
#: In a user's frame, so many nouns are read to find what it leads a reader to expect.
_EXPECTED = 60
#: What it costs that a noun has not been read; and how much the doubt of one that has counts.
UNREAD, _DOUBT = 1.0, 1.5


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
        #: By frame and noun: its score, its verdict, and the chance of that verdict.
        self._read: dict[Frame, dict[int, tuple[float, str | None, float]]] = {f: {} for f in pools}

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
            chance = row.chances[VERDICTS.index(row.verdict)] if row.verdict else 0
            self._read[frame][noun] = row.fit or 0, row.verdict, chance
        return True

    def fit(self, frame: Frame, noun: int) -> float:
        return self._read[frame][noun][0]

    def costs(self, frame: Frame, condition: str, unread: float) -> Floats:
        """What each noun costs in a condition; infinity, if `vf3` gave it another verdict."""
        drawn = self._pools[frame].of(condition)
        costs = drawn + unread
        for noun, (fit, verdict, chance) in self._read[frame].items():
            if verdict != CONDITIONS[condition] or np.isinf(drawn[noun]):
                costs[noun] = np.inf
            elif verdict == TYPICAL and frame.is_users:
                # The verb's usual nouns count for little against what the frame leads up to.
                costs[noun] = 0.1 * drawn[noun] + 3 * _DOUBT * (1 - fit)
            else:
                costs[noun] = drawn[noun] + _DOUBT * (1 - (fit if verdict == TYPICAL else chance))
        return costs

    def _best_unread(self, frame: Frame, condition: str, count: int) -> Ints:
        drawn = self._pools[frame].of(condition).copy()
        drawn[list(self._read[frame])] = np.inf
        best = np.argsort(drawn, kind="stable")[:count]
        return best[np.isfinite(drawn[best])]

    def read_the_best(self, frames: Sequence[Frame], conditions: Sequence[str]) -> None:
        """`frames` has a frame as often as it has items."""
        if TYPICAL in conditions:
            self.read(
                (frame, noun)
                for frame in dict.fromkeys(frames)
                if frame.is_users
                for noun in self._best_unread(frame, TYPICAL, _EXPECTED).tolist()
            )
        for _ in range(_TURNS):
            self.read(
                (frame, noun)
                for frame, items in Counter(frames).items()
                for condition in conditions
                if np.isfinite(self.costs(frame, condition, np.inf)).sum() < items + _SPARE
                for noun in self._best_unread(frame, condition, _AT_ONCE + items - 1).tolist()
            )
