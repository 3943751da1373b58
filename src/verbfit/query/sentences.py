"""Finding the event in a sentence, by the same rules that count a corpus."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from verbfit import roles
from verbfit.corpus.raw import parsing
from verbfit.corpus.read.layouts import CONLLU
from verbfit.corpus.read.schemes import BUILT_IN
from verbfit.corpus.read.sources import Origin, Shard
from verbfit.corpus.read.tokens import read_tokens
from verbfit.corpus.rules.arcs import find_arcs
from verbfit.languages import Language
from verbfit.measures.events import Item, Text

MAX_LENGTH = 1000
_MARKED = re.compile(r"\*+([^*]+)\*+|\[([^\[\]]+)\]")
#: The patient comes first: it is the target where nothing says otherwise.
_CORE = tuple(dict.fromkeys([roles.PATIENT, *(n for n, role in roles.ROLES.items() if role.core)]))
#: For each verb token, the tokens in each of its roles.
Frames = dict[int, dict[str, list[int]]]


def _text(sentence: str) -> Text:
    """The sentence with its marks taken out, and the part that they marked."""
    sentence = " ".join(sentence.split())
    if not (found := _MARKED.search(sentence)):
        return Text(sentence, 0, len(sentence))
    word = found[1] or found[2]
    return Text(
        sentence[: found.start()] + word + sentence[found.end() :],
        found.start(),
        found.start() + len(word),
    )


def _restore_passive(token: Any) -> None:
    """*Was amazed by the news* is often parsed as an adjective, which hides the event."""
    after = token.doc[token.i + 1 : token.i + 2]
    if token.dep_ not in ("acomp", "attr") or token.head.lemma_ != "be" or after.text != "by":
        return
    import lemminflect

    if lemmas := lemminflect.getLemma(token.lower_, "VERB"):
        be, by = token.head, after[0]
        token.head, token.dep_ = token if be.head == be else be.head, be.dep_
        token.pos_, token.tag_, token.lemma_ = "VERB", "VBN", lemmas[0]
        be.head, be.dep_ = token, "auxpass"
        by.head, by.dep_ = token, "agent"


def _retag(doc: Any) -> None:
    """An odd event makes a tagger doubt its nouns, but an argument with an article is one."""
    for token in doc:
        _restore_passive(token)
        is_argument = token.dep_ in ("nsubj", "nsubjpass", "dobj", "dative", "pobj")
        if (
            is_argument
            and token.pos_ != "PROPN"
            and any(c.dep_ in ("det", "poss") for c in token.lefts)
        ):
            token.pos_ = "NOUN"


def _frames(docs: Sequence[Any], language: Language) -> list[Frames]:
    for doc in docs:
        _retag(doc)
    lines = "".join(f"{line}\n" for doc in docs for line in parsing.as_conllu(doc))
    tokens, _ = read_tokens(
        Shard(f"{lines}\n".encode(), CONLLU, (Origin("", 1, 0),)), BUILT_IN, language
    )
    starts = np.cumsum([0, *map(len, docs)])
    frames: list[Frames] = [defaultdict(lambda: defaultdict(list)) for _ in docs]
    for arcs in find_arcs(tokens, language):
        if arcs.relation in (*_CORE, "prep", "case"):
            for place, (head, dependent) in enumerate(zip(arcs.head, arcs.dependent, strict=True)):
                role = arcs.relation
                if arcs.marker is not None:
                    marker = tokens.type[arcs.marker[[place]]]
                    role += (
                        ":"
                        + (
                            tokens.types.case[marker]
                            if role == "case"
                            else tokens.types.text(marker)
                        )[0]
                    )
                doc = int(np.searchsorted(starts, head, "right")) - 1
                frames[doc][int(head - starts[doc])][role].append(int(dependent - starts[doc]))
    return frames


def _verb(token: Any, language: Language) -> str:
    lemma = str(token.lemma_ or token.text).lower()
    particle = next((c.lower_ for c in token.children if c.dep_ in ("prt", "compound:prt")), "")
    return particle + lemma if language.joins_particles else f"{lemma} {particle}".strip()


def _noun(token: Any, language: Language) -> str:
    if not language.is_english:
        return str(token.lemma_ or token.text)
    # A capital that only opens the sentence must not make a name of a noun.
    return str(token.lower_ if token.i == 0 and token.pos_ == "NOUN" else token.text)


def _item(doc: Any, frames: Frames, text: Text, target: str | None, language: Language) -> Item:
    marked = {t.i for t in doc if t.idx < text.stop and t.idx + len(t) > text.start}
    phrases = roles.ROLES[target].phrases if target in roles.ROLES else ()
    wanted = (target, *phrases) if target else _CORE

    def rank(choice: tuple[int, str, int]) -> tuple[object, ...]:
        verb, role, noun = choice
        # A verb with its own subject and object comes before a participle or an infinitive.
        return -len(frames[verb].keys() & _CORE[:2]), verb, (*wanted, role).index(role), noun

    choices = [
        (verb, role, noun)
        for verb, frame in frames.items()
        for role, nouns in frame.items()
        for noun in nouns
    ]
    on_noun = [choice for choice in choices if not text.is_whole and choice[2] in marked]
    choices = on_noun or [c for c in choices if c[1] in wanted and c[0] in marked]
    if not choices:
        what = (
            "the marked word is no verb or argument"
            if not text.is_whole
            else f"found no verb with {'a ' + target if target else 'an argument'}"
        )
        return Item("", "", "", note=what, text=text)
    verb, role, noun = min(choices, key=rank)
    given = [
        (other, _noun(doc[min(nouns)], language))
        for other, nouns in sorted(frames[verb].items())
        if other in _CORE and other != role
    ]
    role = target if target and role in wanted else role
    return Item(
        _verb(doc[verb], language),
        role,
        _noun(doc[noun], language),
        tuple(given),
        text=text,
        whole=not (on_noun or target),
    )


def find_events(
    sentences: Sequence[str], target: str | None, pipeline: str, language: Language
) -> list[Item]:
    """An item for each sentence. A word in *stars* or [brackets] is the target, or its verb."""
    texts = {s: _text(s) for s in sentences if 0 < len(s.strip()) <= MAX_LENGTH}
    items = {}
    distinct = list(texts)
    for start in range(0, len(distinct), 2000):
        batch = distinct[start : start + 2000]
        docs = parsing.parse_sentences(pipeline, [texts[s].text for s in batch])
        for sentence, doc, frames in zip(batch, docs, _frames(docs, language), strict=True):
            items[sentence] = _item(doc, frames, texts[sentence], target, language)
    missing = Item("", "", "", note=f"the sentence is empty, or over {MAX_LENGTH:,} characters")
    return [items.get(sentence, missing) for sentence in sentences]
