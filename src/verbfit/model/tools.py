"""The methods that design and test experiments. What they need is imported on use."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from verbfit import roles
from verbfit._util.files import PathLike
from verbfit.errors import OptionError, at_least, choose
from verbfit.measures.options import Options
from verbfit.messages import option
from verbfit.model.base import Base, listed
from verbfit.tables.read import TableLike

if TYPE_CHECKING:
    from verbfit.workbench.explain import Explanation
    from verbfit.workbench.explain_passage import PassageExplanation
    from verbfit.workbench.methods import Methods


class Tools(Base):
    """Explanations, suggestions and evaluations."""

    def explain(
        self,
        verb: str,
        noun: str | None = None,
        role: str | None = None,
        given: Mapping[str, str] | None = None,
        *,
        context: str | None = None,
        up_to_target: bool = False,
        method: str | None = None,
        taxonomy: PathLike | None = None,
        lemmas: bool = False,
    ) -> "Explanation | PassageExplanation":
        """Why a noun or a sentence gets its score, with a paragraph for a methods section.

        Args:
            verb: The verb; or with no `noun`, a whole sentence, with stars round any target.
            noun: The filler.
            role: Its role.
            given: The event's other arguments, by role.
            context: The text before the sentence.
            up_to_target: Read the sentence no further than its target.
            method: `vf3`, `vf2` or `vf1`; by default, the recommended one. A sentence needs `vf3`.
        """
        from verbfit.measures.methods import find_method, recommended
        from verbfit.reading.rows import typed_item, typed_sentence
        from verbfit.workbench.explain import explain
        from verbfit.workbench.explain_passage import explain_passage

        resources, lemmatiser = self._open(taxonomy, lemmas, base_verbs=noun is None)
        if noun is not None and role is not None and not (context or up_to_target):
            item = typed_item(verb, noun, role, given, reads_phrases=lemmatiser.reads_phrases)
            return explain(resources, lemmatiser, item, method)
        if noun is not None or role or given or len(verb.split()) < 2:
            raise OptionError(
                "Give a verb, a noun and a --role; or one sentence in quotation marks, with any "
                "--context."
            )
        if (find_method(method) if method else recommended(resources)).name != "vf3":
            raise OptionError("Only vf3 explains a sentence. Give a verb, a noun and a --role.")
        stimuli = typed_sentence(verb, context or "", up_to_target=up_to_target)
        return explain_passage(resources, lemmatiser, stimuli)

    def suggest(
        self,
        verbs: str | Iterable[str] | None = None,
        role: str | None = None,
        *,
        conditions: str | Iterable[str] = "typical,atypical,violation",
        sentences: bool = False,
        frames: TableLike = None,
        sets: int = 1,
        lists: int | None = None,
        filler_items: int = 0,
        spelling: str | None = None,
        words: Iterable[str] | None = None,
        without: Iterable[str] | None = None,
        keep: TableLike = None,
        frequencies: PathLike | None = None,
        frequencies_encoding: str | None = None,
        taxonomy: PathLike | None = None,
        lemmas: bool = False,
        pipeline: str | None = None,
        encoding: str | None = None,
    ) -> pl.DataFrame:
        """Items with a noun for each condition, matched on frequency, length and concreteness.

        Args:
            verbs: One verb or several.
            role: The slot to fill.
            conditions: Any of `typical`, `unlikely` (or `atypical`), `impossible`, `violation`,
                `violation-on-topic` and `violation-off-topic`.
            sentences: Add the other arguments, and a sentence with the target marked.
            frames: In place of `verbs` and `role`, a table of sentences that each have a gap.
            sets: How many items for each verb or frame.
            lists: Deal the items into this many counterbalanced lists.
            filler_items: Add this many plausible items, which share no critical word.
            spelling: `american` or `british`; by default, that of your own words, or American.
            words: The nouns to choose from; by default, familiar ones.
            without: Nouns never to offer.
            keep: An earlier result of the same call, whose nouns stay unless they are `without`.
            frequencies: A list of words and their frequencies; by default, wordfreq's.
        """
        from verbfit.reading.files.stimuli import open_stimuli
        from verbfit.words.spellings import VARIETIES, variety_of
        from verbfit.workbench.frequencies import open_frequencies
        from verbfit.workbench.items import suggest
        from verbfit.workbench.items.kept import kept_items
        from verbfit.workbench.items.own_frames import open_frames, own_frames

        at_least(1, sets=sets)
        verbs, nouns = listed(verbs), None if words is None else listed(words)
        if (verbs or role) if frames is not None else not role:
            raise OptionError(f"Give verbs and {option('role')}, or else {option('frames')}.")
        resources, lemmatiser = self._open(taxonomy, lemmas)
        source = None if frames is None else open_frames(frames, encoding)
        suggest.check_size(len(verbs) if source is None else len(source.frame), sets, filler_items)
        typed = [*verbs, *(nouns or []), *(source.text("sentence") if source else [])]
        language = self.counts.language.code
        wishes = suggest.Wishes(
            [name for names in listed(conditions) for name in names.split(",")],
            open_frequencies(frequencies, language, frequencies_encoding or encoding),
            choose("spelling", spelling, VARIETIES) if spelling else variety_of(" ".join(typed)),
            sets,
            sentences and source is None,
            lists,
            filler_items,
            nouns,
            listed(without),
            {} if keep is None else kept_items(open_stimuli(keep, encoding=encoding)),
        )
        suggester = suggest.Suggester(resources, lemmatiser, wishes)
        if source is None:
            return suggester.suggest(suggester.frames_for(verbs, roles.parse_role(role or "")))
        read = own_frames(resources, source, pipeline)
        return suggester.suggest([frame for frame in read for _ in range(sets)])

    def methods(self, table: pl.DataFrame, columns: Mapping[str, str] | None = None) -> "Methods":
        """For any result of this model: a `paragraph` on its methods, and the `references`.

        `columns` is as in `score`, if the `item` or the `condition` has another heading.
        """
        from verbfit.workbench.methods import describe_table

        return describe_table(self.resources, table, columns)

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
        columns: Mapping[str, str] | None = None,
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
            datasets: A known dataset's name, a table, or a folder of logs; or a list of those.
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
        resources = self.resources.with_taxonomy(taxonomy)
        found = [
            run.Evaluation(resources, task, lemmas=lemmas, pipeline=pipeline)
            for source in (datasets if several else [datasets])
            for task in run.find_tasks(
                source, listed(column), columns or {}, encoding, sheet, **shape
            )
        ]
        options = Options(vectors, weight, lm, instruments, top, bottom)
        return run.evaluate(found, listed(method), listed(column), options, rows=rows)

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
            force: Replace files that are not as verbfit wrote them.
        """
        from verbfit.reports import reproduce

        return reproduce(self.resources, paper, Path(output), listed(vectors), force=force)
