"""The recipe of a result, as one short string."""

from collections.abc import Mapping

from verbfit.spaces.resources import Resources
from verbfit.version import __version__


def sign(resources: Resources, settings: Mapping[str, object]) -> str:
    fields = {"verbfit": __version__, "model": resources.counts.identity, **settings}
    if resources.own_taxonomy and resources.taxonomy:
        fields["taxonomy"] = resources.taxonomy.name
    return "|".join(f"{key}:{value}" for key, value in fields.items() if value is not None)


def settings_in(signature: str) -> dict[str, str]:
    return dict(part.partition(":")[::2] for part in signature.split("|"))
