"""Reading sentences in any language from their parse, by the rules that count a corpus."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from verbfit import roles
from verbfit.corpus.raw import parsing
from verbfit.corpus.read.layouts import CONLLU
from verbfit.corpus.read.schemes import BUILT_IN
from verbfit.corpus.read.sources import Origin, Shard
from verbfit.corpus.read.tokens import read_tokens
from verbfit.corpus.rules.arcs import find_arcs
from verbfit.corpus.run.partial import name_relations, name_words
from verbfit.languages import Language
from verbfit.reading.stimulus import Argument, Frame, Reading, Span, Text

_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")
#: For each verb token, the tokens in each of its roles.
Places = dict[int, dict[str, list[int]]]


def _arguments(docs: Sequence[Any], language: Language) -> list[tuple[Places, list[str]]]:
    """For each sentence, its events; and its words as a model would have them."""
    lines = "".join(f"{line}\n" for doc in docs for line in parsing.as_conllu(doc))
    shard = Shard(f"{lines}\n".encode(), CONLLU, (Origin("", 1, 0),))
    tokens, _ = read_tokens(shard, BUILT_IN, language)
    starts = np.cumsum([0, *map(len, docs)])
    frames: list[Places] = [defaultdict(lambda: defaultdict(list)) for _ in docs]
    for arcs in find_arcs(tokens, language).arcs:
        numbers = name_relations(tokens, arcs, names := list[str]())
        for head, number, dependent in zip(arcs.head, numbers, arcs.dependent, strict=True):
            if number >= 0 and roles.is_argument(role := names[number]):
                doc = int(np.searchsorted(starts, head, "right")) - 1
                frames[doc][int(head - starts[doc])][role].append(int(dependent - starts[doc]))
    keys, word = name_words(tokens, language)
    lemmas = [
        keys[number].partition("\t")[0] if number >= 0 else lemma
        for number, lemma in zip(word.tolist(), tokens.types.text(tokens.type), strict=True)
    ]
    return [(places, lemmas[a:b]) for places, (a, b) in zip(frames, pairwise(starts), strict=True)]


def _span(token: Any) -> Span:
    return Span(token.text, token.idx)


def _frame(verb: Any, nouns: dict[str, list[int]], lemmas: list[str], text: Text) -> Frame:
    def is_marked(token: Any) -> bool:
        return not text.is_whole and text.start < token.idx + len(token) and token.idx < text.stop

    def modifiers(token: Any, *tags: str) -> tuple[Span, ...]:
        return tuple(_span(child) for child in token.children if child.pos_ in tags)

    arguments = tuple(
        Argument(role, lemmas[noun.i], _span(noun), is_marked(noun), modifiers(noun, "ADJ", "NOUN"))
        for role, places in nouns.items()
        for noun in map(verb.doc.__getitem__, sorted(places))
    )
    # Under TIGER's labels, the negation may hang on an auxiliary above the verb.
    near = [*verb.children, *(verb.head.children if verb.dep_ == "oc" else ())]
    is_negated = any(
        "Neg" in token.morph.get("Polarity") or token.dep_ in ("ng", "neg") for token in near
    )
    adverbs = modifiers(verb, "ADV")
    return Frame(lemmas[verb.i], _span(verb), is_marked(verb), arguments, adverbs, is_negated)


def readings(pipeline: str, language: Language, texts: Sequence[Text]) -> list[Reading]:
    if not texts:
        return []
    docs = parsing.parse_sentences(pipeline, [text.text for text in texts])
    language = language.given_labels(parsing.Parser(pipeline).labels)
    return [
        Reading(
            tuple(_frame(doc[verb], nouns, lemmas, text) for verb, nouns in sorted(places.items())),
            tuple(_span(token) for token in doc if token.pos_ in _CONTENT),
        )
        for doc, text, (places, lemmas) in zip(docs, texts, _arguments(docs, language), strict=True)
    ]
