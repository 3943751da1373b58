"""The speed and memory of `build --counts-only`.

    python benchmarks/build.py CORPUS_FOLDER [speed] [cores]

The folder holds plain CoNLL-U files of about a million tokens each.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean

import conllu
from timing import PYTHON, VERBFIT, run

BUILD = [*VERBFIT, "build", "--counts-only"]


def baseline(path: str) -> None:
    counts = Counter()
    with Path(path).open(encoding="utf-8") as file:
        for sentence in conllu.parse_incr(file):
            for token in sentence:
                if token["deprel"] in ("nsubj", "obj", "dobj"):
                    verb = sentence[token["head"] - 1]
                    counts[verb["lemma"], token["deprel"], token["lemma"]] += 1


def speed(files: list[Path], out: Path) -> None:
    """Ten files from across the corpus, on one core. Builds and baseline take turns."""
    full = [file for file in files if file.stat().st_size > 30e6]
    sample = [full[i * len(full) // 10] for i in range(10)]
    slow, fast = 0.0, []
    for number, file in enumerate(sample):
        slow += run([*PYTHON, __file__, "--baseline", file], one_core=True).seconds
        if number % 2:
            command = [*BUILD, *sample, "-o", out / "a", "--jobs", 1]
            fast.append(run(command, one_core=True).seconds)
    print(f"10 M tokens: conllu loop {slow:.1f} s, build {mean(fast):.1f} s")
    print(f"  ratio {slow / mean(fast):.1f} (target: 18 or more)")


def cores(files: list[Path], out: Path) -> None:
    halves = [[*BUILD, *files[i::2], "-o", out / str(i), "--jobs", 1] for i in (0, 1)]
    whole = [*BUILD, *files, "-o", out / "b", "--jobs", 2]
    apart, together = zip(*((run(*halves), run(whole)) for _ in range(3)), strict=True)
    ideal, real = (mean(cost.seconds for cost in costs) for costs in (apart, together))
    print(f"whole corpus: two half builds {ideal:.1f} s, two jobs {real:.1f} s")
    print(f"  throughput {ideal / real:.0%} (target: 85% or more)")
    print(f"  peak memory {max(cost.peak_gb for cost in together):.2f} GB (target: 3 or less)")


if __name__ == "__main__":
    if sys.argv[1] == "--baseline":
        baseline(sys.argv[2])
    else:
        with tempfile.TemporaryDirectory() as scratch:
            for name in sys.argv[2:] or ["speed", "cores"]:
                measure = {"speed": speed, "cores": cores}[name]
                measure(sorted(Path(sys.argv[1]).glob("*.conllu")), Path(scratch))
