"""The recipe of a result, as one short string."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from verbfit.version import __version__

if TYPE_CHECKING:
    from verbfit.spaces.resources import Resources


def model_signature(identity: str) -> str:
    return f"verbfit:{__version__}|model:{identity}"


def sign(resources: "Resources", settings: Mapping[str, object]) -> str:
    fields = dict(settings)
    if resources.own_taxonomy and resources.taxonomy:
        fields["taxonomy"] = resources.taxonomy.name
    parts = (f"|{key}:{value}" for key, value in fields.items() if value is not None)
    return model_signature(resources.counts.identity) + "".join(parts)


def settings_in(signature: str) -> dict[str, str]:
    return dict(part.partition(":")[::2] for part in signature.split("|"))
