"""Loading a spaCy pipeline."""

from collections.abc import Sequence
from typing import Any

from verbfit.errors import OptionError, require
from verbfit.messages import option


def load_pipeline(name: str, exclude: Sequence[str] = ("ner",)) -> Any:
    spacy = require("spacy", "spacy")
    try:
        return spacy.load(name, exclude=list(exclude))
    except (OSError, AttributeError) as error:
        raise OptionError(
            f"Cannot load the spaCy pipeline {name!r}. "
            f"Install it with: python -m spacy download {name}; or name another with "
            f"{option('pipeline')}."
        ) from error
    except ImportError as error:  # Some languages have a tokenizer or a lemmatiser of their own.
        raise OptionError(f"The spaCy pipeline {name!r} lacks a package. {error}") from error
