"""The methods of thematic fit, by name."""

from collections.abc import Sequence

from verbfit.errors import OptionError, choose
from verbfit.evidence import Evidence
from verbfit.measures import prototype, resnik
from verbfit.measures.events import Method
from verbfit.spaces import plmi


def _prototypes(evidence: Evidence) -> dict[str, object]:
    return {"k": plmi.TYPICAL, "vectors": evidence.space("plmi").name}


def _exemplars(evidence: Evidence) -> dict[str, object]:
    return {"weight": evidence.weight, "vectors": evidence.space("plmi").name}


def _classes(evidence: Evidence) -> dict[str, object]:
    return {"taxonomy": evidence.require_taxonomy("resnik").name}


METHODS = {
    method.name: method
    for method in (
        Method("bl2010", prototype.bl2010, _prototypes, ("vectors",)),
        Method("cbl2016", prototype.cbl2016, _prototypes, ("vectors",), uses_given=True),
        Method("erk2010", prototype.erk2010, _exemplars, ("vectors", "weight")),
        Method("resnik", resnik.resnik, _classes),
    )
}


def find_method(name: str) -> Method:
    return METHODS[choose("method", name, METHODS)]


def everyday() -> list[str]:
    """The methods that need nothing but the model."""
    return list(METHODS)


def recommended(*, whole_event: bool) -> Method:
    return METHODS["cbl2016" if whole_event else "bl2010"]


def settings_of(evidence: Evidence, methods: Sequence[Method]) -> dict[str, object]:
    """What the methods' scores depend on. An option that none of them uses is refused."""
    settings: dict[str, object] = {"method": "+".join(method.name for method in methods)}
    for method in methods:
        settings |= method.settings(evidence)
    for option, given in (("vectors", evidence.vectors), ("weight", evidence.weight != "uni")):
        if given and not any(option in method.options for method in methods):
            raise OptionError(
                f"{settings['method']} does not use --{option}. Drop it, or pick another --method."
            )
    return settings
