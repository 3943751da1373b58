"""Rebuild the bundled English model, which docs/english-model.md describes.

    python scripts/build_english.py [CORPUS_FOLDER] [--encode]

With no corpus, the counts stay and all else is made again. Every version of a table stays in git,
so the counts are replaced only if they have changed. --encode also remakes the vectors of the event
lexicon's nouns, and needs the sentence-transformers package.
"""

import dataclasses
import shutil
import sys
import tempfile
from pathlib import Path

import lexicon_vectors

import verbfit
from verbfit._util.budget import Budget
from verbfit.lexicon import stored
from verbfit.model.build import make_ready
from verbfit.spaces.resources import Resources
from verbfit.store.counts import Counts
from verbfit.store.folder import BUNDLED, Tables, publish, read_table, table_path
from verbfit.store.manifest import FORMAT

MAX_BYTES = 140_000_000
LEXICON = Path(__file__).parents[1] / "lexicon"


def main(scratch: Path, corpus: str | None, *, encode: bool) -> None:
    counts = Counts(BUNDLED)
    if corpus:
        built = verbfit.build(corpus, scratch / "built", counts_only=True).counts
        omissions = table_path(built.folder, built.manifest.files["omissions"])
        counts = counts if built.identity == counts.identity else built
    else:
        omissions = table_path(BUNDLED, counts.manifest.files["omissions"])
    manifest = dataclasses.replace(counts.manifest, counts=counts.digest, format_version=FORMAT)

    # The words under the minimum count are needed only for merging, and are left out.
    paths = {name: table_path(counts.folder, manifest.files[name]) for name in ("words", "arcs")}
    paths["omissions"] = omissions
    tables = {name: Path(shutil.copy(path, scratch / name)) for name, path in paths.items()}
    lexicon = stored.tables_of_text(LEXICON)
    verbs, nouns = lexicon[stored.VERBS], lexicon[stored.NOUNS]
    if encode:
        lexicon[stored.VECTORS] = lexicon_vectors.encode(Resources(counts), verbs, nouns)
    else:
        lexicon[stored.VECTORS] = read_table(
            BUNDLED, Counts(BUNDLED).manifest.lexicon[stored.VECTORS]
        )
    for name, frame in lexicon.items():
        (scratch / name).write_bytes(stored.as_table(frame))
    ready = make_ready(
        manifest, Tables(tables, {}, {n: scratch / n for n in lexicon}), scratch, Budget()
    )
    publish(BUNDLED, manifest, ready)
    size = sum(path.stat().st_size for path in BUNDLED.parent.rglob("*") if path.is_file())
    print(f"Wrote model {manifest.identity}. The bundled data have {size:,} bytes.")
    if size > MAX_BYTES:
        sys.exit(f"That is over the limit of {MAX_BYTES:,}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=BUNDLED.parents[2]) as folder:
        corpus = next((word for word in sys.argv[1:] if word != "--encode"), None)
        main(Path(folder), corpus, encode="--encode" in sys.argv)
