"""How `score` grows with its table, and how soon input past each limit is refused.

python benchmarks/tables.py [growth] [limits]
"""

import gzip
import random
import string
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

import openpyxl
import polars as pl
from timing import VERBFIT, run

import verbfit
from verbfit.reading.sentences import MAX_LENGTH
from verbfit.tables import read, text

#: Each command runs with this many kilobytes of data at most.
CAPPED = ["bash", "-c", f'ulimit -d {2 << 20}; exec "$@"', "-"]
FRAMES = (
    "The {0} will {1} the *{2}* near the {3}.",
    "Nobody knew which {2} the {0} would *{1}* after the {3}.",
    "The {2} that the {0} wanted to {1} was behind the {3}.",
)


def growth(folder: Path) -> None:
    words, rng = verbfit.load().counts.words, random.Random(0)

    def draw(pos: str, among: int) -> list[str]:
        return rng.choices(words.filter(pos=pos)["word"][:among].to_list(), k=10_000)

    def made_up() -> list[str]:
        return ["".join(rng.choices(string.ascii_lowercase, k=9)) for _ in range(10_000)]

    columns = {
        "subject": draw("noun", 2000),
        "verb": draw("verb", 1000),
        "object": draw("noun", 5000),
    }
    rows = zip(*columns.values(), draw("noun", 2000), strict=True)
    tables = {
        "columns": columns,
        "sentences": {"sentence": [rng.choice(FRAMES).format(*row) for row in rows]},
        "unknown words": {name: made_up() for name in columns},
    }
    for name, table in tables.items():
        costs = []
        for size in (1000, 10_000):
            pl.DataFrame(table).head(size).write_csv(path := folder / "table.csv")
            costs.append(run([*CAPPED, *VERBFIT, "score", path, "--method", "vf2"]))
        few, many = costs
        print(f"{name}: {few.seconds:.1f} s and {many.seconds:.1f} s, ratio", end=" ")
        print(f"{many.seconds / few.seconds:.1f} (target: 12 or less);", end=" ")
        print(f"{few.peak_gb:.2f} GB and {many.peak_gb:.2f} GB")


def _long_workbook(path: Path) -> None:
    """Written as XML, since openpyxl would take minutes."""
    openpyxl.Workbook().save(empty := path.with_name("empty.xlsx"))
    row = b'<row><c t="inlineStr"><is><t>verb</t></is></c><c><v>1</v></c></row>'
    with zipfile.ZipFile(empty) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            rows = b"<sheetData>" + row * (read.MAX_ROWS + 101)
            new.writestr(name, old.read(name).replace(b"<sheetData>", rows))


def _too_much(folder: Path) -> Iterator[tuple[str, list]]:
    tables = {
        "rows": "verb,object\n" + "eat,pizza\n" * (read.MAX_ROWS + 1),
        "bytes": "verb,object\n".ljust(text.MAX_BYTES + 1, "x"),
        "columns": "verb,object" + ",x" * (read.MAX_COLUMNS - 1) + "\neat,pizza\n",
        "cells": "verb,object"
        + ",x" * 998
        + ("\neat,pizza" + ",x" * 998) * (read.MAX_CELLS // 1000 + 1),
        "one long row": "verb,object" + ",x" * (read.MAX_CELLS - 10),
        "a sentence": "sentence\n" + "x" * (MAX_LENGTH + 1),
    }
    for name, content in tables.items():
        (path := folder / "table.csv").write_text(content)
        yield name, ["score", path]
    _long_workbook(path := folder / "table.xlsx")
    yield "rows of a workbook", ["score", path]
    with gzip.open(path := folder / "corpus.conllu.gz", "wb", 1) as file:
        file.write(b"1\tCats\tcat\tNOUN\tNNS\t_\t0\troot\t_\t_\n\n1\t")
        file.writelines([b"x" * (1 << 20)] * 3000)
    yield "a line of 3 GB in a corpus", ["build", path, "-o", folder / "model"]


def limits(folder: Path) -> None:
    for name, command in _too_much(folder):
        start = time.perf_counter()
        done = subprocess.run(
            [*CAPPED, *VERBFIT, *command], capture_output=True, text=True, check=False
        )
        said = (done.stderr or done.stdout).strip().splitlines()[-1].replace(f"{folder}/", "")
        print(f"{name}: {time.perf_counter() - start:.1f} s. {said[-170:]}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or ["growth", "limits"]:
            {"growth": growth, "limits": limits}[name](Path(scratch))
