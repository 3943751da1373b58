"""What all the methods of a model share. The measures are imported only when one is asked for."""

import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from verbfit._util.files import PathLike
from verbfit.store.counts import Counts

if TYPE_CHECKING:
    from verbfit.spaces.resources import Resources
    from verbfit.words.lemmatiser import Lemmatiser


def listed(names: PathLike | Iterable[PathLike] | None) -> list[str]:
    """One name or several, as a list."""
    if names is None:
        return []
    return [
        os.fspath(name) for name in ([names] if isinstance(names, str | os.PathLike) else names)
    ]


class Base:
    """An open model."""

    def __init__(self, folder: PathLike) -> None:
        self.counts = Counts(Path(folder).expanduser())

    @cached_property
    def resources(self) -> "Resources":
        from verbfit.spaces.resources import Resources

        return Resources(self.counts)

    def _open(
        self, taxonomy: PathLike | None, lemmas: bool, *, base_verbs: bool = False
    ) -> tuple["Resources", "Lemmatiser"]:
        """The resources under a call's taxonomy, and a reader for its words."""
        from verbfit.words.lemmatiser import Lemmatiser

        return self.resources.with_taxonomy(taxonomy), Lemmatiser(
            self.resources.inflections, lemmas=lemmas, base_verbs=base_verbs
        )
