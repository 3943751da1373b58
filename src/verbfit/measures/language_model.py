"""Log-probabilities from a Hugging Face causal language model."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from verbfit import roles
from verbfit.errors import OptionError, require
from verbfit.measures.events import Answer, Item, Text, grouped

DEFAULT = "openai-community/gpt2"
_BATCH_TOKENS = 1024
_NO_ARTICLE = "the a an some i me you he him she her his it we us they them my their".split()


@cache
def _load(name: str) -> tuple[Any, Any]:
    require("torch", "lm")
    transformers = require("transformers", "lm")
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        model = transformers.AutoModelForCausalLM.from_pretrained(
            name, trust_remote_code=False, dtype="float32"
        )
    except (OSError, ValueError) as error:
        raise OptionError(
            f"Cannot load the language model {name!r}: {str(error).splitlines()[0]} Check --lm."
        ) from error
    if not any(
        "CausalLM" in kind or "LMHead" in kind
        for kind in model.config.architectures or ["CausalLM"]
    ):
        raise OptionError(
            f"{name} is not a causal language model. Give --lm one such as {DEFAULT}."
        )
    return tokenizer, model.eval()


def identity(name: str) -> str:
    revision = getattr(_load(name)[1].config, "_commit_hash", None)
    return name.rstrip("/").rpartition("/")[2] + (f"@{revision[:8]}" if revision else "")


def _inflected(verb: str, tag: str) -> str:
    import lemminflect

    stem, space, particle = verb.strip().lower().partition(" ")
    lemmas = lemminflect.getLemma(stem, "VERB") or (stem,)
    lemma = stem if stem in lemmas else lemmas[0]
    return str((lemminflect.getInflection(lemma, tag) or (stem,))[0]) + space + particle


def _phrase(noun: str) -> str:
    noun = noun.strip()
    return noun if noun.split()[0].lower() in _NO_ARTICLE or noun.istitle() else f"the {noun}"


def sentence_for(item: Item) -> Text:
    """An English sentence that ends in the item's noun, so that all the rest is its context."""
    others = {role: _phrase(noun) for role, noun in item.given}
    patient = others.pop(roles.PATIENT, None)
    if item.role == roles.AGENT:
        words = [patient or "it", "was", _inflected(item.verb, "VBN")]
    else:
        words = [others.pop(roles.AGENT, "they"), _inflected(item.verb, "VBD")]
        words += (
            [patient or "it"] if patient or item.role in (roles.RECIPIENT, roles.INSTRUMENT) else []
        )
    for role, phrase in [*others.items(), (item.role, _phrase(item.noun))]:
        marker = "by" if role == roles.AGENT else roles.preposition(role)
        words += [marker, phrase]
    text = " ".join(filter(None, words))
    return Text(text[0].upper() + text[1:], len(text) - len(item.noun.strip()), len(text))


def log_probabilities(name: str, texts: Sequence[Text]) -> list[float | None]:
    """The natural log-probability of each text's marked part: the sum over all its pieces."""
    tokenizer, model = _load(name)
    import torch

    opener = tokenizer.eos_token_id if tokenizer.bos_token_id is None else tokenizer.bos_token_id
    coded = [
        tokenizer(t.text[: t.stop], add_special_tokens=False, return_offsets_mapping=True)
        for t in texts
    ]
    found: list[float | None] = [None] * len(texts)
    # Texts of one length go together, so that nothing is padded.
    for size, places in grouped(len(own["input_ids"]) for own in coded).items():
        if not 0 < size < getattr(model.config, "max_position_embeddings", 2048):
            continue
        for batch in np.array_split(places, -(-len(places) // max(1, _BATCH_TOKENS // size))):
            ids = torch.tensor([[opener, *coded[place]["input_ids"]] for place in batch])
            with torch.inference_mode():
                logits = model(ids[:, :-1]).logits
                pieces = logits.gather(2, ids[:, 1:, None])[..., 0] - logits.logsumexp(2)
            for place, values in zip(batch, pieces.double().numpy(), strict=True):
                inside = [end > texts[place].start for _, end in coded[place]["offset_mapping"]]
                found[place] = float(values[inside].sum()) if any(inside) else None
    return found


def score_items(name: str, items: Sequence[Item], *, english: bool) -> list[Answer]:
    if not english and any(item.text is None for item in items):
        raise OptionError(
            "lm puts role tables into English sentences. Give a sentence column instead."
        )
    usable = {
        item
        for item in items
        if item.text or (item.verb.strip() and item.noun.strip() and item.role)
    }
    texts = {item: item.text or sentence_for(item) for item in usable}
    distinct = sorted(set(texts.values()))
    values = dict(zip(distinct, log_probabilities(name, distinct), strict=True))

    def answer(item: Item) -> Answer:
        if item not in texts or values[texts[item]] is None:
            return Answer(None, "lm: the text is empty or too long")
        text = texts[item]
        return Answer(
            values[text],
            f"lm read '{text.text}'"
            if item.text is None
            else "lm scored the whole sentence" * text.is_whole,
        )

    return list(map(answer, items))
