"""What all the methods of a model share."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from verbfit import roles
from verbfit._util.files import PathLike
from verbfit.errors import OptionError
from verbfit.measures.events import Item
from verbfit.spaces.resources import Resources
from verbfit.store.counts import Counts
from verbfit.words.lemmatiser import Lemmatiser


def listed(names: PathLike | Iterable[PathLike] | None) -> list[str]:
    """One name or several, as a list."""
    if names is None:
        return []
    return [
        os.fspath(name) for name in ([names] if isinstance(names, str | os.PathLike) else names)
    ]


def typed_item(verb: str, noun: str, role: str, given: Mapping[str, str] | None) -> Item:
    role = roles.parse_role(role)
    others = {roles.parse_role(name): word for name, word in (given or {}).items()}
    if role in others or len(others) < len(given or {}):
        raise OptionError("A role is filled twice. Give each role one noun.")
    return Item(verb, role, noun, tuple(sorted(others.items())))


class Base:
    """An open model."""

    def __init__(self, folder: PathLike) -> None:
        self.counts = Counts(Path(folder).expanduser())
        self.resources = Resources(self.counts)

    def _open(
        self, taxonomy: PathLike | None, lemmas: bool, *, base_verbs: bool = False
    ) -> tuple[Resources, Lemmatiser]:
        """The resources under a call's taxonomy, and a reader for its words."""
        return self.resources.with_taxonomy(taxonomy), Lemmatiser(
            self.resources.inflections, lemmas=lemmas, base_verbs=base_verbs
        )
