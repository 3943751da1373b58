"""A model on disk: Parquet tables, and a JSON manifest that names them.

Data files are named after their content and the manifest is replaced last, in one step. So a
reader sees the old model or the new one, whenever a build stops.
"""

import hashlib
import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import polars as pl

from verbfit._util.files import atomic
from verbfit.errors import ModelError
from verbfit.version import __version__

FORMAT = 1
MANIFEST = "manifest.json"
#: Holds a build's lock and finished shards, inside the model folder, until the build ends.
WORK = ".verbfit-build"
BUNDLED = Path(__file__).parents[1] / "data" / "english"
_MARK = "verbfit-model"


@dataclass(frozen=True)
class Manifest:
    """What a model is, and what it was counted from."""

    #: A digest of the words and arcs, with the language and the kind of roles.
    identity: str
    language: str
    #: `syntax` or `semantic`.
    roles: str
    min_count: int
    tokens: int
    sentences: int
    #: The number of arc tokens kept, by relation.
    arcs: dict[str, int]
    #: The number of sentences left out, by reason.
    skipped: dict[str, int]
    #: For each table, its `file` and that file's `sha256`.
    files: dict[str, dict[str, str]] = field(default_factory=dict)
    built_with: str = __version__


def identify(counts: bytes, language: str, roles: str) -> str:
    return hashlib.sha256(counts + f"{language} {roles}".encode()).hexdigest()[:12]


def _raw_manifest(folder: Path) -> dict[str, Any] | None:
    try:
        raw = json.loads((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return None
    return raw if isinstance(raw, dict) and raw.get("format") == _MARK else None


def is_model(folder: Path) -> bool:
    return _raw_manifest(folder) is not None


def _damaged(folder: Path, why: str) -> ModelError:
    return ModelError(f"The model in {folder} is damaged: {why}. Copy it again, or rebuild it.")


def read_manifest(folder: Path) -> Manifest:
    raw = _raw_manifest(folder)
    if raw is None:
        if (folder / MANIFEST).exists():
            raise _damaged(folder, f"{MANIFEST} is not a verbfit manifest")
        if (folder / WORK).exists():
            raise ModelError(f"The build in {folder} has not finished. Run it again to resume.")
        raise ModelError(f"There is no model in {folder}. Make one with: verbfit build")
    del raw["format"]
    version = raw.pop("format_version", None)
    if isinstance(version, int) and version > FORMAT:
        raise ModelError(
            f"The model in {folder} has format {version}, newer than the format {FORMAT} that "
            f"verbfit {__version__} reads. Upgrade verbfit."
        )
    try:
        manifest = Manifest(**raw)
        names = [manifest.files[table]["file"] for table in {"words", "arcs", *manifest.files}]
    except (TypeError, KeyError) as error:
        raise _damaged(folder, f"{MANIFEST} is incomplete") from error
    if version != FORMAT or not str(manifest.identity).isalnum():
        raise _damaged(folder, f"{MANIFEST} has no valid format version or identity")
    for name in names:
        if Path(name).name != name or not (folder / name).is_file():
            raise _damaged(folder, f"{name} is missing")
    return manifest


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def table_path(folder: Path, manifest: Manifest, table: str) -> Path:
    """The file of one of a model's tables, once its checksum is found right."""
    entry = manifest.files[table]
    path = folder / entry["file"]
    if _checksum(path) != entry.get("sha256"):
        raise _damaged(folder, f"{path.name} does not match its checksum")
    return path


def read_table(folder: Path, manifest: Manifest, table: str) -> pl.DataFrame:
    return pl.read_parquet(table_path(folder, manifest, table), glob=False)


def check_destination(folder: Path) -> None:
    """Refuse to build where something other than a model is in the way."""
    if not folder.exists() or is_model(folder) or (folder / WORK).is_dir():
        return
    if folder.is_file() or any(folder.iterdir()):
        raise ModelError(f"{folder} exists and is not a verbfit model. Give -o a new folder.")


def publish(folder: Path, manifest: Manifest, tables: dict[str, Path]) -> None:
    """Move finished tables into `folder`, switch the manifest over, and drop the old tables."""
    old = (_raw_manifest(folder) or {}).get("files", {})
    files = {}
    for table, path in tables.items():
        checksum = _checksum(path)
        files[table] = {"file": f"{table}-{checksum[:12]}.parquet", "sha256": checksum}
        with path.open("rb+") as file:
            os.fsync(file.fileno())
        path.replace(folder / files[table]["file"])
    raw = {"format": _MARK, "format_version": FORMAT, **asdict(manifest), "files": files}
    with atomic(folder / MANIFEST) as scratch:
        scratch.write_text(json.dumps(raw, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    for name in {entry["file"] for entry in old.values()} - {e["file"] for e in files.values()}:
        (folder / Path(name).name).unlink(missing_ok=True)
