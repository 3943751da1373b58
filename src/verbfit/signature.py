"""The recipe of a result, as one short string."""

import re
from collections.abc import Mapping

from verbfit.counts import Counts
from verbfit.version import __version__

#: Finds a signature in a file, and so tells verbfit's own output from a user's file.
PATTERN = re.compile(rb"verbfit:\d[^|\s]*\|")


def sign(counts: Counts, settings: Mapping[str, object]) -> str:
    fields = {"verbfit": __version__, "model": counts.manifest.identity, **settings}
    return "|".join(f"{key}:{value}" for key, value in fields.items() if value is not None)
