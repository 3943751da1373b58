"""The methods of thematic fit, by name."""

from verbfit.errors import choose
from verbfit.evidence import Evidence
from verbfit.measures import prototype
from verbfit.measures.events import Method
from verbfit.spaces import plmi


def _plmi_settings(_: Evidence) -> dict[str, object]:
    return {"k": plmi.TYPICAL, "contexts": plmi.CONTEXTS}


METHODS = {
    method.name: method
    for method in (
        Method("bl2010", prototype.bl2010, _plmi_settings),
        Method("cbl2016", prototype.cbl2016, _plmi_settings, uses_given=True),
    )
}


def find_method(name: str) -> Method:
    return METHODS[choose("method", name, METHODS)]


def recommended(*, whole_event: bool) -> Method:
    return METHODS["cbl2016" if whole_event else "bl2010"]
