"""`parse` against plain `nlp.pipe` without NER, on one core; and on all cores.

python benchmarks/parse.py TEXT_FILE
"""

import os
import sys
import tempfile
from pathlib import Path

from timing import PYTHON, VERBFIT, run


def baseline(source: str, output: str) -> None:
    import spacy

    from verbfit.corpus.raw.parsing import passages

    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    docs = nlp.pipe(passages(Path(source).read_text(), lines=True))
    arcs = (f"{t.head.i - t.i} {t.dep_}\n" for doc in docs for t in doc)
    Path(output).write_text("".join(arcs))


def main(source: str, folder: Path) -> None:
    def commands(text: str | Path) -> tuple[list, list]:
        parse = [*VERBFIT, "parse", text, "--lines", "-o", folder / "ours.conllu"]
        return [*PYTHON, __file__, text, folder / "theirs"], parse

    # Importing spaCy takes seconds, which no real corpus would notice; so that is taken off.
    (empty := folder / "empty.txt").write_text("Go.")
    slow_start, fast_start = (run(command, one_core=True).seconds for command in commands(empty))
    wide_start = run(commands(empty)[1]).seconds
    rounds = [[run(c, one_core=True).seconds for c in commands(source)] for _ in range(2)]
    slow, fast = (sum(seconds) / 2 for seconds in zip(*rounds, strict=True))
    slow, fast = slow - slow_start, fast - fast_start
    wide = run(commands(source)[1]).seconds - wide_start

    rows = (line.split("\t") for line in (folder / "ours.conllu").read_text().splitlines())
    ours = [f"{int(r[6]) and int(r[6]) - int(r[0])} {r[7]}" for r in rows if len(r) == 10]
    theirs = (folder / "theirs").read_text().splitlines()
    same = sum(a == b for a, b in zip(ours, theirs, strict=True)) / len(ours)
    print(f"{len(ours):,} tokens: nlp.pipe {slow:.0f} s, parse {fast:.0f} s")
    print(f"  ratio {slow / fast:.2f} (target: 1.3 or more); same arcs: {same:.3%} (target: 99.9%)")
    print(f"  on {len(os.sched_getaffinity(0))} cores: {fast / wide:.2f} times as fast again")


if __name__ == "__main__":
    if len(sys.argv) == 3:
        baseline(*sys.argv[1:])
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(sys.argv[1], Path(scratch))
