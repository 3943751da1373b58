"""The log-probability of a word under a Hugging Face causal language model."""

import operator
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import xxhash

from verbfit._util.files import fingerprint
from verbfit.errors import OptionError, require
from verbfit.measures.events import grouped
from verbfit.reading.stimulus import Text

DEFAULT = "openai-community/gpt2@607a30d783dfa663caf39e06633721c8d4cfcd7e"
_BATCH_TOKENS = 1024


class Pieces(NamedTuple):
    """A text as far as the end of its marked part."""

    ids: list[int]
    #: The place of the part's first piece.
    first: int
    #: Whether the part starts a word; and whether a space, or nothing, comes after it.
    starts_word: bool
    ends_word: bool


def _locate(name: str) -> tuple[str, dict[str, str], str]:
    """Where the model is, the options that pin it, and a short digest of that version."""
    if (folder := Path(name).expanduser()).is_dir():
        digest = xxhash.xxh3_64()
        for path in sorted(own for own in folder.iterdir() if own.is_file()):
            with path.open("rb") as file:
                while block := file.read(1 << 24):
                    digest.update(block)
        return str(folder.resolve()), {}, digest.hexdigest()[:8]
    repository, _, revision = name.partition("@")
    hub = require("huggingface_hub", "lm")
    # The hub's cache keeps each revision in a folder that is named after its commit.
    config = hub.hf_hub_download(repository, "config.json", revision=revision or None)
    commit = Path(config).parent.name
    return repository, {"revision": commit}, commit[:8]


class CausalModel:
    """A model and its tokenizer. `name` is a folder, or a name on the hub, with any `@revision`."""

    def __init__(self, name: str) -> None:
        self._torch, transformers = require("torch", "lm"), require("transformers", "lm")
        try:
            source, pin, version = _locate(name)
            options = {"trust_remote_code": False, **pin}
            config = transformers.AutoConfig.from_pretrained(source, **options)
            if (
                config.is_encoder_decoder
                or type(config) not in transformers.MODEL_FOR_CAUSAL_LM_MAPPING
            ):
                raise self._not_causal(name)
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(source, **options)
            model, loaded = transformers.AutoModelForCausalLM.from_pretrained(
                source, dtype="float32", output_loading_info=True, **options
            )
        except OptionError:
            raise
        except (OSError, ValueError, ImportError) as error:
            reason = next(iter(str(error).strip().splitlines()), "")
            raise OptionError(
                f"Cannot load the language model {name!r}: {reason} Check --lm."
            ) from error
        self._model, self._config = model.eval(), config.get_text_config()
        # Missing weights would be drawn at random.
        if loaded["missing_keys"] or self._sees_ahead():
            raise self._not_causal(name)
        self.identity = f"{source if pin else Path(source).name}@{version}"
        opener = self._tokenizer.bos_token_id
        opener = self._tokenizer.eos_token_id if opener is None else opener
        self._opening: list[int] = [] if opener is None else [opener]
        self._boundaries = self._find_boundaries()

    @staticmethod
    def _not_causal(name: str) -> OptionError:
        return OptionError(
            f"{name} is not a causal language model, which predicts a word from those before it. "
            "Give --lm one such as openai-community/gpt2."
        )

    def _logits(self, ids: Sequence[Sequence[int]]) -> Any:
        with self._torch.inference_mode():
            return self._model(input_ids=self._torch.tensor(ids)).logits

    def _sees_ahead(self) -> bool:
        """A model's name does not tell: BERT loads as a causal model too."""
        first, second = (self._logits([[5, 6, last]])[0, :2] for last in (7, 8))
        return not self._torch.allclose(first, second, rtol=1e-4, atol=1e-5)

    def _find_boundaries(self) -> Any:
        """Which pieces can only follow a whole word; none, if no piece starts with a space."""
        vocabulary = self._tokenizer.get_vocab()
        # Byte-level tokenizers write a space as the first of these, and SentencePiece as the next.
        found = [
            n for piece, n in vocabulary.items() if piece.startswith(("\u0120", "\u2581", " "))
        ]
        found += [self._tokenizer.eos_token_id] * bool(found)
        size = self._logits([[0]]).shape[-1]
        return self._torch.tensor(np.isin(np.arange(size), [n for n in found if n is not None]))

    def _pieces(self, text: Text) -> Pieces:
        # Only fast tokenizers tell where a piece lies, so the context is coded a second time. The
        # space before a word goes with the word, even as a piece by itself.
        before = text.text[: text.start]
        context, ids = (
            self._opening + self._tokenizer.encode(own, add_special_tokens=False)
            for own in (before.rstrip(), text.text[: text.stop])
        )
        first = sum(takewhile(bool, map(operator.eq, context, ids)))
        return Pieces(ids, first, before[-1:] in ("", " "), text.text[text.stop :][:1] in ("", " "))

    def _total(self, own: Pieces, steps: Any) -> float:
        """`steps` has the log-probabilities of the piece after each of `own`'s."""
        total = sum(float(steps[p - 1, own.ids[p]]) for p in range(own.first, len(own.ids)))
        if not self._boundaries.any():
            return total
        # A word has ended only once the next has begun (Pimentel & Meister 2024; Oh & Schuler
        # 2024). So the chance of that moves from each word to the one before it.
        is_boundary = self._boundaries
        if own.starts_word:
            alike = is_boundary == is_boundary[own.ids[own.first]]
            total -= float(steps[own.first - 1, alike].logsumexp(0))
        return total + (float(steps[-1, is_boundary].logsumexp(0)) if own.ends_word else 0)

    @property
    def has_start(self) -> bool:
        """If not, nothing predicts a text's first piece."""
        return bool(self._opening)

    def log_probabilities(self, texts: Sequence[Text]) -> list[float | None]:
        """The natural log-probability of each text's marked part, given what comes before."""
        coded = list(map(self._pieces, texts))
        coded = [
            own._replace(first=max(own.first, t.is_whole))
            for own, t in zip(coded, texts, strict=True)
        ]
        longest = getattr(self._config, "max_position_embeddings", None) or 0
        found: list[float | None] = [None] * len(texts)
        # Texts of one length go together, so that nothing is padded.
        for size, places in grouped(len(own.ids) for own in coded).items():
            places = [p for p in places if 0 < coded[p].first < size and not 0 < longest < size]
            batches = -(-len(places) // max(1, _BATCH_TOKENS // max(1, size)))
            for batch in np.array_split(places, batches) if places else ():
                logits = self._logits([coded[place].ids for place in batch])
                for place, own in zip(batch, logits, strict=True):
                    found[place] = self._total(coded[place], own.double().log_softmax(1))
        return found


@lru_cache(2)
def _open(name: str, _version: tuple[object, ...]) -> CausalModel:
    return CausalModel(name)


def open_model(name: str | None) -> CausalModel:
    return _open(name := name or DEFAULT, fingerprint(name))
