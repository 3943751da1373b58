"""Rebuild the bundled English model from the corpus described in docs/english-model.md.

    python scripts/build_english.py CORPUS_FOLDER

Every version of the model stays in git, so it is replaced only if the counts have changed.
"""

import dataclasses
import shutil
import sys
import tempfile
from pathlib import Path

import verbfit
from verbfit.store import folder as store

MAX_BYTES = 20_000_000
TARGET = Path(__file__).parents[1] / "src" / "verbfit" / "data" / "english"


def main(corpus: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(scratch, "model")
        manifest = verbfit.build(corpus, built).counts.manifest
        if store.is_model(TARGET) and store.read_manifest(TARGET).identity == manifest.identity:
            print(f"The counts are unchanged ({manifest.identity}).")
            return
        # The words under the minimum count are needed only for merging, and are left out.
        sources = {name: store.table_path(built, manifest, name) for name in ("words", "arcs")}
        size = sum(path.stat().st_size for path in sources.values())
        if size > MAX_BYTES:
            sys.exit(f"The model has {size:,} bytes, over the limit of {MAX_BYTES:,}.")
        TARGET.mkdir(parents=True, exist_ok=True)
        tables = {name: Path(shutil.copy(path, TARGET / name)) for name, path in sources.items()}
        store.publish(TARGET, dataclasses.replace(manifest, files={}), tables)
        print(f"Wrote model {manifest.identity}: {size:,} bytes.")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 2 else sys.exit(__doc__)
