"""The nouns that could fill a frame in each condition, by `vf2`'s verdicts."""

from typing import NamedTuple

import numpy as np

from verbfit._util.arrays import Floats, Ints
from verbfit.lexicon.model import EventLexicon
from verbfit.measures.vf2 import slots
from verbfit.measures.vf2.cues import of_kinds
from verbfit.measures.vf2.declaration import Cues
from verbfit.measures.vf2.nearness import even_nearness
from verbfit.measures.vf2.score import IMPOSSIBLE, TYPICAL, UNLIKELY, VERDICTS, VIOLATION, assess
from verbfit.workbench.items.frames import Frame

ON_TOPIC, OFF_TOPIC = "violation-on-topic", "violation-off-topic"
#: The verdict that each condition calls for.
CONDITIONS = {name: name for name in VERDICTS} | {"atypical": UNLIKELY}
CONDITIONS |= dict.fromkeys([ON_TOPIC, OFF_TOPIC], VIOLATION)
#: A noun is on topic from this nearness to the scene of the frame's nouns; and off it below this.
NEAR, FAR = 2.2, 1.2
#: So many nouns for each verdict are tried in the whole event.
_SHORTLIST = 120
#: The least chance that a candidate's verdict is right.
_SURE = 0.6
#: If even its clearest violation is in this much doubt, a verb is said to have only weak ones.
_WEAK = 0.4


class Pools(NamedTuple):
    """For one frame: by condition, what each noun costs, or infinity; and each noun's score."""

    costs: dict[str, Floats]
    fit: Floats
    note: str = ""


def _doubts(
    lexicon: EventLexicon, frame: Frame, rows: Ints, found: Cues, chances: Floats
) -> Floats:
    """Nouns by verdicts: how far from a clear case each is. The lexicon's lists are clearest."""
    expected = lexicon.verbs.expect(frame.verb, frame.role, alone=frame.is_alone)
    nearest = {
        name: np.nan_to_num(lexicon.nouns.cosines(rows, expected.listed(name))).max(1, initial=0)
        for name in ("typical", "unusual", "impossible", "figurative")
    }
    doubts = 1 - chances
    for name, verdict in (("typical", TYPICAL), ("unusual", UNLIKELY), ("impossible", IMPOSSIBLE)):
        doubts[:, VERDICTS.index(verdict)] += 0.5 * (1 - nearest[name])
    # Only a noun that is of a usual kind in all its senses is surely possible.
    doubts[:, VERDICTS.index(UNLIKELY)] += 2 * chances[:, 2:].sum(axis=1) + 0.3 * (
        1 - np.nan_to_num(found[of_kinds.every_kind_in_lists])
    )
    doubts[:, VERDICTS.index(UNLIKELY)] += 2 * np.maximum(nearest["typical"] - 0.35, 0)
    # A noun of a kind that the verb takes in some idiom is no clear violation.
    doubts[:, -1] += 0.3 * (1 - found[of_kinds.wrong_kind]) + 0.5 * nearest["figurative"]
    return doubts


def _topic(lexicon: EventLexicon, frame: Frame, rows: Ints) -> Floats:
    nouns = lexicon.nouns
    scenes = [nouns.scene(nouns.row_of(word)) for _, word in frame.given]
    near = [even_nearness(nouns.cosines(rows, scene)) for scene in scenes if len(scene)]
    return np.asarray(np.fmax.reduce([np.full(len(rows), np.nan), *near]))


def by_verdicts(lexicon: EventLexicon, frame: Frame, nouns: Ints) -> Pools:
    expected = lexicon.verbs.expect(frame.verb, frame.role, alone=frame.is_alone)
    has_entry = lexicon.resources.counts.word(frame.verb) in lexicon.verbs
    if not len(expected.nouns) or (has_entry and not expected.own):  # It has no such role.
        nothing = np.full(len(nouns), np.inf)
        return Pools(dict.fromkeys(CONDITIONS, nothing), nothing)
    words, alone = slots.all_nouns(lexicon, frame.verb, frame.role, nouns)
    rows = lexicon.nouns.of_word[words]
    doubts, topic = (
        _doubts(lexicon, frame, rows, alone.cues, alone.chances),
        _topic(lexicon, frame, rows),
    )
    orders = [*doubts.T, np.where(topic >= NEAR, doubts[:, -1], np.inf)]
    tried = np.unique([np.argsort(own, kind="stable")[:_SHORTLIST] for own in orders]).astype(
        np.intp
    )
    found = assess(lexicon, [frame.event(int(word)) for word in words[tried]])
    targets = {name: own[found.arguments.is_target] for name, own in found.cues.items()}
    doubts = _doubts(lexicon, frame, rows[tried], targets, found.chances)

    places = np.searchsorted(nouns, words[tried])
    fit, costs = np.full(len(nouns), np.nan), {}
    fit[places] = found.fit
    is_new = ~np.isin(words[tried], [word for _, word in frame.given])
    suits = {ON_TOPIC: topic[tried] >= NEAR, OFF_TOPIC: topic[tried] < FAR}
    for name, verdict in CONDITIONS.items():
        number = VERDICTS.index(verdict)
        is_clear = (found.verdicts == number) & (found.chances[:, number] >= _SURE)
        costs[name] = np.full(len(nouns), np.inf)
        costs[name][places] = np.where(
            is_clear & is_new & suits.get(name, True), doubts[:, number], np.inf
        )
    is_weak = doubts[:, -1].min(initial=1) > _WEAK
    return Pools(
        costs, fit, "weak violation: the verb takes nearly any kind of noun" * bool(is_weak)
    )
