"""The recipe of a result, as one short string."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from verbfit.version import __version__

if TYPE_CHECKING:
    from verbfit.spaces.resources import Evidence


def sign(evidence: "Evidence", settings: Mapping[str, object]) -> str:
    fields = {"verbfit": __version__, "model": evidence.counts.manifest.identity, **settings}
    if evidence.own_taxonomy and evidence.taxonomy:
        fields["taxonomy"] = evidence.taxonomy.name
    return "|".join(f"{key}:{value}" for key, value in fields.items() if value is not None)
