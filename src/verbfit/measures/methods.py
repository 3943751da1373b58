"""The methods of thematic fit, by name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from verbfit.errors import OptionError, choose
from verbfit.lexicon.model import has_lexicon, open_lexicon
from verbfit.lexicon.stored import is_bundled
from verbfit.measures import blend, coercion, expectations, language_model, prototype, resnik
from verbfit.measures.causal import open_model
from verbfit.measures.events import Answer, Event
from verbfit.measures.options import Options
from verbfit.measures.vf1 import score as vf1
from verbfit.measures.vf2 import answers as vf2
from verbfit.measures.vf3 import encoder
from verbfit.reading.stimulus import Stimulus
from verbfit.spaces import plmi
from verbfit.spaces.base import Space
from verbfit.spaces.resources import Resources

Scorer = Callable[[Resources, Options, Sequence[Event], Sequence[Stimulus]], list[Answer]]
Settings = Callable[[Resources, Options], Mapping[str, object]]


@dataclass(frozen=True)
class Method:
    """A way to score events."""

    name: str
    #: None for `vf3`, which reads again with parts left out, and so is run by `query/judging`.
    score: Scorer | None
    #: What its scores depend on beside the counts, for the signature.
    settings: Settings
    #: The options that it takes, of `vectors`, `weight` and `lm`.
    options: tuple[str, ...] = ()
    #: The words that must be in the model: `target`, `all`, or `none`. With `nearest`, an unknown
    #: word's nearest known one stands in, and another argument that has none is left out. With
    #: `lexicon`, a noun may also be one that only the event lexicon has. With `text`, the lexicon
    #: or the encoder must know them.
    needs: str = "target"

    @property
    def gives_verdicts(self) -> bool:
        return self.name in ("vf2", "vf3")

    @property
    def exact(self) -> bool:
        """Whether it is worked out from the counts in double precision, given no other vectors."""
        return self.needs in ("target", "all")


def _once_each(
    score: Callable[[Sequence[Event]], list[Answer]], events: Sequence[Event]
) -> list[Answer]:
    distinct = list(dict.fromkeys(events))
    answers = dict(zip(distinct, score(distinct), strict=True))
    return [answers[event] for event in events]


def _plain(score: Callable[[Resources, Sequence[Event]], list[Answer]]) -> Scorer:
    return lambda resources, _, events, __: _once_each(partial(score, resources), events)


def _space(resources: Resources, options: Options) -> Space:
    return resources.space(options.vectors or "plmi")


def _in_space(score: Callable[[Resources, Space, Sequence[Event]], list[Answer]]) -> Scorer:
    return lambda resources, options, events, _: _once_each(
        partial(score, resources, _space(resources, options)), events
    )


def _erk2010(
    resources: Resources, options: Options, events: Sequence[Event], stimuli: Sequence[Stimulus]
) -> list[Answer]:
    score = partial(prototype.erk2010, weight=options.weight)
    return _in_space(score)(resources, options, events, stimuli)


def _lm(
    resources: Resources, options: Options, _: Sequence[Event], stimuli: Sequence[Stimulus]
) -> list[Answer]:
    return language_model.score_stimuli(
        options.lm, stimuli, english=resources.counts.language.is_english
    )


def _derived(resources: Resources, _: Options) -> dict[str, object]:
    return {"derived": resources.derived_identity}


def _with_lexicon(resources: Resources, options: Options) -> dict[str, object]:
    return {"lexicon": open_lexicon(resources).identity, **_derived(resources, options)}


def _with_encoder(resources: Resources, options: Options) -> dict[str, object]:
    if not resources.counts.language.is_english:
        raise OptionError("vf3 reads only English. Use --method vf2 or vf1.")
    return {"encoder": encoder.checksum(), **_with_lexicon(resources, options)}


def _vectors(resources: Resources, options: Options) -> dict[str, object]:
    return {"vectors": _space(resources, options).name}


def _prototypes(resources: Resources, options: Options) -> dict[str, object]:
    return {"k": plmi.TYPICAL, **_vectors(resources, options)}


def _exemplars(resources: Resources, options: Options) -> dict[str, object]:
    return {"weight": options.weight, **_vectors(resources, options)}


def _classes(resources: Resources, _: Options) -> dict[str, object]:
    return {"taxonomy": resources.require_taxonomy("resnik").name}


def _language_model(_: Resources, options: Options) -> dict[str, object]:
    return {"lm": open_model(options.lm).identity}


def _helpers(resources: Resources, options: Options) -> dict[str, object]:
    if not (options.vectors or options.lm):
        raise OptionError("blend needs something to blend with. Add --vectors or --lm.")
    settings = _derived(resources, options)
    if options.vectors:
        settings |= _vectors(resources, options)
    return settings | (_language_model(resources, options) if options.lm else {})


def _lexicon_and_helpers(resources: Resources, options: Options) -> dict[str, object]:
    return _with_lexicon(resources, options) | _helpers(resources, options)


METHODS = {
    method.name: method
    for method in (
        Method("vf3", None, _with_encoder, needs="text"),
        Method("vf2", _plain(vf2.score), _with_lexicon, needs="lexicon"),
        Method("vf1", _plain(vf1.score), _derived, needs="nearest"),
        Method("coercion", _plain(coercion.with_vf1), _derived, needs="nearest"),
        Method("vf2-coercion", _plain(coercion.with_vf2), _with_lexicon, needs="lexicon"),
        Method("bl2010", _in_space(prototype.bl2010), _prototypes, ("vectors",)),
        Method("cbl2016", _in_space(prototype.cbl2016), _prototypes, ("vectors",), "all"),
        Method("lenci2011", _in_space(expectations.lenci2011), _prototypes, ("vectors",), "all"),
        Method("greenberg2015", _in_space(expectations.greenberg2015), _vectors, ("vectors",)),
        Method("erk2010", _erk2010, _exemplars, ("vectors", "weight")),
        Method("resnik", _plain(resnik.resnik), _classes),
        Method("lm", _lm, _language_model, ("lm",), "none"),
        Method("blend", blend.with_vf1, _helpers, ("vectors", "lm"), "nearest"),
        Method("vf2-blend", blend.with_vf2, _lexicon_and_helpers, ("vectors", "lm"), "lexicon"),
    )
}


def find_method(name: str) -> Method:
    return METHODS[choose("method", name, METHODS)]


def recommended(resources: Resources) -> Method:
    counts = resources.counts
    if has_lexicon(resources) and counts.language.is_english and is_bundled(counts.manifest):
        return METHODS["vf3"]
    return for_bare_events(resources)


def for_bare_events(resources: Resources) -> Method:
    """The best method that can rank thousands of nouns at once."""
    return METHODS["vf2" if has_lexicon(resources) else "vf1"]


def by_column(resources: Resources, names: Sequence[str]) -> dict[str, Method]:
    """The chosen methods, by the name of their column."""
    chosen = {method.name: method for method in map(find_method, names)}
    return chosen or {"fit": recommended(resources)}


def everyday(resources: Resources) -> list[str]:
    """The methods that need nothing but the model."""
    usable = (m for m in METHODS.values() if m.needs != "lexicon" or has_lexicon(resources))
    names = [method.name for method in usable if "lm" not in method.options]
    return [name for name in names if name != "vf3" or recommended(resources).name == name]


def settings_of(
    resources: Resources, options: Options, methods: Sequence[Method]
) -> dict[str, object]:
    """What the methods' scores depend on. An option that none of them uses is refused."""
    names = "+".join(method.name for method in methods)
    for option in options.given:
        if not any(option in method.options for method in methods):
            takers = ", ".join(name for name, method in METHODS.items() if option in method.options)
            raise OptionError(
                f"{names} does not use --{option}. Drop it, or pick a --method: {takers}."
            )
    settings: dict[str, object] = {"method": names}
    for method in methods:
        settings |= method.settings(resources, options)
    return settings
