"""The shapes of a table of stimuli, and the stimulus that each row describes."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import polars as pl

from verbfit import roles
from verbfit.errors import OptionError, TableError
from verbfit.languages import ENGLISH, UNDETERMINED, Language
from verbfit.messages import option
from verbfit.notes import Kind, Note
from verbfit.reading import agreement, headings, varying
from verbfit.reading.english.phrasal import as_in_a_sentence
from verbfit.reading.rescoring import Earlier, reading_columns
from verbfit.reading.sentences import LAST, Cell, Parse, plain_context, read_sentences
from verbfit.reading.stimulus import NO_ITEM, Item, Stimulus, in_plain_order
from verbfit.reading.varying import VARYING
from verbfit.tables.columns import heading
from verbfit.tables.read import Table
from verbfit.words.inflections import Inflections

log = logging.getLogger("verbfit")

#: The version of the English grammar, for the signature. A change to its readings makes a new one.
GRAMMAR = "en2"


@dataclass(frozen=True)
class Stimuli:
    """A stimulus for each row of a table."""

    rows: list[Stimulus]
    #: The role that is scored in a wide table; None in a long one.
    target: str | None = None
    #: For sentences, what read them: the English grammar, or else a spaCy pipeline.
    grammar: str | None = None
    pipeline: str | None = None
    #: For sentences, the columns that show what was found in them.
    columns: dict[str, pl.Series] = field(default_factory=dict)
    up_to_target: bool = False

    @property
    def items(self) -> list[Item]:
        return [stimulus.item for stimulus in self.rows]

    @property
    def are_sentences(self) -> bool:
        return bool(self.grammar or self.pipeline)

    @property
    def settings(self) -> dict[str, object]:
        """How the table was read, for the signature."""
        return {
            "target": self.target,
            "up-to": "target" if self.up_to_target else None,
            "grammar": self.grammar,
            "pipeline": self.pipeline,
        }


def _shapes() -> str:
    return (
        "A table is long (verb, role, noun), wide (verb, and a column for each role, such as "
        f"subject and object), or has a sentence column. Name yours with {option('columns')}, "
        "as in sentence=Text or verb=V,patient=N2; or if a row holds several stimuli or parts, "
        "as in frame=Stem,endings=A,B or regions=A,B,C."
    )


def typed_item(
    verb: str, noun: str, role: str, given: Mapping[str, str] | None, *, reads_phrases: bool
) -> Item:
    """The item of a single query."""
    role = roles.parse_role(role)
    others = {roles.parse_role(name): word for name, word in (given or {}).items()}
    if role in others or len(others) < len(given or {}):
        raise OptionError("A role is filled twice. Give each role one noun.")
    item = Item(verb, role, noun, tuple(sorted(others.items())))
    return as_in_a_sentence(item) if reads_phrases else item


def typed_sentence(sentence: str, context: str, *, up_to_target: bool) -> Stimuli:
    """The one English sentence of a single query."""
    rows = read_sentences([Cell(sentence, "", context, up_to_target)], ENGLISH)
    return Stimuli(rows, grammar=GRAMMAR, up_to_target=up_to_target)


def _parser(language: Language, pipeline: str | None) -> tuple[Parse, str]:
    """For a language other than English: how to parse it, and the pipeline's name and version."""
    from verbfit.corpus.raw.parsing import Parser
    from verbfit.reading.parsed import readings

    parser, is_known = Parser(pipeline or language.pipeline), language.code != UNDETERMINED
    if parser.language != language.code if is_known else not pipeline:
        raise OptionError(
            f"The model's language is {language.code}. Name its parser with {option('pipeline')}."
        )
    return partial(readings, parser.pipeline, language), parser.identity


def _item_cells(table: Table) -> list[str]:
    if not (column := table.column("item")):
        advice = f"What varies is found within an item. Add {option('columns', 'item=NAME')}."
        raise table.missing("'item'", advice)
    return table.words(column)


def _sentences(
    table: Table,
    column: str,
    earlier: Earlier,
    target: str | None,
    pipeline: str | None,
    language: Language,
    up_to_target: bool,
) -> Stimuli:
    parse, parser_name = (None, None) if language.is_english else _parser(language, pipeline)
    if pipeline and language.is_english:
        log.warning("English sentences are read with no spaCy pipeline, so %s is unused.", pipeline)
    if target:
        target = heading(target) if heading(target) in (LAST, VARYING) else roles.parse_role(target)
    typed = table.words(column)
    marked: list[tuple[str, Note | None]] = [(sentence, None) for sentence in typed]
    targets = [target or ""] * len(typed)
    if target == VARYING:
        marked, targets = varying.with_marks(typed, _item_cells(table)), [""] * len(typed)
    elif not target and (named := table.column("target")) and named not in earlier.columns:
        targets = _target_cells(table, named, typed)
    parts = zip(marked, targets, headings.contexts(table), strict=True)
    cells = [Cell(text, word, context, up_to_target) for (text, _), word, context in parts]
    rows = []
    for row, stimulus in enumerate(read_sentences(cells, language, parse)):
        if note := marked[row][1]:
            stimulus = stimulus._replace(notes=(note, *stimulus.notes))
        rows.append(earlier.corrected(row, typed[row], stimulus))
    columns = reading_columns(table.frame, typed, [stimulus.item for stimulus in rows])
    return Stimuli(rows, target, None if parse else GRAMMAR, parser_name, columns, up_to_target)


def _target_cells(table: Table, column: str, texts: Sequence[str]) -> list[str]:
    """The cells of a `target` column; or none, if they name no role and no word of their rows."""
    cells = [cell.strip() for cell in table.words(column)]
    pairs = [(cell.lower(), text.lower()) for cell, text in zip(cells, texts, strict=True) if cell]
    has_roles = any(map(roles.find_role, set(cells)))
    words = sum(len(cell) > 2 and not cell.isdigit() and cell in text for cell, text in pairs)
    return cells if has_roles or 2 * words > len(pairs) else [""] * len(cells)


def _item(verb: str, role: str, noun: str, others: Mapping[str, str]) -> Item:
    given = tuple((other, word) for other, word in others.items() if other != role and word.strip())
    empty = ", ".join(other for other, word in others.items() if other != role and not word.strip())
    return Item(verb, role, noun, given, (Kind.NOT_GIVEN(empty),) if empty else ())


def _arguments(table: Table, columns: Mapping[str, str]) -> list[dict[str, str]]:
    """For each row, its word in each role."""
    by_role = {role: table.words(column) for role, column in columns.items()}
    return [
        {role: cells[row] for role, cells in by_role.items()} for row in range(len(table.frame))
    ]


def _long(table: Table, verb: str, role: str, noun: str, columns: dict[str, str]) -> list[Stimulus]:
    names = table.words(role)
    known = {}
    for row, name in enumerate(names):
        if name not in known:
            try:
                known[name] = roles.parse_role(name) if name.strip() else ""
            except OptionError as error:
                raise TableError(f"{table.place(row)}: {error}") from None
    cells = table.words(verb), map(known.__getitem__, names), table.words(noun)
    return list(map(Stimulus, map(_item, *cells, _arguments(table, columns))))


def _default_role(columns: Mapping[str, str]) -> str:
    return next(iter(columns)) if len(columns) == 1 else roles.PATIENT


def _by_what_varies(table: Table, verb: str, columns: dict[str, str]) -> list[Stimulus]:
    """The target is the one role in which an item's rows differ; or else the whole event."""
    verbs, rows = table.words(verb), _arguments(table, columns)
    targets: dict[int, str] = {}
    for together in varying.rows_by_item(_item_cells(table)):
        differing = [
            role for role in columns if len({heading(rows[r][role]) for r in together}) > 1
        ]
        is_one_verb = len({heading(verbs[row]) for row in together}) == 1
        targets |= dict.fromkeys(
            together, differing[0] if is_one_verb and len(differing) == 1 else ""
        )
    fallback = roles.PATIENT if roles.PATIENT in columns else next(iter(columns))
    stimuli = []
    for row, words in enumerate(rows):
        role = targets[row] or fallback
        item = _item(verbs[row], role, words[role], words)._replace(whole=not targets[row])
        note = Kind.VARYING(words[role]) if targets[row] else Kind.NO_ROLE_VARIES()
        stimuli.append(Stimulus(item, notes=(note,)))
    return stimuli


def _wide(table: Table, verb: str, columns: dict[str, str], target: str | None) -> list[Stimulus]:
    default = roles.parse_role(target) if target else _default_role(columns)
    rows, named = _arguments(table, columns), None if target else table.column("target")
    texts = [" ".join(words.values()) for words in rows] if named else []
    cells = _target_cells(table, named, texts) if named else [""] * len(rows)
    if default not in columns and not any(cells):
        advice = f"Add one, or pick another with {option('target')}: {', '.join(columns)}."
        raise table.missing(f"for the {default}", advice)
    stimuli = []
    for head, words, cell in zip(table.words(verb), rows, cells, strict=True):
        holding = [role for role, word in words.items() if cell and heading(word) == heading(cell)]
        role = roles.find_role(cell) if cell else default
        if len(holding) == 1:
            role = holding[0]
        if role in words:
            stimuli.append(Stimulus(_item(head, role, words[role], words)))
        else:
            why = Kind.NO_SUCH_COLUMN(cell[:40] or default, ", ".join(columns))
            stimuli.append(Stimulus.unreadable(why))
    return stimuli


def _without_later_roles(stimulus: Stimulus) -> Stimulus:
    """A row of word columns, less the nouns that would follow its target in a plain sentence."""
    item = stimulus.item
    order = in_plain_order([item.role, *dict(item.given)])
    earlier = order if item.whole else order[: order.index(item.role)]
    given = tuple((role, noun) for role, noun in item.given if role in earlier)
    return stimulus._replace(item=item._replace(given=given))


def _completed(stimulus: Stimulus, cell: str, language: Language, *, lemmas: bool) -> Stimulus:
    """A row of word columns, with its context, and with *listened to* read as in a sentence."""
    if isinstance(context := plain_context(cell, language) if cell else "", Note):
        return Stimulus.unreadable(context)
    item = stimulus.item
    if language.is_english and not lemmas:
        item = as_in_a_sentence(item)
    if context and item != NO_ITEM:
        item = item.noted(Kind.CONTEXT())
    return stimulus._replace(item=item, context=context)


def _with_sentences(
    table: Table, column: str, of_columns: Stimuli, contexts: Sequence[str]
) -> Stimuli:
    """`of_columns`, with each row that has a sentence read from that."""
    sentences, rows = table.words(column), list(of_columns.rows)
    cells = {
        row: agreement.marked_cell(
            rows[row].item, sentence, contexts[row], up_to_target=of_columns.up_to_target
        )
        for row, sentence in enumerate(sentences)
        if agreement.is_sentence(sentence)
    }
    for row, read in zip(cells, read_sentences(list(cells.values()), ENGLISH), strict=True):
        rows[row] = agreement.joined(rows[row].item, read, sentences[row])
    for row in agreement.edited_rows(table, sentences):
        rows[row] = Stimulus.unreadable(Kind.STIMULUS_EDITED())
    return replace(of_columns, rows=rows, grammar=GRAMMAR if cells else None)


def read_stimuli(
    table: Table,
    inflections: Inflections,
    target: str | None = None,
    pipeline: str | None = None,
    *,
    lemmas: bool = False,
    up_to_target: bool = False,
) -> Stimuli:
    """The table's stimuli. With both a sentence and word columns, those name its target."""
    table, language = replace(table, has_lemmas=lemmas), inflections.counts.language
    earlier, sentence = Earlier(table), table.column("sentence")
    verb, role, noun = (
        None if (column := table.column(name)) in earlier.columns else column
        for name in ("verb", "role", "noun")
    )
    if table.named.get("sentence") and not table.named.get("verb"):
        verb = None
    counted = inflections.counts.manifest.arcs
    columns, passed = headings.role_columns(table, earlier.columns, counted) if verb else ({}, [])
    has_words = (verb and role and noun) or roles.find_role(target or roles.PATIENT) in columns
    is_by_place = language.is_english and heading(target or "") in (LAST, VARYING)
    if sentence and (is_by_place or not has_words):
        return _sentences(table, sentence, earlier, target, pipeline, language, up_to_target)
    if verb is None:
        raise table.missing("'verb'", _shapes())
    headings.report(table, passed)
    if role is not None and noun is not None:
        if target:
            raise OptionError(f"{table.name} has a role on each row. Leave out {option('target')}.")
        rows = _long(table, verb, role, noun, columns)
    elif not columns or (noun is not None and roles.PATIENT not in columns):
        lacking = "'role'" if noun else "'noun'" if role else "for a role"
        raise table.missing(lacking, _shapes())
    elif target and heading(target) == VARYING:
        rows, target = _by_what_varies(table, verb, columns), VARYING
    else:
        rows = _wide(table, verb, columns, target)
        target = "+".join(sorted({stimulus.item.role for stimulus in rows} - {""})) or None
    if up_to_target:
        rows = list(map(_without_later_roles, rows))
    contexts = headings.contexts(table)
    rows = list(map(partial(_completed, language=language, lemmas=lemmas), rows, contexts))
    stimuli = Stimuli(rows, target, up_to_target=up_to_target)
    if sentence and language.is_english:
        return _with_sentences(table, sentence, stimuli, contexts)
    if sentence:
        log.warning(
            "%s: the word columns were scored. To have the sentences parsed instead, add %s.",
            *(table.name, option("columns", f"sentence={sentence}")),
        )
    return stimuli
