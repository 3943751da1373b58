"""An event lexicon as the tables that a model holds."""

import io
from pathlib import Path

import polars as pl

from verbfit.errors import ModelError
from verbfit.lexicon.entries import read_entries, read_origin
from verbfit.store.folder import BUNDLED, read_table, table_path
from verbfit.store.manifest import Manifest, is_model, read_manifest

VERBS, NOUNS, VECTORS = "lexicon-verbs", "lexicon-nouns", "lexicon-vectors"
#: Who wrote the entries. It bears on no score, and so is no part of the lexicon's identity.
ORIGIN = "lexicon-origin"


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


def stated_origin(model: Path, manifest: Manifest) -> str:
    """What a model's lexicon says of who wrote it; empty if it says nothing."""
    entry = manifest.lexicon.get(ORIGIN)
    return str(read_table(model, entry).item()) if entry else ""


def describe_origin(model: Path, manifest: Manifest) -> str:
    """A sentence on who wrote a model's lexicon; empty if `is_bundled` says all that it would."""
    origin = stated_origin(model, manifest)
    stated = f'states its origin as: "{origin}"' if origin else "does not state its origin."
    if origin and not origin.endswith((".", "!", "?")):
        stated += "."
    if not is_bundled(manifest):
        return f"It is not the lexicon that this release ships, and {stated}"
    if origin in ("", stated_origin(BUNDLED, read_manifest(BUNDLED))):
        return ""
    return f"It {stated}"


def tables_of_text(folder: Path) -> dict[str, pl.DataFrame]:
    """A folder of text files as tables: `VERBS`, `NOUNS` and, if it states one, `ORIGIN`."""
    tables = dict(zip((VERBS, NOUNS), read_entries(folder), strict=True))
    if origin := read_origin(folder):
        tables[ORIGIN] = pl.DataFrame({"origin": [origin]})
    return tables


def lexicon_tables(source: Path, *, english: bool) -> dict[str, bytes]:
    """The tables of a folder of text files, or those of a model that has a lexicon."""
    if is_model(source):
        if not (tables := _held_by(source)):
            raise ModelError(f"The model in {source} has no event lexicon. Check --lexicon.")
    else:
        tables = {name: as_table(frame) for name, frame in tables_of_text(source).items()}
    # The encoder's vectors are of English words. Any other language uses the model's own.
    tables.pop(VECTORS, None)
    return tables | ({VECTORS: _held_by(BUNDLED)[VECTORS]} if english else {})
