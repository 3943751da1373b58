"""Errors that a user can act on. Each message names the bad value and the next step."""

import importlib
from collections.abc import Collection
from types import ModuleType

from verbfit.messages import option


class VerbfitError(Exception):
    """The root of all errors raised for bad input."""


class OptionError(VerbfitError, ValueError):
    """An option has a value that is not allowed, or clashes with another."""


class CorpusError(VerbfitError):
    """A corpus cannot be read or gives no counts."""


class ModelError(VerbfitError):
    """A model folder is missing, damaged or in use."""


class TableError(VerbfitError):
    """A table, word list or other data file cannot be read or written."""


class NoScoreError(VerbfitError):
    """The model has no evidence on which to answer a single query."""


class UnknownWordError(NoScoreError):
    """A word of a single query is not in the model."""


def choose(what: str, value: str, choices: Collection[str]) -> str:
    """Return `value` in lower case if it is one of `choices`; else list them."""
    if (choice := value.strip().lower()) not in choices:
        raise OptionError(f"Unknown {what} {value!r}. Choose from: {', '.join(choices)}.")
    return choice


def at_least(least: int, **options: int | None) -> None:
    """Refuse any of `options` that is given and below `least`."""
    for name, value in options.items():
        if value is not None and value < least:
            named = option(name.replace("_", "-"))
            raise OptionError(f"{named} must be {least} or more, not {value}.")


def require(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise VerbfitError(
            f"This needs {module}, which cannot be imported ({error}). "
            f'In your copy of verbfit, run: pip install ".[{extra}]"'
        ) from error
