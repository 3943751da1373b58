"""The Python interface. Each command of the command line is a function or a method here."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from verbfit import roles
from verbfit._util.files import PathLike, cache_folder
from verbfit.errors import NoScoreError, OptionError, at_least
from verbfit.measures import methods
from verbfit.measures.events import Item
from verbfit.measures.methods import Method
from verbfit.measures.selectivity import bind
from verbfit.query import listing, scoring, stimuli
from verbfit.query.scoring import Score
from verbfit.query.signature import sign
from verbfit.spaces.resources import Evidence
from verbfit.store import folder as store
from verbfit.store.counts import Counts
from verbfit.tables.columns import append_columns
from verbfit.tables.read import TableLike, read_table
from verbfit.words.lemmatiser import Lexicon

if TYPE_CHECKING:
    from verbfit.workbench.explain import Explanation


def _listed(names: PathLike | Iterable[PathLike] | None) -> list[str]:
    """One name or several, as a list."""
    if names is None:
        return []
    return [
        os.fspath(name) for name in ([names] if isinstance(names, str | os.PathLike) else names)
    ]


def _methods(names: str | Sequence[str] | None) -> dict[str, Method]:
    """The chosen methods, by the name of their column."""
    chosen = map(methods.find_method, _listed(names))
    return {method.name: method for method in chosen} or {
        "fit": methods.find_method(methods.RECOMMENDED)
    }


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
        vectors: PathLike | None = None,
        taxonomy: PathLike | None = None,
        weight: str = "uni",
        lm: str | None = None,
        lemmas: bool = False,
    ) -> Score:
        """How well `noun` fits a role of `verb`; higher is better.

        Args:
            verb: The verb, in any form.
            noun: The filler, in any form, or a phrase.
            role: Its role, such as `patient` or `prep:with`.
            given: The event's other arguments, by role.
            method: By default, the recommended one.
            vectors: A space in place of the method's own: a file, a spaCy pipeline, `svd`.
            taxonomy: A table or `wn:LEXICON`, in place of WordNet 3.0.
            weight: The fillers' weight in `erk2010`.
            lm: A Hugging Face causal model, for `lm` and `blend`.
            lemmas: Take the words exactly as typed.

        Raises:
            NoScoreError: A word is unknown, or the slot has no fillers.
        """
        evidence = Evidence(self.counts, vectors=vectors, taxonomy=taxonomy, weight=weight, lm=lm)
        item = _item(verb, noun, role, given)
        chosen, lexicon = list(_methods(method).values()), Lexicon(self.counts, lemmas=lemmas)
        signature = scoring.sign_methods(evidence, lexicon, chosen)
        if (needs := chosen[0].needs) != "none":
            scoring.require_event(evidence, lexicon, item, nearest=needs == "nearest")
        [[value]], [note] = scoring.score_items(evidence, lexicon, [item], chosen)
        if value is None:
            raise NoScoreError(f"No score: {note}. Try another word or role, or a larger corpus.")
        return Score(value, note or "", signature)

    def score(
        self,
        table: TableLike,
        method: str | Sequence[str] | None = None,
        *,
        target: str | None = None,
        details: bool = False,
        vectors: PathLike | None = None,
        taxonomy: PathLike | None = None,
        weight: str = "uni",
        lm: str | None = None,
        lemmas: bool = False,
        pipeline: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> pl.DataFrame:
        """The rows of `table`, with a column of scores per method, a signature and a note.

        Args:
            table: A CSV, TSV or xlsx file, a data frame, a dict of columns or a list of rows.
            method: One or several; by default the recommended one, in a column named `fit`.
            target: The role to score in a wide table; by default the patient.
            details: Add an interval, the percentile in the slot, counts, frequencies and lengths.
            vectors: A space in place of the method's own: a file, a spaCy pipeline, `svd`.
            taxonomy: A table or `wn:LEXICON`, in place of WordNet 3.0.
            weight: The fillers' weight in `erk2010`.
            lm: A Hugging Face causal model, for `lm` and `blend`.
            lemmas: Take the words exactly as typed.
            pipeline: The spaCy pipeline for sentences; by default `en_core_web_sm`.
            encoding: The file's encoding, if it is not recognised.
            sheet: The sheet of a workbook that has several tables.
        """
        evidence = Evidence(self.counts, vectors=vectors, taxonomy=taxonomy, weight=weight, lm=lm)
        source = read_table(table, stimuli.is_header, encoding, sheet)
        items = stimuli.read_stimuli(source, self.counts.language, target, pipeline)
        chosen = _methods(method)
        lexicon = Lexicon(self.counts, lemmas=lemmas, base_verbs=bool(items.pipeline))
        signature = scoring.sign_methods(evidence, lexicon, list(chosen.values()), **items.settings)
        scores, notes = scoring.score_items(evidence, lexicon, items.items, list(chosen.values()))
        columns = {
            name: pl.Series(column, dtype=pl.Float64)
            for name, column in zip(chosen, scores, strict=True)
        }
        columns["signature"] = pl.Series([signature] * len(notes), dtype=pl.String)
        columns["note"] = pl.Series(notes, dtype=pl.String)
        columns |= items.found()
        if details:
            from verbfit.workbench.details import details as detail

            ours = next(
                (name for name, own in chosen.items() if own.name == methods.RECOMMENDED), None
            )
            columns |= detail(evidence, lexicon, items.items, ours)
        return append_columns(source.frame, columns)

    def fillers(
        self,
        word: str,
        role: str,
        *,
        top: int | None = None,
        inverse: bool = False,
        instruments: str = "with+use",
        taxonomy: PathLike | None = None,
        lemmas: bool = False,
    ) -> pl.DataFrame:
        """Every noun attested in a role of a verb, best first: `noun`, `count`, `plmi`.

        With `inverse`, `word` is a noun, and the rows are the verbs that take it in that role.
        """
        at_least(1, top=top)
        evidence = Evidence(self.counts, taxonomy=taxonomy, instruments=instruments)
        lexicon = Lexicon(self.counts, lemmas=lemmas)
        return listing.fillers(evidence, lexicon, word, roles.parse_role(role), inverse=inverse)[
            :top
        ]

    def selectivity(
        self,
        verbs: str | Iterable[str] | None,
        role: str,
        *,
        measure: str = "density",
        weight: str = "uni",
        top: int | None = None,
        bottom: int | None = None,
        instruments: str = "with+use",
        vectors: PathLike | None = None,
        taxonomy: PathLike | None = None,
        lemmas: bool = False,
    ) -> pl.DataFrame:
        """How narrow each verb's slot is, so how recoverable an omitted argument is.

        Args:
            verbs: One verb or several; None for every verb that has the role.
            role: The slot.
            measure: `density`, which does not drift with frequency; `sps`, `sps-word` or `pisa`.
            weight: For `pisa`: `uni`, `frq`, `idf`, `lmi` or `ent`.
            top: For `pisa`: keep only this many fillers, those of highest weight.
            bottom: Likewise, those of lowest weight.
            instruments: What counts as one: `with+use`, `with`, `first-sense` or `unfiltered`.
            vectors: A space in place of `svd`: a file, a spaCy pipeline, `plmi`.
            taxonomy: A table or `wn:LEXICON`, in place of WordNet 3.0.
            lemmas: Take the verbs exactly as typed.
        """
        role = roles.parse_role(role)
        evidence = Evidence(
            self.counts, vectors=vectors, taxonomy=taxonomy, weight=weight, instruments=instruments
        )
        bound = bind(evidence, role, measure, top, bottom)
        listed = None if verbs is None else _listed(verbs)
        return listing.selectivity(
            evidence, Lexicon(self.counts, lemmas=lemmas), listed, role, bound
        )

    def explain(
        self,
        verb: str,
        noun: str,
        role: str,
        given: Mapping[str, str] | None = None,
        *,
        taxonomy: PathLike | None = None,
        lemmas: bool = False,
    ) -> "Explanation":
        """Why `fit` gives its score, with a paragraph for a methods section."""
        from verbfit.workbench.explain import explain

        lexicon = Lexicon(self.counts, lemmas=lemmas)
        return explain(
            Evidence(self.counts, taxonomy=taxonomy), lexicon, _item(verb, noun, role, given)
        )

    def suggest(
        self,
        verbs: str | Iterable[str],
        role: str,
        *,
        sets: int = 1,
        words: Iterable[str] | None = None,
        taxonomy: PathLike | None = None,
        lemmas: bool = False,
    ) -> pl.DataFrame:
        """Typical, atypical and violating nouns for each verb, matched on frequency and length.

        Args:
            verbs: One verb or several.
            role: The slot to fill.
            sets: How many sets of three for each verb.
            words: The nouns to choose from; by default, familiar ones.
        """
        from verbfit.workbench.suggest import suggest

        at_least(1, sets=sets)
        evidence, lexicon = (
            Evidence(self.counts, taxonomy=taxonomy),
            Lexicon(self.counts, lemmas=lemmas),
        )
        nouns = None if words is None else _listed(words)
        return suggest(evidence, lexicon, _listed(verbs), roles.parse_role(role), sets, nouns)

    def covert(
        self,
        verb: str,
        noun: str,
        given: Mapping[str, str] | None = None,
        *,
        top: int = 10,
        lemmas: bool = False,
    ) -> pl.DataFrame:
        """The hidden verbs of *begin the article*, the likeliest first: `verb`, `probability`.

        Args:
            verb: A verb that asks for an event, such as *begin* or *enjoy*.
            noun: Its object.
            given: The agent, as in `{"agent": "journalist"}`.
            top: How many verbs to list.
            lemmas: Take the words exactly as typed.
        """
        at_least(1, top=top)
        item = _item(verb, noun, roles.PATIENT, given)
        return listing.hidden_verbs(
            Evidence(self.counts), Lexicon(self.counts, lemmas=lemmas), item
        )[:top]

    def evaluate(
        self,
        datasets: TableLike | Sequence[PathLike],
        method: str | Sequence[str] | None = None,
        *,
        column: str | Sequence[str] | None = None,
        gold: str | None = None,
        worst: str | None = None,
        cluster: str | None = None,
        target: str | None = None,
        role: str | None = None,
        rows: bool = False,
        vectors: PathLike | None = None,
        taxonomy: PathLike | None = None,
        weight: str = "uni",
        top: int | None = None,
        bottom: int | None = None,
        instruments: str = "with+use",
        lm: str | None = None,
        lemmas: bool = False,
        pipeline: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> pl.DataFrame:
        """How well methods agree with human data: a row for each task and method.

        Several methods are compared on the items that they share. The options that are not
        listed here are those of `score` and `selectivity`.

        Args:
            datasets: A known dataset's name, a table of your own, or a list of names and paths.
            method: Methods of fit or measures of selectivity; `all`; by default, the recommended.
            column: Columns of the table that hold scores of your own.
            gold: The column of human data, if its name does not tell.
            worst: In pairs or triplets, the condition that should score lowest.
            cluster: The column whose values the bootstrap resamples; by default, verbs or items.
            role: For a table of verbs, the role whose selectivity is measured.
            rows: Return the task's rows with their scores, in place of the results.
        """
        from verbfit.evaluation import run

        several = isinstance(datasets, list | tuple) and not any(
            isinstance(d, dict) for d in datasets
        )
        shape = {"gold": gold, "worst": worst, "cluster": cluster, "target": target, "role": role}
        found = [
            task
            for source in (datasets if several else [datasets])
            for task in run.find_tasks(source, _listed(column), encoding, sheet, **shape)
        ]
        options = run.Options(
            vectors, taxonomy, weight, instruments, top, bottom, lemmas, lm, pipeline
        )
        return run.evaluate(
            self.counts, found, _listed(method), _listed(column), options, rows=rows
        )

    def reproduce(
        self,
        paper: str,
        output: PathLike,
        *,
        vectors: PathLike | Sequence[PathLike] | None = None,
        force: bool = False,
    ) -> pl.DataFrame:
        """Repeat a paper's experiments, write an HTML report, and return which claims held.

        Args:
            paper: `chersoni2018` or `cappelli2020`.
            output: The report. Its tables and plots also go to a folder beside it.
            vectors: For `cappelli2020`, spaces to add to the default one.
            force: Replace files that verbfit did not write.
        """
        from verbfit.reports import reproduce

        return reproduce(self.counts, paper, Path(output), _listed(vectors), force=force)

    def export(
        self,
        output: PathLike | None = None,
        *,
        format: str | None = None,
        vectors: PathLike | None = None,
        force: bool = False,
    ) -> None:
        """Write the counts (`.csv`, `.tsv`, `.parquet`) or noun vectors (`.txt`, `.vec`, `.bin`).

        Args:
            output: The file; by default the counts go to standard output.
            format: One of those endings, if the file has another.
            vectors: The space to write; by default `svd`.
            force: Replace a file that verbfit did not write.
        """
        from verbfit.query.export import export

        export(self.counts, output, format, vectors, force=force)

    def info(self) -> dict[str, Any]:
        """What the model is: its identity, size, and arcs by relation."""
        manifest = self.counts.manifest
        arcs: dict[str, int] = {}
        for relation, count in manifest.arcs.items():
            family = relation.partition(":")[0] + ":*" * (":" in relation)
            arcs[family] = arcs.get(family, 0) + count
        return {
            "signature": sign(Evidence(self.counts), {}),
            "path": str(self.counts.folder),
            "format_version": store.FORMAT,
            "language": manifest.language,
            "roles": manifest.roles,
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
