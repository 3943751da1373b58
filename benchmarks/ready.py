"""Whether a model is ready: its first query, many queries, and the time that deriving takes.

    python benchmarks/ready.py CORPUS_FOLDER

Deriving is compared with release 0.1.0, which is taken from git.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import VERBFIT, run

import verbfit

RELEASE = "166f661"
FIT = [*VERBFIT, "fit", "sliced", "onions", "--role", "patient", "--given", "agent=chef"]


def with_empty_cache(command: list, scratch: Path, **variables: str) -> list:
    settings = {"VERBFIT_CACHE": tempfile.mkdtemp(dir=scratch), **variables}
    return ["env", *(f"{name}={value}" for name, value in settings.items()), *command]


def first_query(name: str, options: list, scratch: Path) -> None:
    commands = [with_empty_cache([*FIT, "--method", "vf2", *options], scratch) for _ in range(5)]
    first, later = map(min, zip(*((run(c).seconds, run(c).seconds) for c in commands), strict=True))
    print(f"{name}: first fit {first:.2f} s, later {later:.2f} s")
    print(f"  ratio {first / later:.2f} (target: 1.5 or less)")


def many_queries() -> None:
    words, rng = verbfit.load().counts.words, random.Random(0)
    verbs, nouns = (
        rng.sample([w for w in words.filter(pos=pos)["word"][:1000] if len(w) > 3], 200)
        for pos in ("verb", "noun")
    )

    def seconds(work: object) -> float:
        model = verbfit.load()
        model.fit("eat", "bread", "patient", method="vf2")
        start = time.perf_counter()
        work(model)
        return time.perf_counter() - start

    each, once = (
        min(seconds(work) for _ in range(3))
        for work in (
            lambda m: [
                m.fit(v, n, "patient", method="vf2") for v, n in zip(verbs, nouns, strict=True)
            ],
            lambda m: m.score({"verb": verbs, "object": nouns}, "vf2"),
        )
    )
    print(f"200 fits {each:.3f} s, one score {once:.3f} s")
    print(f"  ratio {each / once:.1f} (target: 10 or less)")


def deriving(scratch: Path) -> None:
    """Both releases derive from the same folder of counts, on their first query."""
    source = subprocess.check_output(
        ["git", "archive", RELEASE, "src"], cwd=Path(__file__).parents[1]
    )
    subprocess.run(["tar", "-xC", scratch], input=source, check=True)
    fit = [*FIT, "--model", scratch / "src" / "verbfit" / "data" / "english"]

    def cost(**variables: str) -> float:
        command = with_empty_cache(fit, scratch, **variables)
        return run(command).seconds - run(command).seconds

    rounds = [(cost(PYTHONPATH=os.fspath(scratch / "src")), cost()) for _ in range(2)]
    old, new = map(min, zip(*rounds, strict=True))
    print(f"deriving: release 0.1.0 {old:.1f} s, now {new:.1f} s")
    print(f"  ratio {old / new:.1f} (target: 2 or more)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        first_query("bundled model", [], Path(folder))
        run([*VERBFIT, "build", sys.argv[1], "-o", built := Path(folder, "model")])
        first_query("model just built", ["--model", built], Path(folder))
        many_queries()
        deriving(Path(folder))
