"""How much each cue counts. `scripts/fit_vf2.py` fits the weights, and writes them to a file.

Any change to them makes a new version of the method, under a new name.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from verbfit._util.arrays import Floats
from verbfit.measures.vf2.cues import CUES
from verbfit.measures.vf2.declaration import Cue, Cues, Sum

FILE = Path(__file__).parents[2] / "data" / "vf2.json"


def centred(values: Cues, usual: Mapping[Cue, float], chosen: Iterable[Cue]) -> Cues:
    """How far each `chosen` cue lies above its usual value. A missing one counts as usual."""
    gaps = {cue: values[cue] - usual[cue] for cue in chosen}
    for gap in gaps.values():
        gap[np.isnan(gap)] = 0
    return gaps


@dataclass(frozen=True)
class CueWeights:
    """Each sum is its bias, plus each of its cues, `centred`, times the cue's weight there."""

    usual: dict[Cue, float]
    biases: dict[Sum, float]
    by_sum: dict[Sum, dict[Cue, float]]
    #: The few numbers that put the sums together; see `formula.py`.
    shape: dict[str, float]

    def terms(self, which: Sum, values: Cues) -> Cues:
        """What each cue adds to a sum: 2.539 to `Sum.IMPOSSIBLE` for a noun past a limit."""
        weights = self.by_sum[which]
        return {
            cue: gap * weights[cue] for cue, gap in centred(values, self.usual, weights).items()
        }

    def total(self, which: Sum, values: Cues) -> Floats:
        """The sum, for each argument or event that `values` is about."""
        return np.asarray(self.biases[which] + sum(self.terms(which, values).values()))

    def as_json(self) -> str:
        """The text of the weights file."""
        sections = {"usual": _by_name(self.usual)}
        for which, weights in self.by_sum.items():
            sections[which] = {"bias": self.biases[which], **_by_name(weights)}
        return json.dumps(sections | {"shape": self.shape}, indent=1) + "\n"


def _by_name(numbers: dict[Cue, float]) -> dict[str, float]:
    return {cue.name: number for cue, number in numbers.items()}


def _by_cue(numbers: dict[str, float]) -> dict[Cue, float]:
    return {CUES[name]: number for name, number in numbers.items()}


@cache
def fitted() -> CueWeights:
    """The weights that verbfit ships."""
    sections = json.loads(FILE.read_text("utf-8"))
    biases = {which: sections[which].pop("bias") for which in Sum}
    by_sum = {which: _by_cue(sections[which]) for which in Sum}
    return CueWeights(_by_cue(sections["usual"]), biases, by_sum, sections["shape"])
