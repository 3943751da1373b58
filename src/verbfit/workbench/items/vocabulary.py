"""The nouns that are fit to show to participants."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np

from verbfit import roles
from verbfit._util.arrays import Ints
from verbfit.errors import NoScoreError
from verbfit.lexicon import kinds
from verbfit.lexicon.model import EventLexicon
from verbfit.spaces.resources import Resources
from verbfit.words.lemmatiser import Lemmatiser
from verbfit.workbench.frequencies import Frequencies

log = logging.getLogger("verbfit")

DATA = Path(__file__).parents[2] / "data"
#: Familiar nouns are among the commonest, but not the very commonest, which are vague.
COMMONEST, VAGUEST = 6000, 40
#: A noun whose form is rarer than this may be unknown to some participants. Everyday things,
#: such as a *spatula*, are known better than their frequency says.
LEAST_ZIPF, LEAST_ZIPF_OF_THINGS = 3.0, 2.5
#: An everyday noun is among the typical or unusual ones in so many of the lexicon's lines.
LEAST_LINES = 3
_SENSITIVE_CLASSES = (
    "genitalia.n.01 sexual_activity.n.01 body_waste.n.01 prostitute.n.01 person_of_color.n.01 "
    "religious_person.n.01 inhabitant.n.01 national.n.01 simpleton.n.01 unpleasant_person.n.01 "
    "sensualist.n.01 slave.n.01 killing.n.02 drug_of_abuse.n.01 ill_health.n.01 disorder.n.01 "
    "symptom.n.01"
).split()
#: These name an amount or a part of something, so *a kind* or *a slice* is hardly a filler.
_RELATIONAL_CLASSES = (
    "measure.n.02 category.n.02 part.n.01 part.n.02 part.n.03 relation.n.01 location.n.01 "
    "collection.n.01"
).split()


def sensitive_words() -> set[str]:
    names = "wordnet/marked.txt", "sensitive.txt"
    lines = (line for name in names for line in (DATA / name).read_text("utf-8").splitlines())
    return {word for line in lines if not line.startswith("#") for word in line.split()}


def familiar_nouns(
    resources: Resources, commonest: int = COMMONEST, trusted: Collection[str] = ()
) -> Ints:
    """Common nouns that are real words, not mainly names or other parts of speech, and harmless.

    Of the `trusted` ones, only the last is asked.
    """
    counts, taxonomy = resources.counts, resources.taxonomy
    nouns = np.flatnonzero(counts.is_a(roles.NOUN))
    nouns = nouns[VAGUEST * (len(nouns) > commonest) : commonest]
    if taxonomy:
        is_trusted = np.array([counts.word(noun) in trusted for noun in nouns.tolist()], np.bool_)
        is_relational = taxonomy.under(_RELATIONAL_CLASSES, first_sense=True)[nouns]
        is_harmless = taxonomy.known & ~taxonomy.under(_SENSITIVE_CLASSES, first_sense=True)
        nouns = nouns[is_harmless[nouns] & (is_trusted | ~is_relational)]
    english = counts.language.is_english
    banned = sensitive_words() if english else set()

    def frequency(word: str, pos: str) -> int:
        return int(counts.frequency[index[word]]) if word in (index := counts.index(pos)) else 0

    def is_plain(noun: int) -> bool:
        word = counts.word(noun)
        if word in trusted:
            return word not in banned
        own = frequency(word, roles.NOUN)
        # A tagger's slips make nouns of names, adjectives, plurals and participles.
        forms = [
            other
            for pos in (roles.NOUN, roles.VERB)
            for other in resources.inflections.lemmas_of(word, pos)
            if counts.word(other) != word
        ]
        return (
            word.isalpha()
            and len(word) > 2
            and word not in banned
            and own > frequency(word, roles.NAME)
            and own > 3 * frequency(word, roles.ADJECTIVE)
            and 2 * own > frequency(word, roles.VERB)
            and all(own > 3 * counts.frequency[other] for other in forms)
        )

    return np.array(list(filter(is_plain, nouns.tolist())), np.intp)


def everyday_nouns(lexicon: EventLexicon, forms: Frequencies) -> Ints:
    """Familiar nouns that have an entry, and more of them: written text slights everyday things."""
    counts, lines = lexicon.resources.counts, lexicon.verbs.lines
    listed = Counter(" ".join([*lines["typical"], *lines["unusual"]]).split())
    # A small lexicon lists too few nouns to tell.
    least = LEAST_LINES if len(listed) > COMMONEST else 0
    # *Key*, *brush* and *blade* are plain things after an article, whatever else they can be.
    things = {
        word
        for word, count in listed.items()
        if count >= 3 * LEAST_LINES and lexicon.nouns.kinds_of(word)[0] & kinds.of("artifact")
    }

    def is_common(noun: int, word: str) -> bool:
        if (zipf := forms.zipf(word)) is None:
            return noun < COMMONEST
        return zipf >= (LEAST_ZIPF_OF_THINGS if word in things else LEAST_ZIPF)

    return np.array(
        [
            noun
            for noun in familiar_nouns(lexicon.resources, 4 * COMMONEST, things).tolist()
            if lexicon.nouns.own(word := counts.word(noun))
            and listed[word] >= least
            and is_common(noun, word)
        ],
        np.intp,
    )


def own_nouns(lemmatiser: Lemmatiser, words: Iterable[str]) -> dict[int, str]:
    """A user's words that the model has, as they were typed."""
    found: dict[int, str] = {}
    unknown = []
    for text in sorted({word.strip() for word in words}):
        reading = lemmatiser.read(text, roles.NOUN)
        if reading.word is None or reading.stands_in:
            unknown.append(text)
        else:
            found.setdefault(reading.word, text)
    if not found:
        raise NoScoreError("The model has none of the words in the list. Check its language.")
    if unknown:
        log.warning("Left out %d words that the model lacks, such as %r.", len(unknown), unknown[0])
    return dict(sorted(found.items()))
