"""From a user's file to its text."""

import json
import os
import sys
from pathlib import Path

from verbfit.errors import OptionError, TableError
from verbfit.messages import option

MAX_BYTES = 100 << 20
#: How each kind of file that users mistake for a table starts; and how to get one from it.
_OTHER_KINDS = {
    b"%PDF-": ("a PDF", "Copy its sentences or its table into a spreadsheet"),
    b"{\\rtf": ("a rich-text document", "Save it as plain text"),
    b"\xd0\xcf\x11\xe0": ("an old or encrypted Office file", "Save it as plain .xlsx or CSV"),
    b"$FL2": ("an SPSS data file", "Save it as .xlsx or CSV"),
    b"PAR1\x15": ("a Parquet table", "Save it as CSV"),
    b"\x1f\x8b": ("compressed, as R's .rds and .RData files are", "Unpack it, or save it as CSV"),
    b"\x89PNG": ("a picture", "Give the table that it shows"),
    b"\xff\xd8\xff": ("a picture", "Give the table that it shows"),
}


class EncodingError(TableError):
    """A file is not in the encoding that it was read in."""

    def __init__(self, fault: str, advice: str) -> None:
        super().__init__(f"{fault} Save it as UTF-8, or name its encoding: {advice}.")
        self.fault = fault


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        if os.fspath(path) == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with Path(path).expanduser().open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise TableError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if len(data) > MAX_BYTES:
        raise TableError(f"{path} is over {MAX_BYTES >> 20} MB. Split it into smaller files.")
    return data


def decode(data: bytes, name: str, encoding: str | None) -> str:
    """Unicode, unless another `encoding` is named: the older ones cannot be told apart."""
    for start, (kind, advice) in _OTHER_KINDS.items():
        if data.startswith(start):
            raise TableError(f"{name} is {kind}, not a table. {advice}.")
    try:
        # JSON's rule tells UTF-8, UTF-16 and UTF-32 by their first bytes.
        return data.decode(encoding or json.detect_encoding(data)).removeprefix("\ufeff")
    except LookupError:
        raise OptionError(f"Unknown encoding {encoding!r}. Try utf-8 or cp1252.") from None
    except UnicodeDecodeError as error:
        line = len(error.object[: error.start + 1].splitlines())
        raise EncodingError(
            f"{name}, line {line}: this is not {encoding or error.encoding.upper()} text.",
            f"from Excel on Windows, mostly {option('encoding', 'cp1252')}",
        ) from None
