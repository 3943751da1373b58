"""The frame of an item: its verb, its other arguments, and a sentence with a gap for the target."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from verbfit import roles
from verbfit._util.arrays import Floats, Mask
from verbfit.errors import TableError
from verbfit.languages import word_set
from verbfit.lexicon import kinds
from verbfit.lexicon.kinds import BEING
from verbfit.lexicon.model import EventLexicon
from verbfit.measures.events import Event
from verbfit.measures.language_model import inflected
from verbfit.measures.vf2.score import assess
from verbfit.notes import Kind, Notes, worded
from verbfit.query.finding import find_words
from verbfit.reading.rows import read_stimuli
from verbfit.spaces.resources import Resources
from verbfit.tables.read import Table, read_table
from verbfit.words.lemmatiser import Lemmatiser

_GAP = re.compile(r"_{2,}|\*[^*]+\*")
#: A sentence with one of these verbs is not whole without the role.
_NEEDS = {
    **dict.fromkeys(word_set("give hand lend offer"), roles.RECIPIENT),
    **dict.fromkeys(word_set("put place lay"), "prep:on"),
}
#: These take a recipient with no preposition, and parsers call it their object.
_ONLY_BARE = word_set("ask bill charge cost envy fine forgive spare")
_CORE = roles.AGENT, roles.PATIENT, roles.RECIPIENT, roles.INSTRUMENT
#: Around a gap, what calls for a plural.
_PLURAL_BEFORE = re.compile(
    r"\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|dozen|hundred|[2-9]|"
    r"\d\d+|many|several|few|both|these|those|(?:pair|couple|number|one) of(?: the)?) $",
    re.IGNORECASE,
)
_PLURAL_AFTER = re.compile(r" (?:were|are|have|do)(?:n't)?\b")
_MARKED_ARTICLE = re.compile(
    r"\*((?:the|an?|my|your|his|her|our|their) )(?=[^*]+\*)", re.IGNORECASE
)
#: The words that start with a vowel in spelling only, or in speech only.
_TAKES_AN = re.compile(
    r"(?!u[bcfklrst][aeiou]|uni(?![dmn])|eu|one\b)[aeiou]|h(?:our|onest|onou?r|eir)"
)


@dataclass(frozen=True)
class Frame:
    """The verb and the other nouns are known by their number in the model."""

    verb: int
    role: str
    #: The verb and the other nouns as they are shown in the table.
    texts: tuple[tuple[str, str], ...]
    given: tuple[tuple[str, int], ...] = ()
    #: The sentence before and after the target.
    sentence: tuple[str, str] | None = None
    is_plural: bool = False
    notes: Notes = ()

    @property
    def is_alone(self) -> bool:
        return self.role == roles.AGENT and roles.PATIENT not in dict(self.given)

    @property
    def needs_count_noun(self) -> bool:
        return self.is_plural or bool(
            self.sentence and re.search(r"\ban? $", self.sentence[0], re.I)
        )

    def event(self, noun: int) -> Event:
        return Event(self.verb, self.role, noun, self.given)

    def filled(self, form: str) -> str | None:
        if not self.sentence:
            return None
        article = r"\1n " if _TAKES_AN.match(form.lower()) else r"\1 "
        before = re.sub(r"\b([Aa])n? $", article, self.sentence[0])
        return f"{before}*{form if before else form.capitalize()}*{self.sentence[1]}"


class Framer:
    """Gives verbs the other arguments that suit them best, and seldom the same ones twice."""

    def __init__(self, lexicon: EventLexicon, nouns: Iterable[int]) -> None:
        self._lexicon, self._nouns, self._used = lexicon, set(nouns), Counter[int]()

    def _typical(self, verb: int, role: str, *, things: bool = False) -> list[int]:
        nouns, expected = self._lexicon.nouns, self._lexicon.verbs.expect(verb, role)
        rows = expected.listed("typical") if expected.own else expected.nouns[:0]
        # A person as the subject, where the verb has any, leaves the target to carry the oddity.
        people = nouns.main[rows] & kinds.BITS["human"] > 0
        if role == roles.AGENT and people.any():
            rows = rows[people]
        words = nouns.word[rows]
        if things:
            words = words[nouns.main[rows] & BEING == 0]
        if roles.is_marked(role) and not len(words):
            words, weights = self._lexicon.resources.profile(role).fillers(verb)
            words = words[np.argsort(-weights, kind="stable")[:30]]
        return [word for word in words.tolist() if word in self._nouns]

    def _with(self, frame: Frame, role: str) -> Frame:
        """`frame`, with the noun in `role` that makes its typical targets most typical."""
        # One teaches a pupil, but teaches someone a lesson.
        things = (role, frame.role) == (roles.PATIENT, roles.RECIPIENT)
        options = self._typical(frame.verb, role, things=things)
        targets = self._typical(frame.verb, frame.role)[:8]
        if not options:
            return frame
        frames = [
            replace(frame, given=tuple(sorted([*frame.given, (role, own)]))) for own in options
        ]
        merit = -0.02 * np.arange(len(options)) - [0.15 * self._used[own] for own in options]
        if targets:
            found = assess(self._lexicon, [own.event(noun) for own in frames for noun in targets])
            merit += np.sort(found.chances[:, 0].reshape(len(frames), -1))[:, -5:].mean(axis=1)
        self._used[noun := options[best := int(merit.argmax())]] += 1
        word = self._lexicon.resources.counts.word(noun)
        return replace(frames[best], texts=(*frame.texts, (role, word)))

    def complete(self, frame: Frame) -> Frame:
        verb = self._lexicon.resources.counts.word(frame.verb)
        wanted = [roles.AGENT, roles.PATIENT]
        if verb in _NEEDS and (_NEEDS[verb] == roles.RECIPIENT or frame.role in _CORE):
            wanted.append(_NEEDS[verb])
        # An object would stand between *listen* and *to*, or change the sense of *run in*.
        takes_object = frame.role in _CORE or verb in _NEEDS
        for role in wanted:
            if role != frame.role and (
                role != roles.PATIENT or self._has_object(frame.verb, takes_object)
            ):
                frame = self._with(frame, role)
        if frame.role == roles.AGENT and not frame.given:  # *Rely* is not whole without *on*.
            for role in self._lexicon.resources.counts.marked_roles()[:8]:
                if self._share(frame.verb, role) > 0.4:
                    return self._with(frame, role)
        return frame

    def _share(self, verb: int, role: str) -> float:
        resources = self._lexicon.resources
        return float(resources.profile(role).tokens[verb] / resources.counts.frequency[verb])

    def _has_object(self, verb: int, readily: bool) -> bool:
        return self._share(verb, roles.PATIENT) > (0.2 if readily else 0.4)

    def _preposition(self, verb: int, role: str) -> str:
        resources = self._lexicon.resources
        if role == roles.LOCATION:  # One lands *on* a runway, but swims *in* a pool.
            shares = _place_shares(resources)[:, self._typical(verb, role)].sum(axis=1)
            return roles.ROLES[role].prepositions[int(shares.argmax())]
        if role != roles.RECIPIENT:
            return roles.preposition(role)
        # One gives a thing *to* someone, bakes it *for* them, and asks them it with neither.
        people = {
            word: (own := resources.profile(f"prep:{word}")).tokens[verb] * own.animate(verb)
            for word in ("to", "for")
        }
        is_bare = resources.profile(role).tokens[verb] > 2 * sum(people.values())
        is_bare |= resources.counts.word(verb) in _ONLY_BARE
        return "" if is_bare else max(people, key=people.__getitem__)

    def with_sentence(self, frame: Frame) -> Frame:
        """An English sentence in the past tense. *The* suits any noun, so it never changes."""
        nouns = dict(frame.texts[1:]) | {frame.role: "\0"}
        words = ["The", nouns.pop(roles.AGENT)] if roles.AGENT in nouns else ["They"]
        words.append(inflected(self._lexicon.resources.counts.word(frame.verb), "VBD"))
        markers = {role: self._preposition(frame.verb, role) for role in nouns}
        if roles.PATIENT not in nouns and self._has_object(frame.verb, readily=True):
            markers[roles.RECIPIENT] = ""  # One feeds the cattle, never *to* them.
        order = {r: (bool(markers[r]), r == roles.PATIENT, r == frame.role) for r in nouns}
        for role in sorted(nouns, key=order.__getitem__):
            words += [markers[role] + " of" * (markers[role] == "out"), "the", nouns[role]]
        before, _, after = (" ".join(filter(None, words)) + ".").partition("\0")
        return replace(frame, sentence=(before, after))


def _place_shares(resources: Resources) -> Floats:
    """For each preposition of place, its share of each noun's uses with any of them."""

    def count() -> Floats:
        phrases = roles.ROLES[roles.LOCATION].phrases
        uses = np.array([resources.profile(own).counts.sum(axis=0) + 1 for own in phrases])
        return np.asarray(uses / uses.sum(axis=0))

    return resources.keep("prepositions of place", count)


def follow_its_preposition(resources: Resources, frame: Frame) -> Mask:
    """Which words can stand in a frame's phrase of place."""
    prepositions, shares = roles.ROLES[roles.LOCATION].prepositions, _place_shares(resources)
    used = [own for own in (frame.sentence or "")[0].lower().split()[-3:] if own in prepositions]
    return np.asarray(shares[prepositions.index(used[-1])] > 0.3 if used else shares[0] > 0)


def own_frames(resources: Resources, source: Table, pipeline: str | None) -> list[Frame]:
    """From a user's sentences, each with a gap (___) or a marked noun."""
    if not (column := source.column("sentence")):
        raise source.missing("'sentence'", "Give each frame as in: The chef sliced the ___.")
    texts, gaps = [_MARKED_ARTICLE.sub(r"\1*", text) for text in source.words(column)], []
    for row, text in enumerate(texts):
        if len(found := list(_GAP.finditer(text))) != 1:
            raise TableError(
                f"{source.place(row)}: a frame needs one gap (___) or one *marked* noun."
            )
        gaps.append(found[0])
    plain = [_GAP.sub(lambda gap: gap[0] if "*" in gap[0] else "*thing*", text) for text in texts]
    items = read_stimuli(
        read_table({"sentence": plain}, bool), resources.inflections, None, pipeline
    ).items
    lemmatiser = Lemmatiser(resources.inflections, base_verbs=True)
    events = find_words(
        resources, lemmatiser, [item._replace(noun="thing") for item in items], "nearest"
    )
    frames = []
    for row, (item, own, gap) in enumerate(zip(items, events, gaps, strict=True)):
        if item.whole or not (own.event and own.complete):
            why = "the gap is not for a noun" if item.whole else worded(own.notes)
            raise TableError(f"{source.place(row)}: {why}. Reword the frame.")
        lemmas = resources.inflections.lemmas_of(form := item.noun.lower(), roles.NOUN)
        before, after = gap.string[: gap.start()], gap.string[gap.end() :]
        is_plural = bool(lemmas) and form not in map(resources.counts.word, lemmas)
        is_plural |= bool(_PLURAL_BEFORE.search(before))
        is_plural |= item.role == roles.AGENT and bool(_PLURAL_AFTER.match(after))
        frames.append(
            Frame(
                own.event.verb,
                item.role,
                ((roles.VERB, item.verb), *item.given),
                own.event.given,
                (before, after),
                is_plural,
                tuple(note for note in item.notes if note.kind is not Kind.CONTENTS),
            )
        )
    return frames


def plurals(lemmas: Iterable[str]) -> list[str]:
    import lemminflect

    return [lemminflect.getInflection(lemma, "NNS")[0] for lemma in lemmas]
