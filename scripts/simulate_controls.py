"""False alarms and power of the tests of control variables, for docs/controls.md.

Each simulated study goes through `summarise`. A value is the sum of its item's level and its own
noise, both standard normal. To measure power, the first condition is raised by half the standard
deviation of a value.
"""

from typing import NamedTuple

import numpy as np
import polars as pl

import verbfit

#: One table holds a study for each of these columns.
VARIABLES = (
    "verb_form_zipf noun_form_zipf verb_zipf noun_zipf verb_length noun_length surprisal entropy "
    "relatedness"
).split()
SHIFT = 0.5 * np.sqrt(2)


class Design(NamedTuple):
    """The conditions that each item has, with a letter for each of its stimuli."""

    items: list[str]
    #: How many lists or participants show each stimulus.
    showings: int = 1
    #: Whether values are whole numbers, as lengths are, and so often tie.
    is_rounded: bool = False


DESIGNS = {
    "24 pairs": Design(["ab"] * 24),
    "24 pairs, whole numbers": Design(["ab"] * 24, is_rounded=True),
    "24 triplets": Design(["abc"] * 24),
    "24 triplets, in a log of 10 participants": Design(["abc"] * 24, showings=10),
    "6 triplets": Design(["abc"] * 6),
    "24 pairs, 3 stimuli in each cell": Design(["aaabbb"] * 24),
    "2 groups of 24, unpaired": Design(["a", "b"] * 24),
    "12 pairs and 24 unpaired": Design(["ab", "a", "b"] * 12),
    "24 triplets, 6 with a cell missing": Design(["abc"] * 18 + ["ab", "ac", "bc"] * 2),
    "24 pairs and 24 fillers": Design(["ab", "c"] * 24),
}


def study(design: Design, shift: float, rng: np.random.Generator) -> pl.DataFrame:
    """A table as `score --details` would give it."""
    item = np.repeat(np.arange(len(design.items)), list(map(len, design.items)))
    condition = np.array(list("".join(design.items)))
    levels = rng.normal(size=(len(VARIABLES), len(design.items)))
    values = levels[:, item] + rng.normal(size=(len(VARIABLES), len(item)))
    values += shift * (condition == "a")
    if design.is_rounded:
        values = values.round()
    table = pl.DataFrame(
        {"item": item, "condition": condition, "fit": rng.random(len(item))}
        | dict(zip(VARIABLES, values, strict=True))
    )
    return pl.concat([table] * design.showings).with_columns(signature=pl.lit("method:vf1"))


def rejections(design: Design, shift: float, tables: int) -> float:
    """The share of studies in which p is under .05."""
    rng = np.random.default_rng(0)
    p = [verbfit.summarise(study(design, shift, rng)).controls["p"] for _ in range(tables)]
    return float((pl.concat(p) < 0.05).mean())


if __name__ == "__main__":
    print("| Design | False alarms | Power |\n|---|---|---|")
    for name, design in DESIGNS.items():
        false_alarms, power = rejections(design, 0, 223), rejections(design, SHIFT, 223)
        print(f"| {name} | {false_alarms:.1%} | {power:.0%} |", flush=True)
