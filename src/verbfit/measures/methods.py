"""The methods of thematic fit, by name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from verbfit.errors import OptionError, choose
from verbfit.measures import (
    blend,
    coercion,
    expectations,
    language_model,
    prototype,
    resnik,
)
from verbfit.measures.events import Answer, Event, Item
from verbfit.measures.vf1 import score as recommended
from verbfit.spaces import plmi
from verbfit.spaces.resources import Evidence

RECOMMENDED = "vf1"
Scorer = Callable[[Evidence, Sequence[Event], Sequence[Item]], list[Answer]]


@dataclass(frozen=True)
class Method:
    """A way to score events."""

    name: str
    score: Scorer
    #: What its scores depend on beside the model, for the signature.
    settings: Callable[[Evidence], Mapping[str, object]] = lambda _: {}
    #: The options that it takes, of `vectors`, `weight` and `lm`.
    options: tuple[str, ...] = ()
    #: The words that must be in the model: `target`, `all`, or `none`. With `nearest`, an unknown
    #: word's nearest known one stands in, and another argument that has none is left out.
    needs: str = "target"


def _on_events(score: Callable[[Evidence, Sequence[Event]], list[Answer]]) -> Scorer:
    def scorer(evidence: Evidence, events: Sequence[Event], _: Sequence[Item]) -> list[Answer]:
        distinct = list(dict.fromkeys(events))
        answers = dict(zip(distinct, score(evidence, distinct), strict=True))
        return [answers[event] for event in events]

    return scorer


def _lm(evidence: Evidence, _: Sequence[Event], items: Sequence[Item]) -> list[Answer]:
    name = evidence.lm or language_model.DEFAULT
    return language_model.score_items(name, items, english=evidence.counts.language.is_english)


def _space(evidence: Evidence) -> dict[str, object]:
    return {"vectors": evidence.space("plmi").name}


def _prototypes(evidence: Evidence) -> dict[str, object]:
    return {"k": plmi.TYPICAL, **_space(evidence)}


def _exemplars(evidence: Evidence) -> dict[str, object]:
    return {"weight": evidence.weight, **_space(evidence)}


def _classes(evidence: Evidence) -> dict[str, object]:
    return {"taxonomy": evidence.require_taxonomy("resnik").name}


def _language_model(evidence: Evidence) -> dict[str, object]:
    return {"lm": language_model.identity(evidence.lm or language_model.DEFAULT)}


def _helpers(evidence: Evidence) -> dict[str, object]:
    if not (evidence.vectors or evidence.lm):
        raise OptionError("blend needs something to blend with. Add --vectors or --lm.")
    return (_space(evidence) if evidence.vectors else {}) | (
        _language_model(evidence) if evidence.lm else {}
    )


METHODS = {
    method.name: method
    for method in (
        Method(RECOMMENDED, _on_events(recommended.vf1), needs="nearest"),
        Method("coercion", _on_events(coercion.coercion), needs="nearest"),
        Method("bl2010", _on_events(prototype.bl2010), _prototypes, ("vectors",)),
        Method("cbl2016", _on_events(prototype.cbl2016), _prototypes, ("vectors",), "all"),
        Method("lenci2011", _on_events(expectations.lenci2011), _prototypes, ("vectors",), "all"),
        Method("greenberg2015", _on_events(expectations.greenberg2015), _space, ("vectors",)),
        Method("erk2010", _on_events(prototype.erk2010), _exemplars, ("vectors", "weight")),
        Method("resnik", _on_events(resnik.resnik), _classes),
        Method("lm", _lm, _language_model, ("lm",), "none"),
        Method("blend", blend.blend, _helpers, ("vectors", "lm"), "nearest"),
    )
}


def find_method(name: str) -> Method:
    return METHODS[choose("method", name, METHODS)]


def everyday() -> list[str]:
    """The methods that need nothing but the model."""
    return [name for name, method in METHODS.items() if "lm" not in method.options]


def settings_of(evidence: Evidence, methods: Sequence[Method]) -> dict[str, object]:
    """What the methods' scores depend on. An option that none of them uses is refused."""
    names = "+".join(method.name for method in methods)
    given = {"vectors": evidence.vectors, "weight": evidence.weight != "uni", "lm": evidence.lm}
    for option in filter(given.get, given):
        if not any(option in method.options for method in methods):
            takers = ", ".join(name for name, method in METHODS.items() if option in method.options)
            raise OptionError(
                f"{names} does not use --{option}. Drop it, or pick a --method: {takers}."
            )
    settings: dict[str, object] = {"method": names}
    for method in methods:
        settings |= method.settings(evidence)
    return settings
