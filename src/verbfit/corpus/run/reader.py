"""A corpus as the user named it: its shards, the rules for them, and whether they made sense."""

import codecs
import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from verbfit import languages
from verbfit._util.files import PathLike
from verbfit.corpus.raw.parsing import Parser
from verbfit.corpus.read import inputs, layouts, schemes, sources
from verbfit.corpus.read.schemes import Kind, Scheme
from verbfit.corpus.read.sources import Shard
from verbfit.corpus.read.tokens import Report, read_tokens
from verbfit.corpus.run.partial import Partial, count_shard
from verbfit.errors import CorpusError, OptionError, choose
from verbfit.languages import Language

log = logging.getLogger("verbfit")

#: Past this share of unknown labels, the corpus is in a scheme that verbfit does not know.
MAX_UNKNOWN_LABELS = 0.2
MAX_SKIPPED = 0.1
#: So many bad sentences are forgiven in a corpus of any size.
_FEW = 5


@dataclass(frozen=True)
class Rules:
    """All that a worker needs to count a shard."""

    scheme: Scheme
    language: Language
    semantic: bool
    parser: Parser

    def count(self, shard: Shard, keep_text: bool = False) -> Partial:
        if self.semantic and not shard.layout.has_semantic_roles:
            raise CorpusError(
                f"{shard.origins[0].name} has no semantic roles. Leave it out, or add --roles "
                "syntax."
            )
        shard = self.parser(shard) if shard.layout == layouts.TEXT else shard
        return count_shard(
            shard, self.scheme, self.language, semantic=self.semantic, keep_text=keep_text
        )


def check_encoding(encoding: str) -> None:
    try:
        "".encode(codecs.lookup(encoding).name)
    except LookupError:
        raise OptionError(f"Unknown encoding {encoding!r}. Try utf-8 or latin-1.") from None


def _recognise_language(sample: Shard, scheme: Scheme) -> Language:
    tokens, report = read_tokens(sample.opening(), scheme, Language(languages.UNDETERMINED))
    if report.tokens > 1000:
        _check_labels(report)  # Rather than after the whole corpus.
    closed = tokens.type[(tokens.kind >= Kind.PRONOUN) | (tokens.kind == Kind.PERSON)]
    words = tokens.types.text(closed).to_list()
    # With no function words to go by, only letters outside ASCII speak against English.
    return languages.recognise(words or [w for w in tokens.types.lemmas if not w.isascii()][2:])


class Corpus:
    """Files of parsed or raw text. Its first shard decides what the options leave open."""

    def __init__(
        self,
        names: PathLike | Iterable[PathLike],
        *,
        layout: str | None = None,
        scheme: PathLike | None = None,
        language: str | None = None,
        encoding: str = "utf-8",
        roles: str | None = None,
        parser: Parser | None = None,
    ) -> None:
        check_encoding(encoding)
        named = layouts.parse_layout(layout) if layout else None
        labels, parser = (
            schemes.read_scheme(scheme) if scheme else schemes.BUILT_IN,
            parser or Parser(),
        )
        files = inputs.find_inputs(inputs.expand(names), raw=named == layouts.TEXT)
        self.size = sum(file.size for file in files) or None
        self.streams = sources.streams(files, named, encoding)
        first = self._peek()
        if first is None:
            raise CorpusError("The corpus holds no sentences. Check that the files are not empty.")

        self.is_raw = first.layout == layouts.TEXT
        code = language or (parser.language if self.is_raw else None)
        spoken = languages.by_code(code) if code else _recognise_language(first, labels)
        semantic = (
            choose("--roles", roles, ("syntax", "semantic")) == "semantic"
            if roles
            else first.layout.has_semantic_roles
        )
        self.rules = Rules(labels, spoken, semantic, parser)

    def _peek(self) -> Shard | None:
        for number, stream in enumerate(self.streams):
            if first := next(stream, None):
                self.streams[number] = _put_back([first], stream)
                return first
        return None


def _put_back(held: list[Shard], rest: Iterator[Shard]) -> Iterator[Shard]:
    yield held.pop()
    yield from rest


def _check_labels(report: Report) -> None:
    if report.unknown_labels.total() > MAX_UNKNOWN_LABELS * report.tokens:
        labels = ", ".join(label for label, _ in report.unknown_labels.most_common(8))
        raise CorpusError(
            f"The corpus has unknown dependency labels: {labels}. verbfit knows those of Universal "
            "Dependencies, spaCy's English pipelines and CoNLL-2008; name others with --scheme."
        )


def check(report: Report, max_skipped: float = MAX_SKIPPED) -> None:
    """Refuse a corpus that was mostly not understood, and log what was left out of any other."""
    skipped, total = report.skipped.total(), report.skipped.total() + report.sentences
    if not total:
        raise CorpusError("The corpus holds no sentences. Check that the files are not empty.")
    if not report.sentences or skipped > max(_FEW * (max_skipped > 0), max_skipped * total):
        reason = report.skipped.most_common(1)[0][0]
        advice = "raise --max-skipped" if report.sentences else "give a --scheme that allows it"
        raise CorpusError(
            f"{report.first[reason]}: {reason}. {skipped:,} of {total:,} sentences cannot be used. "
            f"Check the layout, and mend the file or {advice}."
        )
    _check_labels(report)
    for reason, count in report.skipped.items():
        log.warning("Sentences skipped, %s: %d (first: %s)", reason, count, report.first[reason])
    if report.without_lemma:
        log.warning("%d tokens have no lemma; their forms were used.", report.without_lemma)
    if report.unknown_labels:
        labels = ", ".join(f"{label} ({n})" for label, n in report.unknown_labels.most_common(8))
        log.warning("Unknown labels, which give no arcs: %s", labels)
