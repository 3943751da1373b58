"""The speed of reading sentences and of vf3, as whole processes; and that a score is always one.

    python benchmarks/passages.py [reading] [items] [speed] [growth] [sameness]

`reading` and `items` need this repository's history and en_core_web_sm, for release 0.2.0. `speed`
needs minicons. `sameness` holds NumPy and OpenBLAS to an older x86 processor's instructions. ONNX
Runtime has no such switch, so that does not test the encoder.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import polars as pl
from timing import PYTHON, VERBFIT, best, run

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "scripts"))

from rated_frames import filled, frames_in  # noqa: E402

RELEASE = "7e429c7"
OLDER_INSTRUCTIONS = "OPENBLAS_CORETYPE=Nehalem", "NPY_ENABLE_CPU_FEATURES=X86_V2"
MINICONS = """import csv, sys
from minicons.scorer import IncrementalLMScorer
texts = [row["sentence"].replace("*", "") for row in csv.DictReader(open(sys.argv[1]))]
scorer = IncrementalLMScorer("openai-community/gpt2", "cpu")
for start in range(0, len(texts), 32):
    scorer.token_score(texts[start : start + 32], bos_token=True, bow_correction=True)"""


def _written(folder: Path, name: str, table: dict | pl.DataFrame) -> Path:
    pl.DataFrame(table).write_csv(path := folder / f"{name}.csv")
    return path


def _stimuli(count: int) -> list[str]:
    """Sentences like those of experiments, evenly from the short to the long."""
    lines = (ROOT / "calibration" / "sentences-tune.txt").read_text("utf-8").splitlines()
    return [line.split("|")[1] for line in lines[:: len(lines) // count][:count]]


def _passages(count: int) -> list[str]:
    """Rated sentences, a quarter of them with a context."""
    frames = frames_in("train")
    return [
        filled(f, next(iter(f.ratings))).starred for f in frames[:: len(frames) // count][:count]
    ]


def _released(folder: Path) -> list[str]:
    """The command of release 0.2.0."""
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE, "src"])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return ["env", f"PYTHONPATH={folder / 'src'}", *VERBFIT]


def items(folder: Path) -> None:
    for line in (ROOT / "calibration" / "items" / "verbs.txt").read_text("utf-8").splitlines():
        role, *verbs = line.split()
        suggest = ["suggest", *verbs, "--role", role, "--sentences"]
        old, new = best([*_released(folder), *suggest], [*VERBFIT, *suggest], times=1)
        print(f"40 items, {role}: {new:.0f} s, {new / old:.1f} times 0.2.0 (target: 3)")


def reading(folder: Path) -> None:
    score = ["score", _written(folder, "many", {"sentence": _stimuli(1700)}), "--method", "vf1"]
    old, new = best([*_released(folder), *score], [*VERBFIT, *score], times=2)
    print(f"1,700 sentences: {new:.1f} s, and {old:.1f} s in 0.2.0: {new / old:.2f} (target: 1)")

    sentences = _written(folder, "sentences", {"sentence": _stimuli(20)})
    scored = pl.read_csv(subprocess.check_output([*VERBFIT, "score", sentences, "--method", "vf1"]))
    columns = _written(folder, "columns", scored["agent", "verb", "patient"])
    for method in ("vf3", "vf2"):
        commands = ([*VERBFIT, "score", path, "--method", method] for path in (sentences, columns))
        ours, plain = best(*commands, times=3)
        print(f"{method}, 20 sentences: {ours:.2f} s, {ours / plain:.2f} times 20 rows (target: 2)")


def speed(folder: Path) -> None:
    fit = [*VERBFIT, "fit", "arrested", "burglars", "--role", "patient"]
    whole, bare = best(fit, [*fit, "--method", "vf2"])
    print(f"one fit: {whole:.2f} s, {whole / bare:.2f} times vf2 (target: 2)")
    path = _written(folder, "sentences", {"sentence": _stimuli(500)})
    ours, theirs = best([*VERBFIT, "score", path], [*PYTHON, "-c", MINICONS, path], times=2)
    print(f"500 sentences: {ours:.1f} s, {ours / theirs:.2f} times minicons (target: 1; aim: .33)")


def growth(folder: Path) -> None:
    few, many = (
        run([*VERBFIT, "score", _written(folder, "rows", {"sentence": _passages(count)})])
        for count in (1000, 10_000)
    )
    print(f"1,000 rows {few.seconds:.0f} s, 10,000 rows {many.seconds:.0f} s:", end=" ")
    print(f"{many.seconds / few.seconds:.1f} (target: 12); {many.peak_gb:.2f} GB (target: 2)")


def sameness(folder: Path) -> None:
    def scored(sentences: list[str], threads: int, *prefix: str) -> set[tuple]:
        command = [*prefix, *VERBFIT, "score", _written(folder, "rows", {"sentence": sentences})]
        output = subprocess.check_output(
            command, env=os.environ | {"OMP_NUM_THREADS": str(threads)}
        )
        return set(pl.read_csv(output, infer_schema=False)["sentence", "fit", "p_violation"].rows())

    sentences = _passages(300)
    usual = scored(sentences, 2)
    others = {
        "one thread": scored(sentences, 1),
        "a third of the rows, reversed, on five threads": scored(sentences[::-3], 5),
        "older instructions": scored(sentences, 2, "env", *OLDER_INSTRUCTIONS),
    }
    for name, rows in others.items():
        print(f"{name}: {len(rows & usual)} of {len(rows)} rows the same in every digit")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (reading, items, speed, growth, sameness)}
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or parts:
            parts[name](Path(scratch))
