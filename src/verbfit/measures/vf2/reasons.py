"""The reason for a verdict: what weighed most, for the argument that decided it.

A reason that rests on one cue takes its words from that cue's declaration.
"""

from functools import cached_property

import numpy as np

from verbfit._util.arrays import Floats
from verbfit.lexicon.model import EventLexicon
from verbfit.measures.vf2.cues import of_kinds, of_lists, of_reversal, of_roles, of_scene
from verbfit.measures.vf2.declaration import RAISES, Group, Reason, Sum
from verbfit.measures.vf2.filler import Filler
from verbfit.measures.vf2.score import DOUBT, IMPOSSIBLE, UNLIKELY, VIOLATION, Assessment


class Reasons:
    """Puts an assessment into words."""

    def __init__(self, lexicon: EventLexicon, assessment: Assessment) -> None:
        self._lexicon, self._assessment = lexicon, assessment
        self._arguments, self._cues = assessment.arguments, assessment.cues
        self._formula = assessment.formula

    def _filler(self, place: int) -> Filler:
        return Filler(self._lexicon, self._arguments, place)

    def _violation(self, place: int) -> str:
        filler = self._filler(place)
        if not filler.expected.kinds:
            return f"{filler.verb} takes no {filler.role}"
        if self._cues[of_kinds.wrong_kind][place]:
            return of_kinds.wrong_kind.reason(filler)
        return of_kinds.kind_in_lists.reason(filler)

    @cached_property
    def _obstacles(self) -> dict[Reason, Floats]:
        """Each reason for being impossible, with what its cues add to each argument's log-odds."""
        obstacles: dict[Reason, Floats] = {}
        for cue, term in self._assessment.terms(Sum.IMPOSSIBLE).items():
            if cue.signs[Sum.IMPOSSIBLE] is RAISES and cue.has_reason:
                obstacles[cue.reason] = obstacles.get(cue.reason, 0.0) + term
        return obstacles

    def _impossible(self, place: int) -> str:
        filler, obstacles = self._filler(place), self._obstacles
        reason = max(obstacles, key=lambda reason: obstacles[reason].item(place))
        if obstacles[reason][place] > 0 and (text := reason(filler)):
            return text
        return f"{filler.noun} is unlike any possible {filler.role} of {filler.verb}"

    def _telling(self, places: range) -> list[int]:
        """The arguments that tell something of the scene: all but pronouns and names."""
        return [place for place in places if not self._arguments.is_anyone[place]]

    def _company(self, places: range) -> str:
        """The nouns of a scene, in words: *mechanic and engine*."""
        telling = self._telling(places)
        central = [place for place in telling if not self._cues[of_roles.incidental][place]]
        named = central if len(central) > 1 else telling
        *first, last = (self._filler(place).noun for place in named)
        return f"{', '.join(first)} and {last}"

    @cached_property
    def _reversal(self) -> Floats:
        """What the cues of reversal add to each event's log-odds of being typical."""
        terms = self._assessment.terms(Sum.SCENE)
        return np.asarray(sum(terms[cue] for cue in terms if cue.group is Group.REVERSAL))

    def _unlikely(self, event: int, places: range) -> str:
        formula = self._formula
        if formula.chances[event, 2:].sum() > DOUBT:
            place = max(places, key=lambda p: max(formula.violation[p], formula.impossible[p]))
            filler = self._filler(place)
            return f"{filler.noun} may not be a possible {filler.role} of {filler.verb}"
        place = min(places, key=formula.typical.item)
        filler, reversal = self._filler(place), self._reversal[event]
        apart = formula.sums[Sum.SCENE][event] - reversal
        if reversal < min(0, apart, formula.typical[place]):
            return of_reversal.swapped(filler)
        if apart < min(0, formula.typical[place]) and len(self._telling(places)) > 1:
            return f"{self._company(places)} seldom go together"
        text = f"{filler.noun} is no usual {filler.role} of {filler.verb}"
        if filler.expected.own and len(filler.expected.nouns):
            usual = [self._lexicon.nouns.texts[row] for row in filler.expected.listed("typical")]
            text += f", unlike {', '.join(usual[:2])}"
        return text

    def _typical(self, event: int, places: range) -> str:
        typical = self._formula.typical
        targets = [place for place in places if self._arguments.is_target[place]]
        central = [place for place in places if not self._cues[of_roles.incidental][place]]
        place = max(targets or central or places, key=typical.item)
        if (
            self._formula.sums[Sum.SCENE][event] > max(0, typical[place])
            and not self._assessment.scene[of_scene.needs_no_scene][event]
            and len(self._telling(places)) > 1
        ):
            return f"{self._company(places)} go together"
        if typical[place] < 0:
            place = max(central or places, key=typical.item)
        return self._suits(place)

    def _suits(self, place: int) -> str:
        """Why one argument is typical."""
        filler, cues = self._filler(place), self._cues
        if self._arguments.is_anyone[place]:
            return f"anyone may be the {filler.role} of {filler.verb}"
        if cues[of_roles.a_time][place]:
            return of_roles.a_time.reason(filler)
        if not (filler.expected.own and filler.expected.kinds):
            slot = f"the {filler.role} of {filler.verb}"
            return f"{filler.noun} suits {slot}, to go by the corpus and similar verbs"
        is_listed = cues[of_lists.listed_typical][place] or cues[of_lists.listed_figurative][place]
        if not is_listed and (text := of_lists.near_typical.reason(filler)):
            return text
        return of_lists.listed_typical.reason(filler)

    def reason(self, event: int, verdict: str) -> str:
        """A few words on why the event has that verdict: *sleep takes no patient*."""
        places = self._arguments.of(event)
        if verdict == VIOLATION:
            return self._violation(max(places, key=self._formula.violation.item))
        if verdict == IMPOSSIBLE:
            return self._impossible(max(places, key=self._formula.impossible.item))
        if verdict == UNLIKELY:
            return self._unlikely(event, places)
        return self._typical(event, places)
