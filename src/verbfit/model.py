"""The Python interface. Each command of the command line is a function or a method here."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from verbfit import roles, scoring, stimuli, store
from verbfit.cache import cache_folder
from verbfit.counts import Counts
from verbfit.errors import NoScoreError, OptionError, at_least
from verbfit.evidence import Evidence
from verbfit.files import PathLike
from verbfit.lexicon import Lexicon
from verbfit.measures import methods
from verbfit.measures.events import Method
from verbfit.scoring import Score
from verbfit.signature import sign
from verbfit.stimuli import Item
from verbfit.tables.read import TableLike, read_table

log = logging.getLogger("verbfit")


def _methods(names: str | Sequence[str] | None, *, whole_event: bool) -> dict[str, Method]:
    """The chosen methods, by the name of their column."""
    if not names:
        return {"fit": methods.recommended(whole_event=whole_event)}
    chosen = map(methods.find_method, [names] if isinstance(names, str) else names)
    return {method.name: method for method in chosen}


def _item(verb: str, noun: str, role: str, given: Mapping[str, str] | None) -> Item:
    role = roles.parse_role(role)
    others = {roles.parse_role(name): word for name, word in (given or {}).items()}
    if role in others or len(others) < len(given or {}):
        raise OptionError("A role is filled twice. Give each role one noun.")
    return Item(verb, role, noun, tuple(sorted(others.items())))


class Model:
    """What the verbs of one corpus expect of their arguments. Get one from `load` or `build`."""

    def __init__(self, folder: PathLike) -> None:
        self.counts = Counts(Path(folder).expanduser())
        self._evidence = Evidence(self.counts)

    def __repr__(self) -> str:
        manifest = self.counts.manifest
        return (
            f"<verbfit.Model {manifest.identity}: {manifest.language}, {manifest.tokens:,} tokens>"
        )

    def fit(
        self,
        verb: str,
        noun: str,
        role: str,
        given: Mapping[str, str] | None = None,
        *,
        method: str | None = None,
        lemmas: bool = False,
    ) -> Score:
        """How well `noun` fits a role of `verb`; higher is better.

        Args:
            verb: The verb, in any form.
            noun: The filler, in any form, or a phrase.
            role: Its role, such as `patient` or `prep:with`.
            given: The event's other arguments, by role.
            method: By default, the recommended one.
            lemmas: Take the words exactly as typed.

        Raises:
            NoScoreError: A word is unknown, or the slot has no fillers.
        """
        item = _item(verb, noun, role, given)
        chosen = list(_methods(method, whole_event=bool(given)).values())
        lexicon = Lexicon(self.counts, lemmas=lemmas)
        lexicon.require(verb, roles.VERB)
        for word in (noun, *(word for _, word in item.given if chosen[0].uses_given)):
            lexicon.require(word, roles.NOUN)
        found = scoring.find_words(lexicon, item)
        [[value]], [note] = scoring.score_found(self._evidence, [found], chosen)
        if value is None:
            raise NoScoreError(f"No score: {note}. Try another word or role, or a larger corpus.")
        return Score(value, note or "", scoring.sign_methods(self._evidence, lexicon, chosen))

    def score(
        self,
        table: TableLike,
        method: str | Sequence[str] | None = None,
        *,
        target: str | None = None,
        lemmas: bool = False,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> pl.DataFrame:
        """The rows of `table`, with a column of scores per method, a signature and a note.

        Args:
            table: A CSV, TSV or xlsx file, a data frame, a dict of columns or a list of rows.
            method: One or several; by default the recommended one, in a column named `fit`.
            target: The role to score in a wide table; by default the patient.
            lemmas: Take the words exactly as typed.
            encoding: The file's encoding, if it is not recognised.
            sheet: The sheet of a workbook that has several tables.
        """
        source = read_table(table, stimuli.is_header, encoding, sheet)
        items = stimuli.read_stimuli(source, target)
        chosen = _methods(method, whole_event=items.target is not None)
        lexicon = Lexicon(self.counts, lemmas=lemmas)
        found = [scoring.find_words(lexicon, item) for item in items.items]
        scores, notes = scoring.score_found(self._evidence, found, list(chosen.values()))
        signature = scoring.sign_methods(
            self._evidence, lexicon, list(chosen.values()), target=items.target
        )
        columns = {
            name: pl.Series(column, dtype=pl.Float64)
            for name, column in zip(chosen, scores, strict=True)
        }
        columns["signature"] = pl.Series([signature] * len(found), dtype=pl.String)
        columns["note"] = pl.Series(notes, dtype=pl.String)
        return scoring.append_columns(source.frame, columns)

    def fillers(
        self, verb: str, role: str, *, top: int | None = None, lemmas: bool = False
    ) -> pl.DataFrame:
        """Every noun attested in a role of `verb`, best first: `noun`, `count`, `plmi`."""
        at_least(1, top=top)
        role = roles.parse_role(role)
        head, note = Lexicon(self.counts, lemmas=lemmas).require(verb, roles.VERB)
        if note:
            log.warning(note)
        slot = self._evidence.slots.nouns(role)[[head]]
        if not slot.nnz:
            raise NoScoreError(
                f"'{self.counts.word(head)}' has no {role} fillers. Try another role."
            )
        table = pl.DataFrame(
            {
                "noun": self.counts.words["word"].gather(slot.indices),
                "count": slot.data.astype(int),
                "plmi": self._evidence.plmi.weigh(slot),
            }
        )
        signature = sign(self.counts, {"verb": self.counts.word(head), "role": role})
        return table.sort("plmi", "noun", descending=[True, False])[:top].with_columns(
            signature=pl.lit(signature)
        )

    def info(self) -> dict[str, Any]:
        """What the model is: its identity, size, and arcs by relation."""
        manifest = self.counts.manifest
        arcs: dict[str, int] = {}
        for relation, count in manifest.arcs.items():
            family = relation.partition(":")[0] + ":*" * (":" in relation)
            arcs[family] = arcs.get(family, 0) + count
        return {
            "signature": sign(self.counts, {}),
            "path": str(self.counts.folder),
            "format_version": store.FORMAT,
            "language": manifest.language,
            "tokens": manifest.tokens,
            "sentences": manifest.sentences,
            "min_count": manifest.min_count,
            "verbs": int(self.counts.is_a(roles.VERB).sum()),
            "nouns": int(self.counts.is_a(roles.NOUN).sum()),
            "arcs": dict(sorted(arcs.items(), key=lambda pair: not roles.is_argument(pair[0]))),
            "skipped": manifest.skipped,
            "cache": str(cache_folder()),
        }


def load(model: PathLike | None = None) -> Model:
    """Open the model in a folder; by default, the bundled English one."""
    return Model(store.BUNDLED if model is None else model)


def build(
    corpus: PathLike | Iterable[PathLike],
    output: PathLike,
    *,
    min_count: int = 5,
    jobs: int | None = None,
    language: str | None = None,
    encoding: str = "utf-8",
) -> Model:
    """Count a parsed corpus into a model folder, and open it.

    Args:
        corpus: Files, folders or patterns; plain or compressed.
        output: A new folder, or a model to replace.
        min_count: The least frequency of a word.
        jobs: How many cores to use; by default, all.
        language: A code such as `en`; by default it is recognised.
        encoding: The encoding of the files.
    """
    from verbfit.corpus.build import build_model

    build_model(
        corpus, output, min_count=min_count, jobs=jobs, language=language, encoding=encoding
    )
    return load(output)
