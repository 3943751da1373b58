"""How narrow a verb's slot is, by any of the measures."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import xxhash
from scipy.sparse import csr_array

from verbfit import roles
from verbfit._util import sparse
from verbfit._util.arrays import Floats, Ints, Mask
from verbfit.errors import OptionError, at_least, choose
from verbfit.lexicon.model import has_lexicon, open_lexicon
from verbfit.measures import density, omission
from verbfit.measures.options import Options
from verbfit.measures.resnik import Divergence
from verbfit.measures.weights import weigh
from verbfit.notes import Kind, Notes
from verbfit.spaces.resources import Resources

MEASURES = ("density", "sps", "sps-word", "pisa", "omission")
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
    notes: Notes = ()


@dataclass(frozen=True)
class Measure:
    """A measure, bound to a role and its options."""

    name: str
    settings: dict[str, object]
    #: Which nouns it can use, and what they are then in.
    usable: Mask
    resource: str
    #: Verbs by nouns, in the role.
    slots: csr_array
    #: From a verb, its usable fillers and their counts, to a value and maybe an interval.
    compute: Callable[[int, Ints, Floats], Selectivity]

    @property
    def has_interval(self) -> bool:
        return self.name in ("density", "omission")


def _pisa(resources: Resources, options: Options, slots: csr_array) -> Measure:
    top, bottom = options.top, options.bottom
    at_least(2, top=top, bottom=bottom)
    if top and bottom:
        raise OptionError("Give --top or --bottom, not both.")
    if (top or bottom) and options.weight == "uni":
        raise OptionError("--top and --bottom rank by weight: add --weight frq, idf, lmi or ent.")
    weights = weigh(slots, options.weight)
    space = resources.space(options.vectors or "svd")
    # Spelling would favour one end of the alphabet among the many ties.
    words = resources.counts.words["word"].to_list() if top or bottom else []
    tie_break = np.array([xxhash.xxh3_64_intdigest(word.encode()) for word in words], np.uint64)

    def compute(verb: int, fillers: Ints, counts: Floats) -> Selectivity:
        nouns, weight = sparse.row(weights, verb)
        weight = weight[space.known[nouns]]
        if not weight.any():
            return Selectivity(notes=(Kind.NO_WEIGHT(options.weight),))
        if top or bottom:
            rounded = weight.astype(np.float32)  # So that rounding noise breaks no tie.
            kept = np.lexsort((tie_break[fillers], -rounded if top else rounded))[: top or bottom]
            fillers, counts, weight = fillers[kept], counts[kept], np.ones(len(kept))
        value = density.pisa(space, fillers, weight)
        return Selectivity(value, fillers=len(fillers), count=int(counts.sum()))

    settings = {"vectors": space.name, "weight": options.weight, "top": top, "bottom": bottom}
    return Measure("pisa", dict(settings), space.known, "vectors", slots, compute)


def _density(resources: Resources, options: Options, slots: csr_array) -> Measure:
    space = resources.space(options.vectors or "svd")

    def compute(_: int, fillers: Ints, counts: Floats) -> Selectivity:
        if counts.sum() < LEAST_TOKENS:
            return Selectivity(notes=(Kind.FEW_TOKENS(LEAST_TOKENS, "filler tokens"),))
        return Selectivity(*density.density(space, fillers, counts))

    return Measure("density", {"vectors": space.name}, space.known, "vectors", slots, compute)


def _sps(resources: Resources, name: str, slots: csr_array) -> Measure:
    taxonomy = resources.require_taxonomy("sps") if name == "sps" else None
    divergence = Divergence(slots, taxonomy.shares if taxonomy else None)
    return Measure(
        name,
        {"taxonomy": taxonomy.name} if taxonomy else {},
        taxonomy.known if taxonomy else resources.counts.is_a(roles.NOUN),
        "taxonomy",
        slots,
        lambda verb, *_: Selectivity(divergence.strength(verb)),
    )


def _omission(resources: Resources, role: str, slots: csr_array) -> Measure:
    if role != roles.PATIENT:
        raise OptionError("omission is counted for objects only. Use --role patient.")
    table, digest = omission.counted(resources.counts)
    lexicon = open_lexicon(resources) if has_lexicon(resources) else None

    def compute(verb: int, fillers: Ints, _: Floats) -> Selectivity:
        uses, omitted = table.get(verb, (0, 0))
        if uses < LEAST_TOKENS:
            note = Kind.FEW_TOKENS(LEAST_TOKENS, "uses with a personal subject")
            return Selectivity(fillers=len(fillers), count=uses, notes=(note,))
        notes: Notes = ()
        if lexicon and lexicon.verbs.befalls_people(resources.counts.word(verb)):
            notes = (Kind.SUBJECT_AFFECTED(),)
        return Selectivity(
            omitted / uses, *omission.wilson(omitted, uses), len(fillers), uses, notes
        )

    nouns = resources.counts.is_a(roles.NOUN)
    return Measure("omission", {"omissions": digest}, nouns, "model", slots, compute)


def bind(resources: Resources, role: str, name: str, options: Options) -> Measure:
    name = choose("measure", name, MEASURES)
    slots = resources.slots_with(options.instruments).nouns(role)
    if name == "pisa":
        return _pisa(resources, options, slots)
    if {"weight", "top", "bottom"} & set(options.given):
        raise OptionError("--weight, --top and --bottom belong to PISA: add --measure pisa.")
    if name == "density":
        return _density(resources, options, slots)
    if options.vectors:
        raise OptionError(f"{name} uses no vectors. Drop --vectors, or add --measure pisa.")
    return _omission(resources, role, slots) if name == "omission" else _sps(resources, name, slots)


def measure_verbs(measure: Measure, verbs: Iterable[int]) -> list[Selectivity]:
    def one(verb: int) -> Selectivity:
        nouns, counts = sparse.row(measure.slots, verb)
        usable = measure.usable[nouns]
        fillers, tokens = int(usable.sum()), int(counts[usable].sum())
        if fillers < 2 and measure.name != "omission":
            result = Selectivity(notes=(Kind.ONE_FILLER() if len(nouns) else Kind.EMPTY_SLOT(),))
        else:
            result = measure.compute(verb, nouns[usable], counts[usable])
        notes = list(result.notes)
        if fillers < POOR_COVERAGE * len(nouns):
            notes.append(Kind.POOR_COVERAGE(fillers, len(nouns), measure.resource))
        if result.value is not None and not measure.has_interval and tokens < THIN_TOKENS:
            notes.append(Kind.TOO_THIN(tokens))
        if result.fillers is None:
            result = result._replace(fillers=fillers, count=tokens)
        return result._replace(notes=tuple(notes))

    return [one(verb) for verb in verbs]
