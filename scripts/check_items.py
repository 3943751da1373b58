"""Whether a labeller who sees only `suggest`'s sentences puts them in their conditions.

    python scripts/check_items.py write     # draws the items, and shuffles their sentences
    python scripts/check_items.py           # compares the labels with the conditions

calibration/items/verbs.txt has the verbs of each role, and drawn.csv the items that they gave. In
three.txt, a labeller ends each sentence with |typical, |unlikely or |violation, and then |yes, or
|no if it is not grammatical. In four.txt another labeller may also say |impossible.
"""

import random
import sys

import polars as pl
from scipy.stats import binomtest

import verbfit
from calibration import FOLDER

ITEMS = FOLDER / "items"
COLUMNS = "role item condition sentence fit zipf form_zipf length concreteness".split()


def write() -> None:
    model, tables = verbfit.load(), []
    for line in (ITEMS / "verbs.txt").read_text("utf-8").splitlines():
        role, *verbs = line.split()
        table = model.suggest(verbs, role, sentences=True, conditions="typical,unlikely,violation")
        tables.append(table.with_columns(role=pl.lit(role))[COLUMNS])
    drawn = pl.concat(tables)
    drawn.write_csv(ITEMS / "drawn.csv")
    shown = sorted({sentence.replace("*", "") for sentence in drawn["sentence"].drop_nulls()})
    random.Random(0).shuffle(shown)
    for name in ("three", "four"):
        (ITEMS / f"{name}.txt").write_text("\n".join(shown) + "\n", "utf-8")


def check(name: str) -> None:
    """A verb that got no item counts as a miss."""
    labels = pl.read_csv(
        ITEMS / f"{name}.txt",
        separator="|",
        has_header=False,
        new_columns=["shown", "said", "sound"],
    )
    drawn = pl.read_csv(ITEMS / "drawn.csv").with_columns(
        shown=pl.col("sentence").str.replace_all("*", "", literal=True)
    )
    rows = drawn.join(labels, "shown", "left", maintain_order="left")
    rows = rows.with_columns(is_right=pl.col("said").eq_missing(pl.col("condition")))
    print(f"{name} labels: {(labels['sound'] == 'yes').sum()} of {len(labels)} grammatical")
    for (role,), own in rows.group_by("role", maintain_order=True):
        whole = own.group_by("item").agg(pl.col("is_right").all())["is_right"]
        low, high = binomtest(whole.sum(), len(whole)).proportion_ci(method="wilson")
        by_condition = own.group_by("condition", maintain_order=True).agg(pl.sum("is_right"))
        print(
            f"  {role}: {whole.sum()} of {len(whole)} triplets ({low:.0%} to {high:.0%});", end=" "
        )
        print(*by_condition.rows(), f"largest smd {verbfit.balance(own)['smd'][1:].max():.3f}")


if __name__ == "__main__":
    if sys.argv[1:]:
        write()
    else:
        check("three")
        check("four")
