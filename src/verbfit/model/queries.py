"""The methods that ask a model about words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import polars as pl

from verbfit import roles
from verbfit._util.files import PathLike
from verbfit.errors import NoScoreError, OptionError, at_least
from verbfit.measures.options import Options
from verbfit.messages import option
from verbfit.model.base import Base, listed
from verbfit.notes import worded
from verbfit.tables.columns import append_columns
from verbfit.tables.read import TableLike

if TYPE_CHECKING:
    from verbfit.query.scoring import Score


class Queries(Base):
    """Fit, fillers and selectivity."""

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
    ) -> "Score":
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
        from verbfit.measures import methods
        from verbfit.query import finding, scoring
        from verbfit.reading.rows import typed_item
        from verbfit.reading.stimulus import Stimulus

        resources, lemmatiser = self._open(taxonomy, lemmas)
        item = typed_item(verb, noun, role, given, reads_phrases=lemmatiser.reads_phrases)
        options = Options(vectors, weight, lm)
        chosen = list(methods.by_column(resources, listed(method)).values())
        signature = scoring.sign_methods(resources, lemmatiser, chosen, options)
        if (needs := chosen[0].needs) not in ("none", "text"):
            finding.require_event(resources, lemmatiser, item, needs)
        [[value]], [notes], [verdict] = scoring.score_stimuli(
            resources, lemmatiser, [Stimulus(item)], chosen, options
        )
        if needs == "text" and verdict is None:  # For its error, which names near spellings.
            finding.require_event(resources, lemmatiser, item, "lexicon")
        note = worded(notes)
        if value is None:
            raise NoScoreError(f"No score: {note}. Try another word or role, or a larger corpus.")
        return scoring.Score(value, note or "", signature, verdict)

    def score(
        self,
        table: TableLike,
        method: str | Sequence[str] | None = None,
        *,
        target: str | None = None,
        up_to_target: bool = False,
        columns: Mapping[str, str] | None = None,
        details: bool = False,
        frequencies: PathLike | None = None,
        frequencies_encoding: str | None = None,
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
            table: A CSV, TSV, xlsx or text file, a data frame, a dict of columns or a list of rows.
            method: One or several; by default the recommended one, in a column named `fit`.
            target: The role to score; in a wide table, by default the patient. Also `varying`, the
                words in which an item's rows differ; and for sentences `last`, the last word.
            up_to_target: Judge each text as a reader has it at the target, with no later word.
            columns: The table's own headings, as in `{"verb": "V", "patient": "N2"}`.
            details: Add an interval, and the control variables, such as surprisal and frequency.
            frequencies: For those, a list of words and their frequencies; by default, wordfreq's.
            frequencies_encoding: That list's encoding, if it is not the table's.
            vectors: A space in place of the method's own: a file, a spaCy pipeline, `svd`.
            taxonomy: A table or `wn:LEXICON`, in place of WordNet 3.0.
            weight: The fillers' weight in `erk2010`.
            lm: A Hugging Face causal model, for `lm` and `blend`.
            lemmas: Take the words exactly as typed.
            pipeline: The spaCy pipeline for sentences in another language.
            encoding: The file's encoding, if it is not Unicode.
            sheet: The sheet of a workbook that has several tables.
        """
        from verbfit.measures import methods
        from verbfit.query import scoring
        from verbfit.query.ties import warn_of_ties
        from verbfit.reading import rows
        from verbfit.reading.files.stimuli import open_stimuli

        source = open_stimuli(table, columns, encoding, sheet)
        stimuli = rows.read_stimuli(
            source,
            self.resources.inflections,
            target,
            pipeline,
            lemmas=lemmas,
            up_to_target=up_to_target,
        )
        resources, lemmatiser = self._open(taxonomy, lemmas, base_verbs=stimuli.are_sentences)
        chosen, options = methods.by_column(resources, listed(method)), Options(vectors, weight, lm)
        forms, settings = None, {}
        if details or frequencies:
            from verbfit.workbench.frequencies import open_frequencies

            language = self.counts.language.code
            forms = open_frequencies(frequencies, language, frequencies_encoding or encoding)
            settings = {"derived": resources.derived_identity, "details": forms.name}
        added = scoring.score_columns(resources, lemmatiser, stimuli, chosen, options, **settings)
        warn_of_ties(source, stimuli.rows, {name: added[name] for name in chosen})
        added |= stimuli.columns
        if forms:
            from verbfit.workbench.details import details as detail

            added |= detail(resources, lemmatiser, stimuli.rows, chosen, added, forms)
        return append_columns(source.frame, added)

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
        `instruments` is `with+use`, `with`, `first-sense`, `unfiltered` or `all`.
        """
        from verbfit.query import listing

        at_least(1, top=top)
        role, options = roles.parse_role(role), Options(instruments=instruments)
        opened = self._open(taxonomy, lemmas)
        return listing.fillers(*opened, word, role, options, top, inverse=inverse)

    def examples(
        self,
        verb: str,
        noun: str | None = None,
        role: str | None = None,
        *,
        corpus: PathLike | Iterable[PathLike],
        top: int | None = 10,
        omitted: bool = False,
        instruments: str = "with+use",
        layout: str | None = None,
        scheme: PathLike | None = None,
        encoding: str = "utf-8",
        lemmas: bool = False,
    ) -> pl.DataFrame:
        """The sentences behind a count: `sentence`, with the words marked, `noun`, `file`, `line`.

        Args:
            verb: The verb, in any form.
            noun: Its filler; by default, any common noun.
            role: The noun's role.
            corpus: The text that the model was built from, as it was given to `build`.
            top: How many to find; None or 0 for all.
            omitted: Find the verb's uses with no object instead.
            instruments: What counts as one, as in `fillers`.
            layout: As in `build`; likewise `scheme` and `encoding`.
            lemmas: Take the words exactly as typed.
        """
        from verbfit.corpus.run.reader import Corpus
        from verbfit.query.examples import examples

        at_least(0, top=top)
        role = role and roles.parse_role(role)
        if (noun or role not in (None, roles.PATIENT)) if omitted else not role:
            raise OptionError(
                f"Give {option('role')}; or for a missing object, {option('omitted')} and no noun."
            )
        manifest = self.counts.manifest
        text = Corpus(
            listed(corpus),
            layout=layout,
            scheme=scheme,
            encoding=encoding,
            language=manifest.language,
            roles=manifest.roles,
        )
        role = None if omitted else role
        return examples(
            *self._open(None, lemmas), text, (verb, noun), role, instruments, top or None
        )

    def lexicon(self, word: str, *, lemmas: bool = False) -> pl.DataFrame:
        """What the event lexicon says of a verb or a noun: `word`, `entry`, `field`, `value`.

        `entry` is a role of the verb, or `noun`.
        """
        from verbfit.query.entries import entries

        return entries(*self._open(None, lemmas), word)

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
            measure: `density`, which does not drift with frequency; `sps`, `sps-word` or `pisa`;
                or `omission`, the share of uses in which the object is left out.
            weight: For `pisa`: `uni`, `frq`, `idf`, `lmi` or `ent`.
            top: For `pisa`: keep only this many fillers, those of highest weight.
            bottom: Likewise, those of lowest weight.
            instruments: What counts as one, as in `fillers`.
            vectors: A space in place of `svd`: a file, a spaCy pipeline, `plmi`.
            taxonomy: A table or `wn:LEXICON`, in place of WordNet 3.0.
            lemmas: Take the verbs exactly as typed.
        """
        from verbfit.query import listing

        options = Options(vectors, weight, instruments=instruments, top=top, bottom=bottom)
        asked, role = None if verbs is None else listed(verbs), roles.parse_role(role)
        return listing.selectivity(*self._open(taxonomy, lemmas), asked, role, measure, options)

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
        from verbfit.query import listing
        from verbfit.reading.rows import typed_item

        at_least(1, top=top)
        item = typed_item(verb, noun, roles.PATIENT, given, reads_phrases=False)
        return listing.hidden_verbs(*self._open(None, lemmas), item)[:top]
