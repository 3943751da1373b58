"""The speed of queries on the bundled model, as whole processes, after the first use.

python benchmarks/queries.py
"""

import itertools
import random
import tempfile
from pathlib import Path

import polars as pl
from timing import PYTHON, VERBFIT, best

import verbfit

IMPORTS = "import numpy, scipy.sparse, polars, typer, rich.console"
ROWS = 10_000


def main(folder: Path) -> None:
    fit = [*VERBFIT, "fit", "arrested", "burglars", "--role", "patient"]
    floor, one, vf2 = best(
        [*PYTHON, "-c", IMPORTS], [*fit, "--method", "vf1"], [*fit, "--method", "vf2"], times=9
    )
    print(
        f"imports {floor:.2f} s, one fit {one:.2f} s: ratio {one / floor:.2f} (target: 2 or less)"
    )
    print(f"with vf2, {vf2:.2f} s: ratio {vf2 / one:.2f} (target: 1.5 or less)")

    # Words are drawn evenly from the commonest, so few rows share a slot and vectors are long.
    words, rng = verbfit.load().counts.words, random.Random(0)

    def draw(pos: str, among: int) -> list[str]:
        return rng.choices(words.filter(pos=pos)["word"][:among].to_list(), k=ROWS)

    verbs, nouns = draw("verb", 1000), draw("noun", 5000)
    tables = {
        "long": {"verb": verbs, "role": rng.choices(["agent", "patient"], k=ROWS), "noun": nouns},
        "wide": {"subject": draw("noun", 2000), "verb": verbs, "object": nouns},
    }
    for (shape, columns), method in itertools.product(tables.items(), ["vf2", "vf1", "cbl2016"]):
        commands = []
        for size in (1, ROWS):
            pl.DataFrame(columns).head(size).write_csv(path := folder / f"{shape}-{size}.csv")
            commands.append([*VERBFIT, "score", path, "--method", method])
        few, many = best(*commands)
        print(f"{shape}, {method}: 1 row {few:.2f} s, {ROWS:,} rows {many:.2f} s: ", end="")
        print(f"ratio {many / few:.2f} (target: {5 if method == 'vf2' else 4} or less)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
