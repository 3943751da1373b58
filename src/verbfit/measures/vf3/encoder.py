"""The bundled encoder. It reads a whole text, and tells how a reader would rate it from 1 to 7.

`data/encoder/README.md` is its model card, and `scripts/train_encoder.py` trains it.
"""

import hashlib
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from verbfit._util.arrays import Floats
from verbfit._util.progress import progress
from verbfit._util.workers import all_cores
from verbfit.errors import ModelError
from verbfit.measures.events import grouped
from verbfit.reading.stimulus import Text

FOLDER = Path(__file__).parents[2] / "data" / "encoder"
WEIGHTS, TOKENIZER = FOLDER / "encoder.onnx", FOLDER / "tokenizer.json"
#: A scale from 1 to 7 has six steps.
STEPS = 6
MAX_PIECES = 512
_PIECES_AT_ONCE = 512
#: The texts of the last calls, since `--details` and `explain` ask for the same ones again.
_recent: dict[Text, Floats] = {}
_REMEMBERED = 50_000


class Pieces(NamedTuple):
    """A text as the numbers of its pieces, and which of those belong to the target."""

    ids: tuple[int, ...]
    is_target: tuple[bool, ...]


@cache
def checksum() -> str:
    """The encoder's identity, for the signature. It also shows that the file is whole."""
    digest = hashlib.sha256()
    for path in (WEIGHTS, TOKENIZER):
        try:
            with path.open("rb") as file:
                hashlib.file_digest(file, lambda: digest)
        except OSError as error:
            raise ModelError(f"Cannot read {path} ({error.strerror}). Reinstall verbfit.") from None
    return digest.hexdigest()[:8]


@cache
def _tokenizer() -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(TOKENIZER))
    tokenizer.encode_special_tokens = True  # A typed <mask> stays text.
    return tokenizer


@cache
def _session() -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # The graph is already as it should run, and its optimiser would take longer than a query.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Left to itself, ONNX Runtime takes every core of a shared machine.
    threads = os.environ.get("OMP_NUM_THREADS", "")
    options.intra_op_num_threads = int(threads) if threads.isdecimal() else all_cores()
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(WEIGHTS, options, providers=["CPUExecutionProvider"])


def pieces_of(text: Text) -> Pieces:
    coded = _tokenizer().encode(text.text)
    is_target = (
        not text.is_whole and start < text.stop and stop > text.start
        for start, stop in coded.offsets
    )
    return Pieces(tuple(coded.ids), tuple(is_target))


def is_one_piece(word: str) -> bool:
    """Whether a word was common enough in the encoder's reading to be a piece by itself."""
    return len(_tokenizer().encode(f" {word}", add_special_tokens=False).ids) == 1


def _run(batch: Sequence[Pieces]) -> Floats:
    marks = np.array([pieces.is_target for pieces in batch], np.float32)
    everything = np.ones_like(marks)
    # The head reads the mean state of the target, and that of the text. With no mark they are one.
    parts = np.stack([np.where(marks.any(axis=1, keepdims=True), marks, everything), everything], 1)
    inputs = {
        "ids": np.array([pieces.ids for pieces in batch], np.int64),
        "marks": marks[:, :, None],
        "shares": parts / parts.sum(axis=2, keepdims=True),
    }
    return np.asarray(_session().run(None, inputs)[0][:, 0], np.float64)


def steps(texts: Sequence[Text]) -> Floats:
    """For each text, the log-odds of passing each step of the scale once that step is reached.

    The first is high unless the text holds a violation. A text that is too long has NaN.
    """
    known = {text: _recent[text] for text in texts if text in _recent}
    unread = [text for text in dict.fromkeys(texts) if text not in known]
    if unread:
        known.update(zip(unread, _read(unread), strict=True))
    if len(_recent) > _REMEMBERED:
        _recent.clear()
    _recent.update(known)
    return np.array([known[text] for text in texts])


def _read(texts: Sequence[Text]) -> Floats:
    coded = list(map(pieces_of, texts))
    log_odds = np.full((len(texts), STEPS), np.nan)
    with progress("Judging", sum(len(pieces.ids) for pieces in coded)) as advance:
        # Texts of one length go together. Nothing is padded, so no row can affect another.
        for length, places in grouped(len(pieces.ids) for pieces in coded).items():
            size = _PIECES_AT_ONCE // length
            for start in range(0, len(places), size) if length <= MAX_PIECES else ():
                batch = places[start : start + size]
                log_odds[batch] = _run([coded[place] for place in batch])
                advance(length * len(batch))
    return log_odds
