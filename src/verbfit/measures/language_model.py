"""Items as sentences, scored by a causal language model."""

from collections.abc import Sequence

from verbfit import roles
from verbfit.errors import OptionError
from verbfit.measures.causal import open_model
from verbfit.measures.events import Answer
from verbfit.notes import Kind
from verbfit.reading.stimulus import Item, Stimulus, Text

_NO_ARTICLE = "the a an some i me you he him she her his it we us they them my their".split()


def inflected(verb: str, tag: str) -> str:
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
        words = [patient or "it", "was", inflected(item.verb, "VBN")]
    else:
        words = [others.pop(roles.AGENT, "they"), inflected(item.verb, "VBD")]
        words += (
            [patient or "it"] if patient or item.role in (roles.RECIPIENT, roles.INSTRUMENT) else []
        )
    for role, phrase in [*others.items(), (item.role, _phrase(item.noun))]:
        marker = "by" if role == roles.AGENT else roles.preposition(role)
        words += [marker, phrase]
    text = " ".join(filter(None, words))
    return Text(text[0].upper() + text[1:], len(text) - len(item.noun.strip()), len(text))


def _text_of(stimulus: Stimulus) -> Text | None:
    item = stimulus.item
    if stimulus.text is None and item.verb.strip() and item.noun.strip() and item.role:
        return sentence_for(item)
    return stimulus.text


def score_stimuli(name: str | None, stimuli: Sequence[Stimulus], *, english: bool) -> list[Answer]:
    """The log-probability of each target, given its context and the words before it."""
    if not english and any(row.text is None and not row.item.is_empty for row in stimuli):
        raise OptionError(
            "lm puts role tables into English sentences. Give a sentence column instead."
        )
    texts = list(map(_text_of, stimuli))
    passages = [text and text.after(row.context) for text, row in zip(texts, stimuli, strict=True)]
    distinct = sorted(set(filter(None, passages)))
    model = open_model(name)
    values = dict(zip(distinct, model.log_probabilities(distinct), strict=True))

    def answer(stimulus: Stimulus, text: Text | None, passage: Text | None) -> Answer:
        if text is None or passage is None or (value := values[passage]) is None:
            return Answer(None, (Kind.LM_FAILED(),))
        if stimulus.text is None:
            return Answer(value, (Kind.LM_READ(text.text),))
        if not text.is_whole:
            return Answer(value)
        lacks_first = passage.is_whole and not model.has_start
        return Answer(value, (Kind.LM_WHOLE_BUT_FIRST() if lacks_first else Kind.LM_WHOLE(),))

    return list(map(answer, stimuli, texts, passages))
