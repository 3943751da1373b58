"""The nouns that could fill a frame in each condition, by `vf2`'s verdicts."""

from typing import NamedTuple

import numpy as np

from verbfit import roles
from verbfit._util.arrays import Floats, Ints, Mask
from verbfit.lexicon import kinds
from verbfit.lexicon.entries import LISTS
from verbfit.lexicon.model import EventLexicon
from verbfit.measures.vf2 import slots
from verbfit.measures.vf2.cues import of_kinds, of_lists
from verbfit.measures.vf2.declaration import Cues
from verbfit.measures.vf2.nearness import even_nearness
from verbfit.measures.vf2.score import UNLIKELY, VERDICTS, VIOLATION, assess
from verbfit.reading.english.dictionary import singular
from verbfit.reading.markup import WORD
from verbfit.workbench.items.frames import Frame

ON_TOPIC, OFF_TOPIC = "violation-on-topic", "violation-off-topic"
#: The verdict that each condition calls for.
CONDITIONS = {name: name for name in VERDICTS} | {"atypical": UNLIKELY}
CONDITIONS |= dict.fromkeys([ON_TOPIC, OFF_TOPIC], VIOLATION)
#: A noun is on topic from this nearness to the scene of the frame's nouns; and off it below this.
NEAR, FAR = 2.2, 1.2
#: So many nouns for each verdict are tried in the whole event.
_SHORTLIST = 80
#: The least chance that a candidate's verdict is right.
_SURE = 0.6
#: If even its clearest violation is in this much doubt, a verb is said to have only weak ones.
_WEAK = 0.4
#: What it costs for a violation to be abstract, which alone would change how it is read.
_ABSTRACT = 1.5
#: So many nouns that are near to the words of a user's frame are tried as what it leads up to.
_OF_ITS_TOPIC = 40


class Pools(NamedTuple):
    """For one frame: by condition, what each noun costs, or infinity; and each noun's score."""

    costs: dict[str, Floats]
    fit: Floats
    note: str = ""

    def of(self, condition: str) -> Floats:
        return self.costs.get(condition, self.costs[CONDITIONS[condition]])


def _doubts(lexicon: EventLexicon, frame: Frame, rows: Ints, cues: Cues, chances: Floats) -> Floats:
    """Nouns by verdicts: how far from a clear case each is. The lexicon's lists are clearest."""
    expected = lexicon.verbs.expect(frame.verb, frame.role, alone=frame.is_alone)
    nearest = {
        name: np.nan_to_num(lexicon.nouns.cosines(rows, expected.listed(name))).max(1, initial=0)
        for name in LISTS
    }

    def is_a(names: str) -> Mask:
        return np.asarray(lexicon.nouns.main[rows] & kinds.of(names) > 0)

    typical, unlikely, impossible, violation = (1 - chances).T
    typical += 2 * (1 - nearest["typical"])
    if frame.role == roles.AGENT:  # *By the knife* is hardly an agent, if people do the deed.
        typical += 0.5 * ~is_a("being")
    unlikely += 0.5 * (1 - nearest["unusual"]) + chances[:, 0]
    unlikely += np.maximum(nearest["typical"] - 0.35, 0)
    # Only a noun that is of a usual kind in all its senses is surely possible.
    unlikely += 0.5 * (1 - np.nan_to_num(cues[of_kinds.every_kind_in_lists]))
    # Wherever one person is ordinary, nearly any is; and a group stands for its people.
    unlikely += 0.3 * is_a("human") + 0.8 * is_a("group")
    # An abstract noun that is like none of the verb's own is vague, rather than unlikely.
    is_far = np.maximum(nearest["typical"], nearest["unusual"]) < 0.5
    unlikely[is_far & ~is_a("physical")] = np.inf
    impossible += 0.5 * (1 - nearest["impossible"])
    # A noun of a kind that the verb takes in some idiom is no clear violation.
    violation += 0.3 * (1 - cues[of_kinds.wrong_kind]) + 0.5 * nearest["figurative"]
    # In place of one solid thing, another is mostly only impossible or bizarre.
    if frame.role != roles.AGENT and expected.kinds & kinds.of("thing"):
        violation += 0.5 * is_a("thing building") + is_a("being group")
    violation[_could_be_misread(lexicon, frame, rows)] = np.inf
    return np.column_stack([typical, unlikely, impossible, violation])


def _topic(lexicon: EventLexicon, frame: Frame, rows: Ints) -> Floats:
    nouns = lexicon.nouns
    scenes = [nouns.scene(nouns.row_of(word)) for _, word in frame.given]
    near = [even_nearness(nouns.cosines(rows, scene)) for scene in scenes if len(scene)]
    return np.asarray(np.fmax.reduce([np.full(len(rows), np.nan), *near]))


def _near_its_words(lexicon: EventLexicon, frame: Frame, rows: Ints) -> Floats:
    """How near each noun is to the nouns of a user's frame and its context, and to their scenes."""
    nouns = lexicon.nouns
    words = WORD.findall(" ".join([frame.context, *(frame.sentence or ())]).lower())
    own = [nouns.rows[noun] for noun in dict.fromkeys(map(singular, words)) if nouns.own(noun)]
    if not own:
        return np.zeros(len(rows))
    cosines = np.nan_to_num(nouns.cosines(rows, np.array(own)))
    in_scenes = sum(np.isin(rows, nouns.scene(row)) for row in own)
    return np.asarray(np.sort(cosines)[:, -3:].mean(axis=1) + 0.15 * in_scenes)


def _could_be_misread(lexicon: EventLexicon, frame: Frame, rows: Ints) -> Mask:
    """Whether each noun, as a violation, would be saved by taking it for another role."""
    nouns = lexicon.nouns
    if frame.role == roles.INSTRUMENT:  # *With the teacher*, *with the hat*, *with the sauce*.
        others = [nouns.main[nouns.row_of(word)] for _, word in frame.given]
        is_meal = any(main & kinds.of("food container") for main in others)
        misread = kinds.of("being group clothing") | (kinds.of("food liquid") if is_meal else 0)
        return nouns.senses[rows] & misread > 0
    if frame.role == roles.AGENT and frame.sentence and frame.sentence[0].endswith(" by the "):
        # *By the lake*, *by the sofa*, *by the deadline*, *by the spoon*.
        is_landmark = nouns.scales["size"][rows] > 2
        return is_landmark | (nouns.senses[rows] & kinds.of("site time amount tool machine") > 0)
    return np.zeros(len(rows), np.bool_)


def by_verdicts(
    lexicon: EventLexicon, frame: Frame, nouns: Ints, suits: Mask, *, is_judged: bool
) -> Pools:
    """`suits` says which of `nouns` are grammatical there; `is_judged`, if `vf3` reads them."""
    expected = lexicon.verbs.expect(frame.verb, frame.role, alone=frame.is_alone)
    has_entry = lexicon.resources.counts.word(frame.verb) in lexicon.verbs
    usable = nouns[suits & ~np.isin(nouns, [word for _, word in frame.given])]
    lacks_role = not len(expected.nouns) or (has_entry and not expected.own)
    if lacks_role or not len(usable):
        nothing = np.full(len(nouns), np.inf)
        return Pools(dict.fromkeys(CONDITIONS, nothing), nothing)
    words, alone = slots.all_nouns(lexicon, frame.verb, frame.role, usable)
    rows = lexicon.nouns.of_word[words]
    topic = _topic(lexicon, frame, rows)
    concreteness = kinds.concreteness(lexicon.nouns.main[rows])
    doubts = _doubts(lexicon, frame, rows, alone.cues, alone.chances)
    violations = doubts[:, -1]
    # The matching may need violations of any concreteness.
    groups = [topic >= NEAR, *(concreteness == grade for grade in (1, 0.5, 0))]
    orders = [*doubts.T[:-1], *(np.where(group, violations, np.inf) for group in groups)]
    tried = np.concatenate([np.argsort(order, kind="stable")[:_SHORTLIST] for order in orders])
    of_its_topic = tried[:0]
    if frame.is_users and is_judged:
        near = np.where(alone.chances[:, -1] < 0.5, _near_its_words(lexicon, frame, rows), -1)
        of_its_topic = np.argsort(-near, kind="stable")[:_OF_ITS_TOPIC]
    tried = np.union1d(tried, of_its_topic)

    events = assess(lexicon, [frame.event(int(word)) for word in words[tried]])
    targets = {cue: values[events.arguments.is_target] for cue, values in events.cues.items()}
    doubts = _doubts(lexicon, frame, rows[tried], targets, events.chances)
    is_weak = doubts[:, -1].min(initial=1) > _WEAK
    doubts[:, -1] += _ABSTRACT * (1 - concreteness[tried])
    is_clear = (events.chances >= _SURE) & (events.verdicts[:, None] == np.arange(len(VERDICTS)))
    if is_judged:
        # With three nouns, `vf2` doubts many a sound event that its own lists make up.
        is_clear[:, 0] |= targets[of_lists.listed_typical] > 0
        # Of concrete nouns, `vf2` is often sure only that they are impossible or worse.
        is_wrong_kind = targets[of_kinds.wrong_kind] > 0
        is_clear[:, -1] |= is_wrong_kind & (events.chances[:, 2:].sum(axis=1) >= _SURE)
    if frame.is_users and is_judged:
        # The frame may make any possible noun the expected one, or rule out a usual one.
        is_near = np.isin(tried, of_its_topic)
        doubts[is_near, 0] = np.minimum(doubts[is_near, 0], 0.2)
        is_clear[:, :2] |= (events.chances[:, :2].sum(axis=1) >= _SURE)[:, None]
        is_clear[is_near, 0] = True
    doubts[~is_clear] = np.inf

    places = np.searchsorted(nouns, words[tried])
    fit, costs = np.full(len(nouns), np.nan), {}
    fit[places] = events.fit
    of_topic = {ON_TOPIC: topic[tried] >= NEAR, OFF_TOPIC: topic[tried] < FAR}
    for name, verdict in CONDITIONS.items():
        costs[name] = np.full(len(nouns), np.inf)
        doubt = doubts[:, VERDICTS.index(verdict)]
        costs[name][places] = np.where(of_topic.get(name, True), doubt, np.inf)
    return Pools(
        costs, fit, "weak violation: the verb takes nearly any kind of noun" * bool(is_weak)
    )
