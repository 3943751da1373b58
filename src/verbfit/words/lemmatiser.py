"""From words as people type them to the words of a model."""

import difflib
import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from verbfit import roles
from verbfit.errors import UnknownWordError
from verbfit.words.inflections import Inflections

#: A typed lemma gives way to another reading that is this many times as frequent.
FAR_MORE_FREQUENT = 3
#: A capitalised noun gives way to a name only at this ratio: *King* and *Baker* stay nouns.
MOSTLY_A_NAME = 10
#: A reading that weighs this many times less than the typed lemma is not worth a note.
NEGLIGIBLE = 100
#: A rarer name needs its capital, since a tagger takes many a rare noun for a name.
COMMON_NAME = 100
MAX_LENGTH = 200
PERSON = "person"

_PRONOUNS = {"they", "them", "themselves", "someone", "somebody", "everyone", "everybody"}
_MARKS = " .,;:!?\"'*()\u201c\u201d\u2018"
_PARTICLES = {"up", "down", "out", "off", "over", "away", "back", "around"}
_THINGS = {"it", "itself", "this", "that", "these", "those", "something", "everything"}
#: Where the head of an English noun phrase has been passed.
_AFTER_HEAD = re.compile(
    r"(?<=\S) (?:of|in|on|at|with|without|from|for|to|by|near|under|about|who|which|that) ",
    re.IGNORECASE,
)
#: *Be* before a participle is not among these: the passive would change the roles.
_AUXILIARIES = re.compile(
    r"^(?:(?:to|will|would|can|could|has|have|had|did|does|do) "
    r"(?!(?:up|down|in|out|off|over|away)$))*"
    r"(?:(?:is|are|was|were|be|been) (?=\w+ing\b))?"
)


class Match(NamedTuple):
    """The word that a text was taken for, or None; and what the user should know."""

    word: int | None
    note: str = ""
    #: Whether the word only stands in for the text, as *person* does for a name.
    stands_in: bool = False
    #: The event lexicon's entry for the text, where that says more than the model's word does.
    entry: str = ""


def tidy(text: str) -> str:
    if text.isascii():
        return " ".join(text.split())
    text = unicodedata.normalize("NFC", text).replace("\u2019", "'")
    return " ".join(re.sub("[\u200b\ufeff\xad]", "", text).split())


class Lemmatiser:
    """Finds typed words. With `lemmas`, it takes them as they are, but for case."""

    def __init__(
        self, inflections: Inflections, *, lemmas: bool = False, base_verbs: bool = False
    ) -> None:
        """With `base_verbs`, a verb that is a lemma is never taken for a form of another."""
        self._counts, self._inflections = inflections.counts, inflections
        self.lemmas, self._base_verbs = lemmas, base_verbs
        self._known: dict[tuple[str, str], Match] = {}

    @property
    def mode(self) -> str:
        return "lemmas" if self.lemmas else "base-verbs" if self._base_verbs else "typed"

    def read(self, text: str, pos: str) -> Match:
        if (text, pos) not in self._known:
            self._known[text, pos] = self._read(tidy(text[: MAX_LENGTH + 1]), pos)
        return self._known[text, pos]

    def nearest(self, text: str, pos: str, kin: Callable[[str], int | None] | None) -> Match:
        """Like `read`, but a known word stands in for an unknown one, if there is good reason."""
        reading = self.read(text, pos)
        words = tidy(text[:MAX_LENGTH]).lower().strip(".,").split()
        if (
            reading.word is not None
            or self.lemmas
            or not words
            or not reading.note.startswith("unknown")
        ):
            return reading
        english, index = self._counts.language.is_english, self._counts.index(pos)
        if pos == roles.VERB:
            # *Knock over* is a kind of knocking; *rely on* is not a particle verb at all.
            is_phrasal = english and len(words) == 2 and words[1] in _PARTICLES
            found = [self.read(words[0], pos).word] if is_phrasal else []
        else:
            head = words[-1]
            forms = [head, head.removesuffix("s"), head.removesuffix("es")] if english else [head]
            found = [kin(form) for form in forms if kin and not text.strip().istitle()]
            cuts = ((form, cut) for form in forms for cut in range(4, len(form) - 3))
            found += [index.get(f[cut:]) for f, cut in cuts if english and f[:cut] in index]
        word = next((word for word in found if word is not None), None)
        if word is None:
            return reading
        return Match(
            word, f"backed off from the unknown '{tidy(text)}' to '{self._counts.word(word)}'"
        )

    def with_entry(self, text: str, found: Match, has_entry: Callable[[str], bool]) -> Match:
        """`found`, unless a lexicon knows the noun better: *hot dog*, or one the model lacks."""
        phrase = tidy(text[: MAX_LENGTH + 1]).lower().replace("_", " ")
        forms = [phrase]
        if self._counts.language.is_english and not self.lemmas:
            words = _AFTER_HEAD.split(phrase.strip(_MARKS))[0].split() or [""]
            lemmas = map(self._counts.word, self._inflections.lemmas_of(words[-1], roles.NOUN))
            heads = [words[-1], *lemmas, words[-1].removesuffix("s")]
            forms = [phrase] * (" " in phrase)
            forms += [
                " ".join([*words[-n:-1], head]) for n in (3, 2) for head in heads if words[1:]
            ]
            # A single word is the model's to read, unless it is unknown there.
            forms += heads if self.read(text, roles.NOUN).note.startswith("unknown") else []
        entry = next(filter(has_entry, forms), "")
        if not entry and (name := self._rather_a_name(text, found, has_entry)):
            return name
        if not entry or (found.word is not None and entry == self._counts.word(found.word)):
            return found
        note = "" if entry == phrase else f"read '{tidy(text)}' as '{entry}'"
        return Match(-1 if found.word is None else found.word, note, entry=entry)

    def _rather_a_name(
        self, text: str, found: Match, has_entry: Callable[[str], bool]
    ) -> Match | None:
        """*Dickens* is a name, though a parser once took it for the plural of a noun *dicken*."""
        if (
            found.word is None
            or not found.note.endswith("not a name")
            or not text.split()[-1].istitle()
        ):
            return None
        return (
            None if has_entry(self._counts.word(found.word)) else self._person(text, "name", found)
        )

    def require(self, text: str, pos: str) -> tuple[int, str]:
        """Like `read`, for a single query: an unknown word is an error."""
        word, note, *_ = self.read(text, pos)
        if word is not None:
            return word, note
        near = difflib.get_close_matches(
            tidy(text).lower()[:40], self._counts.index(pos), cutoff=0.7
        )
        hint = f"Did you mean: {', '.join(near)}?" if near else "Try a commoner word."
        raise UnknownWordError(f"{note[0].upper()}{note[1:]}. {hint}")

    def _read(self, text: str, pos: str) -> Match:
        if not text:
            return Match(None, f"no {pos} given")
        if len(text) > MAX_LENGTH:
            return Match(None, f"{pos} longer than {MAX_LENGTH} characters")
        exact = self._counts.index(pos).get(text.lower())
        is_base = self._base_verbs and pos == roles.VERB and exact is not None
        if is_base or self.lemmas or not self._counts.language.is_english:
            reading = None if exact is None else Match(exact)
        else:
            bare = text.strip(_MARKS)
            reading = self._verb(text, bare) if pos == roles.VERB else self._noun(text, bare)
        return reading or Match(None, f"unknown {pos} '{text}'")

    def _choose(self, text: str, form: str, candidates: list[int], pos: str) -> Match | None:
        """The best of `candidates` for `form`, which is the part of `text` that was looked up."""
        counts = self._counts
        exact = counts.index(pos).get(form)
        weight = {word: float(counts.frequency[word]) for word in candidates}
        if exact is not None:
            weight[exact] = FAR_MORE_FREQUENT * float(counts.frequency[exact])
        if not weight:
            return None
        best, *others = sorted(weight, key=lambda word: (-weight[word], word))
        if best == exact:  # Or *sing* would be noted as a form of the stray verb *se*.
            others = [word for word in others if NEGLIGIBLE * weight[word] > weight[best]]
        lemma = counts.word(best)
        rivals = ", ".join(f"'{counts.word(word)}'" for word in others)
        if lemma == text.lower() and not others:
            return Match(best)
        return Match(best, f"read '{text}' as '{lemma}'" + (f", not {rivals}" if others else ""))

    def _verb(self, text: str, bare: str) -> Match | None:
        index = self._counts.index(roles.VERB)
        for form in (bare.lower(), _AUXILIARIES.sub("", bare.lower())):
            stem, _, particle = form.replace("_", " ").partition(" ")
            candidates = self._inflections.lemmas_of(stem, roles.VERB)
            if particle:
                stems = [stem, *map(self._counts.word, candidates)]
                candidates = [index[w] for s in stems if (w := f"{s} {particle}") in index]
            if reading := self._choose(text, form, candidates, roles.VERB):
                return reading
        return None

    def _common_noun(self, text: str, form: str) -> Match | None:
        return self._choose(text, form, self._inflections.lemmas_of(form, roles.NOUN), roles.NOUN)

    def _person(self, text: str, kind: str, rival: Match | None = None) -> Match:
        person = self._counts.index(roles.NOUN).get(PERSON)
        if person is None:
            return Match(None, f"'{text}' is a {kind}, and the model has no noun '{PERSON}'")
        other = (
            f", not '{self._counts.word(rival.word)}'" if rival and rival.word is not None else ""
        )
        return Match(
            person,
            f"read the {kind} '{text}' as '{PERSON}'{other}",
            True,
            roles.ANY_NAME * (kind == "name"),
        )

    def _noun(self, text: str, bare: str) -> Match | None:
        counts = self._counts
        if bare.lower() in counts.language.persons or bare.lower() in _PRONOUNS:
            return self._person(text, "pronoun")
        if bare.lower() in _THINGS:
            return Match(None, f"the pronoun '{text}' could stand for anything")
        words = _AFTER_HEAD.split(bare)[0].replace("_", " ").split()
        if not words:
            return None
        head = words[-1]
        noun = None
        # A compound may be listed as one word, but *the man* is never *theman*.
        if len(words) > 1 and words[-2].lower() not in counts.language.function_words:
            pair = [word.lower() for word in words[-2:]]
            spellings = (joint.join(pair) for joint in (" ", "-", "_", ""))
            noun = next(filter(None, (self._common_noun(text, s) for s in spellings)), None)
        for form in (head, head.replace("-", ""), head.rpartition("-")[2]):
            noun = noun or self._common_noun(text, form.lower())

        name = counts.index(roles.NAME).get(head.lower())
        if name is None:
            return noun
        if noun is None or noun.word is None:
            if head[0].isupper() or counts.frequency[name] >= COMMON_NAME:
                return self._person(text, "name")
            return None
        mostly_a_name = counts.frequency[name] >= MOSTLY_A_NAME * counts.frequency[noun.word]
        if mostly_a_name and head.istitle():
            return self._person(text, "name", noun)
        if mostly_a_name or head.istitle():
            return Match(noun.word, f"read '{text}' as '{counts.word(noun.word)}', not a name")
        return noun
