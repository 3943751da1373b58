"""The known datasets, and getting their files."""

import hashlib
import os
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from verbfit._util.files import cache_folder
from verbfit.errors import TableError

DATA = Path(__file__).parents[1] / "data"
BASE_URL = "https://raw.githubusercontent.com/"


@dataclass(frozen=True)
class File:
    """A published file."""

    path: str
    source: str
    sha256: str


@dataclass(frozen=True)
class Part:
    """One task of a dataset, and how to read it."""

    name: str
    #: The table is one of the dataset's files, or ships with verbfit.
    file: str = ""
    shipped: str = ""
    #: The header line that the file lacks.
    header: str = ""
    #: Only the first so many rows, or only those with these values.
    rows: int | None = None
    keep: dict[str, str] = field(default_factory=dict)
    #: The function in `datasets.py` that brings the table into a usual shape.
    reshape: str = ""
    gold: str = "condition"
    #: The column whose values are resampled as wholes, if not the usual one.
    cluster: str | None = None
    #: The role that is scored in a wide table; or, in a list of verbs, the slot that is measured.
    target: str | None = None
    role: str | None = None
    #: Whether its verbs are inflected. In most they are lemmas, so *bore* is not a form of *bear*.
    inflected: bool = False
    note: str = ""
    published: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Dataset:
    """A published set of human data."""

    name: str
    #: `tune` if verbfit's methods were chosen on it, else `test`.
    use: str
    citation: str
    licence: str
    files: list[File]
    parts: list[Part]

    def title(self, part: Part) -> str:
        return f"{self.name}:{part.name}" if part.name else self.name

    def path(self, name: str) -> Path:
        return fetch(next(file for file in self.files if Path(file.path).name == name))


@cache
def datasets() -> dict[str, Dataset]:
    found = {}
    for name, entry in tomllib.loads((DATA / "datasets.toml").read_text("utf-8")).items():
        files = [File(**file) for file in entry.pop("files")]
        parts = [Part(**part) for part in entry.pop("parts")]
        found[name] = Dataset(name, files=files, parts=parts, **entry)
    return found


def find_parts(name: str) -> list[tuple[Dataset, Part]]:
    """The parts that `name` stands for: `all`, a dataset, or `dataset:part`."""
    return [
        (dataset, part)
        for dataset in datasets().values()
        for part in dataset.parts
        if name.lower() in ("all", dataset.name, f"{dataset.name}:{part.name}")
    ]


def _is_sound(path: Path, file: File) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == file.sha256


def fetch(file: File) -> Path:
    """The file, checked: from `VERBFIT_DATA` if that is set, else downloaded once."""
    own = os.environ.get("VERBFIT_DATA")
    path = (Path(own).expanduser() if own else cache_folder() / "datasets") / file.path
    if _is_sound(path, file):
        return path
    url = BASE_URL + file.source
    if own:
        fault = (
            "is not the published file (its checksum differs)" if path.exists() else "is missing"
        )
        raise TableError(f"{path} {fault}. Save {url} there, or unset VERBFIT_DATA to download it.")

    import pooch

    try:
        path.unlink(missing_ok=True)
        downloader = pooch.HTTPDownloader(timeout=30)
        pooch.retrieve(url, f"sha256:{file.sha256}", path.name, path.parent, downloader=downloader)
    except (OSError, ValueError) as error:
        fault = "it arrived damaged" if type(error) is ValueError else type(error).__name__
        raise TableError(
            f"Cannot download {url} ({fault}). Try again, or save it as {path}, "
            f"or as {file.path} in a folder named by VERBFIT_DATA."
        ) from error
    return path
