"""Ten times the corpus, under a 4 GB limit, against the corpus once.

    python benchmarks/scale.py CORPUS_FOLDER

In each copy, the lemmas of nouns, names and adjectives get another prefix, so the distinct counts
grow tenfold: faster than in any real corpus. Both runs read zstd files, which take 5 GB in all.
"""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from timing import VERBFIT, run

COPIES = 10


def write_copies(file: Path, folder: Path) -> None:
    import polars as pl
    import pyarrow as pa

    lines = pl.Series(file.read_text().split("\n"))
    pattern = r"^([^\t]*\t[^\t]*\t)([^\t]*\t(?:NOUN|PROPN|ADJ)\t)"
    marked = lines.str.replace(pattern, "${1}\0${2}").str.join("\n").item().encode()
    for copy in range(COPIES):
        data = marked.replace(b"\0", b"q%c" % (ord("a") + copy) if copy else b"")
        (folder / f"{copy}-{file.name}.zst").write_bytes(pa.compress(data, "zstd", asbytes=True))


def main(corpus: Path, folder: Path) -> None:
    files = sorted(corpus.glob("*.conllu"))
    with ProcessPoolExecutor() as pool:
        list(pool.map(write_copies, files, [folder] * len(files)))

    def build(pattern: str) -> list:
        return [*VERBFIT, "build", folder / pattern, "-o", folder / "model", "--memory", "4GB"]

    before, once = run(build("0-*.zst")), run(build("0-*.zst"))
    tenfold = run(build("*.zst"))
    seconds = (before.seconds + once.seconds) / 2
    print(f"once: {seconds:.0f} s, {once.peak_gb:.2f} GB")
    print(f"ten times: {tenfold.seconds:.0f} s, {tenfold.peak_gb:.2f} GB (target: 4 or less)")
    print(f"  ratio {tenfold.seconds / seconds:.1f} (target: 12 or less)")
    query = [*VERBFIT, "fit", "eat", "qjpizza", "--role", "patient", "--model", folder / "model"]
    first = run(query)
    print(f"first query: {first.seconds:.1f} s, {first.peak_gb:.2f} GB (target: 4 or less)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
