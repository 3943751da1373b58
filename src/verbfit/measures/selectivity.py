"""How narrow a verb's slot is, by any of the measures."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import xxhash

from verbfit import roles
from verbfit._util import sparse
from verbfit._util.arrays import Floats, Ints, Mask
from verbfit.errors import OptionError, at_least, choose
from verbfit.measures import density
from verbfit.measures.resnik import Divergence
from verbfit.measures.weights import weigh
from verbfit.spaces.resources import Evidence

MEASURES = ("density", "sps", "sps-word", "pisa")
#: With fewer filler tokens, one repeated sentence would decide the density.
LEAST_TOKENS = 10
#: With fewer, the plain measures mostly reflect how little evidence there is.
THIN_TOKENS = 100
#: If the vectors or the taxonomy have less than this share of a slot's nouns, the note says so.
POOR_COVERAGE = 0.8


class Selectivity(NamedTuple):
    """A verb's value, and the numbers of nouns and of their tokens that it rests on."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    fillers: int | None = None
    count: int | None = None  # type: ignore[assignment]
    note: str = ""


@dataclass(frozen=True)
class Measure:
    """A measure, bound to a role and its options."""

    name: str
    settings: dict[str, object]
    #: Which nouns it can use, and what they are then in.
    usable: Mask
    resource: str
    #: From a verb, its usable fillers and their counts, to a value and maybe an interval.
    compute: Callable[[int, Ints, Floats], Selectivity]


def _pisa(evidence: Evidence, role: str, top: int | None, bottom: int | None) -> Measure:
    at_least(2, top=top, bottom=bottom)
    if top and bottom:
        raise OptionError("Give --top or --bottom, not both.")
    if (top or bottom) and evidence.weight == "uni":
        raise OptionError("--top and --bottom rank by weight: add --weight frq, idf, lmi or ent.")
    weights = weigh(evidence.slots.nouns(role), evidence.weight)
    space = evidence.space("svd")
    # Spelling would favour one end of the alphabet among the many ties.
    words = evidence.counts.words["word"].to_list() if top or bottom else []
    tie_break = np.array([xxhash.xxh3_64_intdigest(word.encode()) for word in words], np.uint64)

    def compute(verb: int, fillers: Ints, counts: Floats) -> Selectivity:
        nouns, weight = sparse.row(weights, verb)
        weight = weight[space.known[nouns]]
        if not weight.any():
            return Selectivity(note=f"every filler has {evidence.weight} weight 0")
        if top or bottom:
            rounded = weight.astype(np.float32)  # So that rounding noise breaks no tie.
            kept = np.lexsort((tie_break[fillers], -rounded if top else rounded))[: top or bottom]
            fillers, counts, weight = fillers[kept], counts[kept], np.ones(len(kept))
        value = density.pisa(space, fillers, weight)
        return Selectivity(value, fillers=len(fillers), count=int(counts.sum()))

    settings = {"vectors": space.name, "weight": evidence.weight, "top": top, "bottom": bottom}
    return Measure("pisa", dict(settings), space.known, "vectors", compute)


def _density(evidence: Evidence) -> Measure:
    space = evidence.space("svd")

    def compute(_: int, fillers: Ints, counts: Floats) -> Selectivity:
        if counts.sum() < LEAST_TOKENS:
            return Selectivity(note=f"fewer than {LEAST_TOKENS} filler tokens")
        return Selectivity(*density.density(space, fillers, counts))

    return Measure("density", {"vectors": space.name}, space.known, "vectors", compute)


def _sps(evidence: Evidence, role: str, name: str) -> Measure:
    taxonomy = evidence.require_taxonomy("sps") if name == "sps" else None
    divergence = Divergence(evidence.slots.nouns(role), taxonomy.shares if taxonomy else None)
    return Measure(
        name,
        {"taxonomy": taxonomy.name} if taxonomy else {},
        taxonomy.known if taxonomy else evidence.counts.is_a(roles.NOUN),
        "taxonomy",
        lambda verb, *_: Selectivity(divergence.strength(verb)),
    )


def bind(
    evidence: Evidence, role: str, name: str, top: int | None = None, bottom: int | None = None
) -> Measure:
    name = choose("measure", name, MEASURES)
    if name == "pisa":
        return _pisa(evidence, role, top, bottom)
    if evidence.weight != "uni" or top is not None or bottom is not None:
        raise OptionError("--weight, --top and --bottom belong to PISA: add --measure pisa.")
    if name == "density":
        return _density(evidence)
    if evidence.vectors:
        raise OptionError(f"{name} uses no vectors. Drop --vectors, or add --measure pisa.")
    return _sps(evidence, role, name)


def measure_verbs(
    evidence: Evidence, role: str, measure: Measure, verbs: Iterable[int]
) -> list[Selectivity]:
    slots = evidence.slots.nouns(role)

    def one(verb: int) -> Selectivity:
        nouns, counts = sparse.row(slots, verb)
        usable = measure.usable[nouns]
        fillers, tokens = int(usable.sum()), int(counts[usable].sum())
        if fillers < 2:
            result = Selectivity(note="fewer than two fillers" if len(nouns) else "no fillers")
        else:
            result = measure.compute(verb, nouns[usable], counts[usable])
        notes = [result.note]
        if fillers < POOR_COVERAGE * len(nouns):
            notes.append(f"only {fillers} of {len(nouns)} fillers are in the {measure.resource}")
        if result.value is not None and measure.name != "density" and tokens < THIN_TOKENS:
            notes.append(f"only {tokens} filler tokens: too thin to compare")
        if result.fillers is None:
            result = result._replace(fillers=fillers, count=tokens)
        return result._replace(note="; ".join(filter(None, notes)))

    return [one(verb) for verb in verbs]
