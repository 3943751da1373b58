"""Rebuild the bundled English model, which docs/english-model.md describes.

    python scripts/build_english.py [CORPUS_FOLDER]

With no corpus, the counts stay and all else is made again. Every version of a table stays in git,
so the counts are replaced only if they have changed.
"""

import dataclasses
import shutil
import sys
import tempfile
from pathlib import Path

import verbfit
from verbfit._util.budget import Budget
from verbfit.model.build import derive_tables
from verbfit.store.counts import Counts
from verbfit.store.folder import BUNDLED, publish, table_path
from verbfit.store.manifest import FORMAT

MAX_BYTES = 60_000_000


def main(scratch: Path, corpus: str | None = None) -> None:
    counts = Counts(BUNDLED)
    if corpus:
        built = verbfit.build(corpus, scratch / "built", counts_only=True).counts
        counts = counts if built.identity == counts.identity else built
    manifest = dataclasses.replace(counts.manifest, counts=counts.digest, format_version=FORMAT)

    def copies() -> dict[str, Path]:
        # The words under the minimum count are needed only for merging, and are left out.
        paths = {n: table_path(counts.folder, manifest.files[n]) for n in ("words", "arcs")}
        return {name: Path(shutil.copy(path, scratch / name)) for name, path in paths.items()}

    (staged := scratch / "staged").mkdir()
    publish(staged, manifest, copies(), {})
    derived = derive_tables(Counts(staged, cached=False), scratch, Budget())
    publish(BUNDLED, manifest, copies(), derived)
    size = sum(path.stat().st_size for path in BUNDLED.parent.rglob("*") if path.is_file())
    print(f"Wrote model {manifest.identity}. The bundled data have {size:,} bytes.")
    if size > MAX_BYTES:
        sys.exit(f"That is over the limit of {MAX_BYTES:,}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=BUNDLED.parents[2]) as folder:
        main(Path(folder), *sys.argv[1:2])
