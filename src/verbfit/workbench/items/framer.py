"""Writing frames for a verb: the other arguments that suit it, and an English sentence."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import xxhash

from verbfit import roles
from verbfit._util.arrays import Floats, Mask
from verbfit.languages import word_set
from verbfit.lexicon import kinds
from verbfit.lexicon.kinds import BEING
from verbfit.lexicon.model import EventLexicon
from verbfit.measures.vf2.score import assess
from verbfit.reading.english import dictionary
from verbfit.reading.english.writing import past_participle, past_tense
from verbfit.spaces.resources import Resources
from verbfit.words.spellings import in_variety
from verbfit.workbench.items.frames import Frame, repeats
from verbfit.workbench.items.gaps import Gap, is_plural
from verbfit.workbench.items.stock import Stock

#: A sentence with one of these verbs is not whole without the role.
_NEEDS = {
    **dict.fromkeys(word_set("give hand lend offer"), roles.RECIPIENT),
    **dict.fromkeys(word_set("put place lay"), "prep:on"),
}
#: These take a recipient with no preposition, and parsers call it their object.
_ONLY_BARE = word_set("ask bill charge cost envy fine forgive spare")
_NO_PASSIVE = word_set(
    "have lack resemble cost weigh fit suit mean become get equal want marry meet escape flee last"
)
_CORE = roles.AGENT, roles.PATIENT, roles.RECIPIENT, roles.INSTRUMENT
#: Words for reading times to spill over on. They suit any event, and cannot join the noun before.
_ENDINGS = (
    "later that day",
    "earlier that day",
    "not long ago",
    "some time ago",
    "at one point",
    "soon after that",
    "later that week",
)
_GAP = "\0"


class Framer:
    """Gives verbs the other arguments that suit them best, and seldom the same ones twice."""

    def __init__(self, lexicon: EventLexicon, stock: Stock) -> None:
        self._lexicon, self._variety, self._used = lexicon, stock.variety, Counter[int]()
        self._texts = dict(zip(stock.words.tolist(), stock.forms(Gap.ANY), strict=True))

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
        return [word for word in words.tolist() if word in self._texts]

    def _with(self, frame: Frame, role: str, kept: str | None) -> Frame:
        """`frame`, with the noun in `role` that makes its typical targets most typical."""
        # One teaches a pupil, but teaches someone a lesson.
        things = (role, frame.role) == (roles.PATIENT, roles.RECIPIENT)
        taken = dict(frame.given).values()
        options = [n for n in self._typical(frame.verb, role, things=things) if n not in taken]
        verb = self._lexicon.resources.counts.word(frame.verb)
        options = [noun for noun in options if not repeats(verb, self._texts[noun])] or options
        options = [noun for noun in options if self._texts[noun] == kept] or options
        targets = self._typical(frame.verb, frame.role)[:8]
        if not options:
            return frame
        frames = [replace(frame, given=tuple(sorted([*frame.given, (role, n)]))) for n in options]
        merit = -0.02 * np.arange(len(options)) - [0.15 * self._used[noun] for noun in options]
        if targets:
            events = [option.event(target) for option in frames for target in targets]
            typical = assess(self._lexicon, events).chances[:, 0].reshape(len(frames), -1)
            merit += np.sort(typical)[:, -5:].mean(axis=1)
        best = int(merit.argmax())
        self._used[options[best]] += 1
        return replace(frames[best], texts=(*frame.texts, (role, self._texts[options[best]])))

    def complete(self, frame: Frame, kept: Mapping[str, str]) -> Frame:
        """`kept` has the nouns, by role, that the frame had in an earlier draw."""
        verb = self._lexicon.resources.counts.word(frame.verb)
        wanted = [roles.AGENT, roles.PATIENT]
        needed = _NEEDS.get(verb) or _usual_phrase(verb)
        is_targets = needed in (
            roles.ROLES[frame.role].phrases if frame.role in roles.ROLES else ()
        )
        if needed and not is_targets and (needed == roles.RECIPIENT or frame.role in _CORE):
            wanted.append(needed)
        # An object would stand between *listen* and *to*, or change the sense of *run in*.
        takes_object = frame.role in _CORE or verb in _NEEDS
        for role in wanted:
            if role != frame.role and (
                role != roles.PATIENT or self._has_object(frame.verb, readily=takes_object)
            ):
                frame = self._with(frame, role, kept.get(role))
        return frame

    def _share(self, verb: int, role: str) -> float:
        resources = self._lexicon.resources
        return float(resources.profile(role).tokens[verb] / resources.counts.frequency[verb])

    def _has_object(self, verb: int, *, readily: bool) -> bool:
        return self._share(verb, roles.PATIENT) > (0.2 if readily else 0.4)

    def _preposition(self, verb: int, role: str) -> str:
        resources = self._lexicon.resources
        if role == roles.LOCATION:  # One lands *on* a runway, but swims *in* a pool.
            shares = _place_shares(resources)[:, self._typical(verb, role)].sum(axis=1)
            return roles.ROLES[role].prepositions[int(shares.argmax())]
        if role != roles.RECIPIENT:
            return "out of" if role == "prep:out" else roles.preposition(role)
        # One gives a thing *to* someone, bakes it *for* them, and asks them it with neither.
        slots = {word: resources.profile(f"prep:{word}") for word in ("to", "for")}
        people = {word: slot.tokens[verb] * slot.animate(verb) for word, slot in slots.items()}
        is_bare = resources.profile(role).tokens[verb] > 2 * sum(people.values())
        is_bare |= resources.counts.word(verb) in _ONLY_BARE
        return "" if is_bare else max(people, key=people.__getitem__)

    def _phrases(self, frame: Frame, nouns: dict[str, str]) -> list[str]:
        """The words that follow the verb: its objects, then its phrases, with the target's last."""
        markers = {role: self._preposition(frame.verb, role) for role in nouns}
        has_patient = roles.PATIENT in (frame.role, *dict(frame.given))
        if not has_patient and self._has_object(frame.verb, readily=True):
            markers[roles.RECIPIENT] = ""  # One feeds the cattle, never *to* them.
        order = {r: (bool(markers[r]), r == roles.PATIENT, r == frame.role) for r in nouns}
        return [
            f"{markers[role]} the {nouns[role]}".strip()
            for role in sorted(nouns, key=order.__getitem__)
        ]

    def _spelt(self, verb: str) -> str:
        head, space, particle = verb.partition(" ")
        return in_variety(head, roles.VERB, self._variety) + space + particle

    def with_sentence(self, frame: Frame) -> Frame:
        """An English sentence in the past tense. *The* suits any noun, so it never changes.

        An odd subject only shows once the verb is known. So it follows a passive; or where there
        can be none, the verb is the critical word.
        """
        lemma = self._lexicon.resources.counts.word(frame.verb)
        nouns = dict(frame.texts[1:]) | {frame.role: _GAP}
        subject, verb = nouns.pop(roles.AGENT, None), self._spelt(past_tense(lemma))
        if frame.role != roles.AGENT:
            words = [f"The {subject}" if subject else "They", verb, *self._phrases(frame, nouns)]
        elif roles.PATIENT in nouns and lemma not in _NO_PASSIVE:
            subject, verb = nouns.pop(roles.PATIENT), self._spelt(past_participle(lemma))
            words = ["The", subject, "were" if is_plural(subject) else "was", verb]
            words += [*self._phrases(frame, nouns), "by the", _GAP]
        else:
            words = ["The", _GAP, f"*{verb}*", *self._phrases(frame, nouns)]
        ending = _ENDINGS[xxhash.xxh32_intdigest(" ".join(words).encode()) % len(_ENDINGS)]
        before, _, after = f"{' '.join(words)} {ending}.".partition(_GAP)
        return replace(frame, sentence=(before, after), gap=Gap.ANY)


def _usual_phrase(verb: str) -> str | None:
    """The role of a phrase that a verb nearly always has: `prep:of`, for *deprive*."""
    seen, phrases = dictionary.habits(verb, dictionary.VERB), Counter[str]()
    for habit, count in seen.items():
        if habit.startswith(("prep:", "object and prep:")):
            phrases[habit.rpartition(" ")[2]] += count
    del phrases["prep:by"]
    return next((role for role, n in phrases.most_common(1) if n > 0.6 * (seen["uses"] + 10)), None)


def _place_shares(resources: Resources) -> Floats:
    """For each preposition of place, its share of each noun's uses with any of them."""

    def count() -> Floats:
        phrases = roles.ROLES[roles.LOCATION].phrases
        uses = np.array([resources.profile(phrase).counts.sum(axis=0) + 1 for phrase in phrases])
        return np.asarray(uses / uses.sum(axis=0))

    return resources.keep("prepositions of place", count)


def follow_its_preposition(resources: Resources, frame: Frame) -> Mask:
    """Which words can stand in a frame's phrase of place."""
    prepositions, shares = roles.ROLES[roles.LOCATION].prepositions, _place_shares(resources)
    before = frame.sentence[0] if frame.sentence else ""
    used = [word for word in before.lower().split()[-3:] if word in prepositions]
    return np.asarray(shares[prepositions.index(used[-1])] > 0.3 if used else shares[0] > 0)
