"""From words as people type them to the words of a model."""

import difflib
import re

from verbfit import roles
from verbfit.errors import UnknownWordError
from verbfit.languages import word_set
from verbfit.notes import Kind, Notes, worded
from verbfit.words import names
from verbfit.words.inflections import Inflections
from verbfit.words.names import PERSON, Name
from verbfit.words.phrases import IDIOMS
from verbfit.words.typed import MARKS, MAX_LENGTH, Match, tidy, up_to_head

#: A typed lemma gives way to another reading that is this many times as frequent.
FAR_MORE_FREQUENT = 3
#: A capitalised noun gives way to a name only at this ratio: *King* and *Baker* stay nouns.
MOSTLY_A_NAME = 10
#: A reading that weighs this many times less than the typed lemma is not worth a note.
NEGLIGIBLE = 100
#: A rarer name needs its capital, since a tagger takes many a rare noun for a name.
COMMON_NAME = 100
#: A form's other lemma is a sound reading unless it is this many times rarer.
STRAY = 20
#: Against a typed lemma, it must be at most this many times rarer.
NEAR_RIVAL = 2
#: A word that is used ten times in a million.
_EVERYDAY_ZIPF = 4.0

_PRONOUNS = word_set(
    "they them themselves someone somebody everyone everybody anyone anybody nobody who whom"
)
_THINGS = word_set("it itself this that these those something everything anything nothing what")
_NEGATION = re.compile(r"\b(?:can't|cannot|won't|never|not) |n't(?= )")
#: A hyphenated noun whose head comes first: *mothers-in-law*, *passers-by*.
_HEAD_FIRST = re.compile(r"(\w+)-(?:(?:in|of|at|to)-[\w-]+|by)")
_ARTICLES = {"a", "an", "the"}
#: *Be* before a participle is not among these: the passive would change the roles.
_AUXILIARIES = re.compile(
    r"^(?:(?:to|will|would|can|could|should|must|may|might|has|have|had|did|does|do) "
    r"(?!(?:up|down|in|out|off|over|away)$))*"
    r"(?:(?:is|are|was|were|be|been) (?=\w+ing\b))?"
)


def bare_verb(text: str) -> str:
    """In lower case, less any negation and auxiliaries: *eaten* for *has not eaten*."""
    affirmed = _NEGATION.sub("", tidy(text).strip(MARKS).lower())
    return _AUXILIARIES.sub("", affirmed).replace("_", " ")


def _is_everyday_plural(form: str, noun: str) -> bool:
    """True of *taxis* and *taxi*; not of *physics* and *physic*, or of *stamina* and *stamen*."""
    if form != f"{noun}s":
        return False
    import wordfreq

    as_noun, as_form = (wordfreq.zipf_frequency(word, "en") for word in (noun, form))
    return bool(as_noun >= _EVERYDAY_ZIPF and as_noun > as_form)


class Lemmatiser:
    """Finds typed words. With `lemmas`, it takes them as they are, but for case."""

    def __init__(
        self, inflections: Inflections, *, lemmas: bool = False, base_verbs: bool = False
    ) -> None:
        """With `base_verbs`, a verb that is a lemma is never taken for a form of another."""
        self.counts, self.inflections = inflections.counts, inflections
        self.lemmas, self._base_verbs = lemmas, base_verbs
        self._known: dict[tuple[str, str, bool], Match] = {}
        #: Whether the rules for English phrases and names apply.
        self.reads_phrases = self.counts.language.is_english and not lemmas

    @property
    def mode(self) -> str:
        return "lemmas" if self.lemmas else "base-verbs" if self._base_verbs else "typed"

    def read(self, text: str, pos: str, *, cased: bool = True) -> Match:
        """Unless `cased`, ordinary words have capitals too, so those tell little of a name."""
        if (key := (text, pos, cased)) not in self._known:
            self._known[key] = self._read(tidy(text[: MAX_LENGTH + 1]), pos, cased)
        return self._known[key]

    def require(self, text: str, pos: str) -> tuple[int, Notes]:
        """Like `read`, for a single query: an unknown word is an error."""
        word, notes, *_ = self.read(text, pos)
        if word is not None:
            return word, notes
        near = difflib.get_close_matches(
            tidy(text).lower()[:40], self.counts.index(pos), cutoff=0.7
        )
        hint = f"Did you mean: {', '.join(near)}?" if near else "Try a commoner word."
        note = worded(notes) or ""
        raise UnknownWordError(f"{note[0].upper()}{note[1:]}. {hint}")

    def _read(self, text: str, pos: str, cased: bool) -> Match:
        if not text:
            return Match(None, (Kind.NOT_GIVEN(pos),))
        if len(text) > MAX_LENGTH:
            return Match(None, (Kind.LONG_WORD(pos, MAX_LENGTH),))
        index, language = self.counts.index(pos), self.counts.language
        exact = next((index[form] for form in language.spellings(text) if form in index), None)
        if exact is None and pos == roles.VERB and language.citation_ending and not self.lemmas:
            stem = re.sub(f"(?:{language.citation_ending})$", "", language.spellings(text)[1])
            if stem in index:
                return Match(index[stem], (Kind.READ_AS(text, stem),))
        is_base = self._base_verbs and pos == roles.VERB and exact is not None
        if is_base or not self.reads_phrases:
            reading = None if exact is None else Match(exact)
        else:
            bare = text.strip(MARKS)
            reading = self._verb(text, bare) if pos == roles.VERB else self._noun(text, bare, cased)
        return reading or Match(None, (Kind.UNKNOWN(pos, text),))

    def _choose(self, text: str, form: str, candidates: list[int], pos: str) -> Match | None:
        """The best of `candidates` for `form`, which is the part of `text` that was looked up."""
        counts = self.counts
        exact = counts.index(pos).get(form)
        weight = {word: float(counts.frequency[word]) for word in candidates}
        if exact is not None:
            weight[exact] = FAR_MORE_FREQUENT * float(counts.frequency[exact])
        if not weight:
            return None
        best, *others = sorted(weight, key=lambda word: (-weight[word], word))
        if best == exact:  # Or *sing* would be noted as a form of the stray verb *se*.
            others = [word for word in others if NEGLIGIBLE * weight[word] > weight[best]]

        def match(word: int) -> Match:
            lemma = counts.word(word)
            if others:
                passed_over = tuple(counts.word(w) for w in (best, *others) if w != word)
                return Match(word, (Kind.READ_AS_NOT(text, lemma, passed_over),))
            return (
                Match(word) if lemma == text.lower() else Match(word, (Kind.READ_AS(text, lemma),))
            )

        if best == exact:
            # *Taxis* is a noun of its own, but about as often a lemmatiser's slip for *taxi*.
            near = (w for w in others if NEAR_RIVAL * weight[w] > counts.frequency[best])
            sound = [w for w in near if _is_everyday_plural(form, counts.word(w))]
        else:
            # A plural that is listed as a lemma, such as *men*, is always such a slip.
            sound = [w for w in others if w != exact and STRAY * weight[w] > weight[best]]
        return match(best)._replace(rivals=tuple(map(match, sound)) if pos == roles.NOUN else ())

    def _verb(self, text: str, bare: str) -> Match | None:
        index = self.counts.index(roles.VERB)
        affirmed = _NEGATION.sub("", bare.lower())
        for form in (affirmed, _AUXILIARIES.sub("", affirmed)):
            stem, _, particle = form.replace("_", " ").partition(" ")
            candidates = self.inflections.lemmas_of(stem, roles.VERB)
            if particle:
                stems = [stem, *map(self.counts.word, candidates)]
                phrases = [f"{word} {particle}" for word in stems]
                # An idiom that the model lacks is read as a plain verb of like meaning.
                phrases += (IDIOMS[p] for p in phrases[:] if p in IDIOMS and p not in index)
                candidates = [index[phrase] for phrase in phrases if phrase in index]
            if reading := self._choose(text, form, candidates, roles.VERB):
                if affirmed == bare.lower():
                    return reading
                return reading._replace(notes=(*reading.notes, Kind.NEGATED()))
        return None

    def _common_noun(self, text: str, form: str) -> Match | None:
        lemmas = self.inflections.lemmas_of(form, roles.NOUN)
        # Parsers take *leaves* for the plural of *leave*, which makes that seem the commoner.
        with_f = [word for word in lemmas if self.counts.word(word).rstrip("e")[-1:] == "f"]
        return self._choose(text, form, (form.endswith("ves") and with_f) or lemmas, roles.NOUN)

    def stand_in(self, text: str, name: Name | None, rival: Match | None = None) -> Match:
        """The noun that stands for a name; or with no `name`, for a personal pronoun."""
        noun, what = (name.noun, "name") if name else (PERSON, "pronoun")
        if (word := self.counts.index(roles.NOUN).get(noun)) is None:
            return Match(None, (Kind.NO_STAND_IN(text, what, noun),))
        if name is None:
            return Match(word, (Kind.PRONOUN(text, noun),), stands_in=True)
        meaning = f"'{noun}'" if noun == PERSON else f"{name.kind}, '{noun}'"
        if rival and rival.word is not None:
            meaning += f", not '{self.counts.word(rival.word)}'"
        entry = roles.ANY_NAME if noun == PERSON else ""
        return Match(word, (Kind.NAME(text, meaning),), stands_in=True, entry=entry)

    def _compound(self, text: str, words: list[str]) -> Match | None:
        """The noun that its last words make together, if any."""
        # A compound may be listed as one word, but *the man* is never *theman*.
        if len(words) < 2 or words[-2] in self.counts.language.function_words:
            return None
        spellings = (joint.join(words[-2:]) for joint in (" ", "-", "_", ""))
        if as_one := next(filter(None, (self._common_noun(text, s) for s in spellings)), None):
            return as_one
        index = self.counts.index(roles.NOUN)
        for head in (
            words[-1],
            *map(self.counts.word, self.inflections.lemmas_of(words[-1], roles.NOUN)),
        ):
            if nouns := names.compounds().get(compound := f"{words[-2]} {head}"):
                if noun := next((noun for noun in nouns if noun in index), None):
                    return Match(index[noun], (Kind.COMPOUND(compound, noun),), stands_in=True)
                return Match(None, (Kind.UNKNOWN(roles.NOUN, text),))
        return None

    def _long_name(self, words: list[str]) -> Name | None:
        """*New York*, *Tom Reed Jr.*, *Mr. Washington* or *J. K. Marsh*."""
        if len(words) < 2 or not (words[-1][0].isupper() and words[-2][0].isupper()):
            return None
        lower = [word.lower().rstrip(".") for word in words]
        for start in range(len(words) - 1):
            if name := names.names().get(" ".join(lower[start:])):
                return name
        is_surname = names.is_given(lower[-2]) and lower[-1] not in self.counts.index(roles.NOUN)
        has_initial = len(lower[-2]) == 1 and words[-2].endswith(".")
        has_title = lower[-2] in names.TITLES or lower[0] in names.SHORT_TITLES
        is_person = is_surname or has_initial or has_title or lower[-1] in names.SUFFIXES
        return Name(PERSON, False) if is_person else None

    def _name_or_noun(
        self, text: str, words: list[str], noun: Match | None, cased: bool
    ) -> Match | None:
        counts, head = self.counts, words[-1]
        number = counts.index(roles.NAME).get(head.lower())
        as_name = 0 if number is None else counts.frequency[number]
        as_noun = 0 if not noun or noun.word is None else counts.frequency[noun.word]
        capital = head.istitle() or (cased and head[0].isupper())
        if not capital and as_name < as_noun:
            return noun
        known = names.names().get(head.lower())
        name = known or Name(PERSON, True)
        if known and not known.is_common:
            return self.stand_in(text, known)
        if not noun or noun.word is None:
            is_name = known or as_name >= (1 if head[0].isupper() else COMMON_NAME)
            return self.stand_in(text, name) if is_name else None
        mostly_a_name, ratio = as_name >= MOSTLY_A_NAME * as_noun, MOSTLY_A_NAME
        if known and cased:
            has_article = len(words) > 1 and words[0].lower() in _ARTICLES
            ratio = 1 if known.noun != PERSON else ratio * has_article
        if capital and as_name >= ratio * as_noun:
            return self.stand_in(text, name, noun)
        if mostly_a_name or (head.istitle() and as_name):
            return noun._replace(notes=(Kind.NOT_A_NAME(text, counts.word(noun.word)),))
        return noun

    def _noun(self, text: str, bare: str, cased: bool) -> Match | None:
        is_acronym = cased and bare in ("US", "IT", "WHO")
        if not is_acronym and bare.lower() in self.counts.language.persons | _PRONOUNS:
            return self.stand_in(text, None)
        if not is_acronym and bare.lower() in _THINGS:
            return Match(None, (Kind.ANYTHING(text),))
        if not (words := up_to_head(bare)):
            return None
        if name := self._long_name(words):
            return self.stand_in(text, name)
        if compound := self._compound(text, [word.lower() for word in words]):
            return compound
        head, noun = words[-1].lower(), None
        for form in (head, head.replace("-", "")):
            noun = noun or self._common_noun(text, form)
        if first := _HEAD_FIRST.fullmatch(head):
            noun = self._common_noun(text, first[1]) or noun
        elif "-" in head:
            noun = noun or self._compound(text, head.split("-"))
            noun = noun or self._common_noun(text, head.rpartition("-")[2])
        return self._name_or_noun(text, words, noun, cased)
