"""What a method of thematic fit is asked, and what it answers."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple, TypeVar

from verbfit.notes import Kind, Notes
from verbfit.store.counts import Counts

K = TypeVar("K", bound=Hashable)


class Event(NamedTuple):
    """A verb, a noun in one of its roles, and the other arguments; all by word number."""

    verb: int
    role: str
    noun: int
    given: tuple[tuple[str, int], ...] = ()
    whole: bool = False
    #: By role, the event lexicon's entries for what the model knows less well: a compound or a
    #: name. For a word that only the lexicon has, the noun's number is -1.
    entries: tuple[tuple[str, str], ...] = ()

    @property
    def arguments(self) -> dict[str, int]:
        return dict(sorted([(self.role, self.noun), *self.given]))


class Verdict(NamedTuple):
    """What kind of event it is, and why."""

    verdict: str
    p_violation: float
    reason: str


class Answer(NamedTuple):
    """A score, or None and the reason."""

    value: float | None
    notes: Notes = ()
    verdict: Verdict | None = None


def grouped(keys: Iterable[K]) -> dict[K, list[int]]:
    """The places at which each key occurs, so that work on a slot is done once."""
    places = defaultdict(list)
    for place, key in enumerate(keys):
        places[key].append(place)
    return places


def no_fillers(counts: Counts, head: int, role: str) -> Answer:
    return Answer(None, (Kind.NO_FILLERS(role, counts.word(head)),))


def no_vector(counts: Counts, noun: int) -> Answer:
    return Answer(None, (Kind.NO_VECTOR(counts.word(noun)),))
