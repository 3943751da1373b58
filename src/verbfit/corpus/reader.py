"""A corpus as the user named it: its files, how they are read, and whether they made sense."""

import codecs
import logging
import os
from collections.abc import Iterable, Iterator

from verbfit import languages
from verbfit.corpus import sources
from verbfit.corpus.schemes import BUILT_IN, Kind, Scheme
from verbfit.corpus.sources import Shard
from verbfit.corpus.tokens import Report, read_tokens
from verbfit.errors import CorpusError, OptionError
from verbfit.files import PathLike
from verbfit.languages import Language

log = logging.getLogger("verbfit")

#: Past this share of unknown labels, the corpus is in a scheme that verbfit does not know.
MAX_UNKNOWN_LABELS = 0.2


def _recognise_language(sample: Shard | None, scheme: Scheme) -> Language:
    if sample is None:
        return languages.ENGLISH
    tokens, _ = read_tokens(sample, scheme, Language(languages.UNDETERMINED))
    closed = tokens.type[(tokens.kind >= Kind.PRONOUN) | (tokens.kind == Kind.PERSON)]
    return languages.recognise(tokens.types.text(closed).to_list())


class Corpus:
    """Parsed files, with the scheme and the language by which they are counted."""

    def __init__(
        self,
        names: PathLike | Iterable[PathLike],
        *,
        language: str | None = None,
        encoding: str = "utf-8",
    ) -> None:
        try:
            codecs.lookup(encoding)
        except LookupError:
            raise OptionError(f"Unknown encoding {encoding!r}. Try utf-8 or latin-1.") from None
        self._encoding = encoding
        self._paths = sources.find_files([names] if isinstance(names, str | os.PathLike) else names)
        self.size = sum(path.stat().st_size for path in self._paths)
        self.scheme = BUILT_IN
        if language:
            self.language = languages.by_code(language)
        else:
            self.language = _recognise_language(sources.sample(self._paths, encoding), self.scheme)

    def streams(self) -> list[Iterator[Shard]]:
        return sources.streams(self._paths, self._encoding)


def check(report: Report) -> None:
    skipped = report.skipped.total()
    if not report.sentences and not skipped:
        raise CorpusError("The corpus holds no sentences. Check that the files are not empty.")
    if not report.sentences:
        reason = report.skipped.most_common(1)[0][0]
        raise CorpusError(
            f"{report.first[reason]}: {reason}. None of the {skipped:,} sentences can be used. "
            "verbfit needs dependency trees: check that the HEAD and DEPREL columns are filled."
        )
    if report.unknown_labels.total() > MAX_UNKNOWN_LABELS * report.tokens:
        labels = ", ".join(label for label, _ in report.unknown_labels.most_common(8))
        raise CorpusError(
            f"The corpus has unknown dependency labels: {labels}. "
            "verbfit reads Universal Dependencies (v1 or v2) and spaCy's English labels."
        )


def log_faults(report: Report) -> None:
    for reason, count in report.skipped.items():
        log.warning("Sentences skipped, %s: %d (first: %s)", reason, count, report.first[reason])
    if report.without_lemma:
        log.warning("%d tokens have no lemma; their forms were used.", report.without_lemma)
    if report.unknown_labels:
        labels = ", ".join(f"{label} ({n})" for label, n in report.unknown_labels.most_common(8))
        log.warning("Unknown labels, which give no arcs: %s", labels)
