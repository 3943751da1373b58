"""What a method of thematic fit is asked, and what it answers."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, TypeVar

from verbfit.evidence import Evidence

K = TypeVar("K", bound=Hashable)


class Event(NamedTuple):
    """A verb, a noun in one of its roles, and the other arguments; all by word number."""

    verb: int
    role: str
    noun: int
    given: tuple[tuple[str, int], ...] = ()

    @property
    def arguments(self) -> dict[str, int]:
        return dict(sorted([(self.role, self.noun), *self.given]))


class Answer(NamedTuple):
    """A score, or None and the reason."""

    value: float | None
    note: str = ""


Scorer: TypeAlias = Callable[[Evidence, Sequence[Event]], list[Answer]]


@dataclass(frozen=True)
class Method:
    """A way to score events."""

    name: str
    score: Scorer
    #: What its scores depend on beside the model, for the signature.
    settings: Callable[[Evidence], Mapping[str, object]]
    #: The options that it takes, of `vectors` and `weight`.
    options: tuple[str, ...] = ()
    #: Whether the other arguments matter, so that an unknown one leaves no score.
    uses_given: bool = False


def grouped(keys: Iterable[K]) -> dict[K, list[int]]:
    """The places at which each key occurs, so that work on a slot is done once."""
    places = defaultdict(list)
    for place, key in enumerate(keys):
        places[key].append(place)
    return places


def no_fillers(evidence: Evidence, head: int, role: str) -> Answer:
    return Answer(None, f"no {role} fillers for '{evidence.counts.word(head)}'")


def no_vector(evidence: Evidence, noun: int) -> Answer:
    return Answer(None, f"no vector for '{evidence.counts.word(noun)}'")
