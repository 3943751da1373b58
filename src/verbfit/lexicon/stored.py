"""An event lexicon as the tables that a model holds."""

import io
from pathlib import Path

import polars as pl

from verbfit.errors import ModelError
from verbfit.lexicon.entries import read_entries
from verbfit.store.folder import BUNDLED, table_path
from verbfit.store.manifest import Manifest, is_model, read_manifest

VERBS, NOUNS, VECTORS = "lexicon-verbs", "lexicon-nouns", "lexicon-vectors"


def as_table(frame: pl.DataFrame) -> bytes:
    frame.write_parquet(file := io.BytesIO(), compression_level=15, statistics=False)
    return file.getvalue()


def _held_by(model: Path) -> dict[str, bytes]:
    entries = read_manifest(model).lexicon
    return {name: table_path(model, entry).read_bytes() for name, entry in entries.items()}


def is_bundled(manifest: Manifest) -> bool:
    """Whether a model's lexicon has verbfit's own entries."""
    tables, ours = manifest.lexicon, read_manifest(BUNDLED).lexicon
    return all(tables[name]["sha256"] == ours[name]["sha256"] for name in (VERBS, NOUNS))


def lexicon_tables(source: Path, *, english: bool) -> dict[str, bytes]:
    """The tables of a folder of text files, or those of a model that has a lexicon."""
    if is_model(source):
        if not (tables := _held_by(source)):
            raise ModelError(f"The model in {source} has no event lexicon. Check --lexicon.")
    else:
        tables = dict(zip((VERBS, NOUNS), map(as_table, read_entries(source)), strict=True))
    # The encoder's vectors are of English words. Any other language uses the model's own.
    tables.pop(VECTORS, None)
    return tables | ({VECTORS: _held_by(BUNDLED)[VECTORS]} if english else {})
