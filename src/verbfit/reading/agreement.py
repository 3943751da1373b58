"""A table that has both words in columns and their sentences: noticing when the two differ."""

from collections.abc import Iterator, Sequence

from verbfit import roles
from verbfit.notes import Kind
from verbfit.reading.markup import WORD, plain, unmarked
from verbfit.reading.rescoring import digest
from verbfit.reading.stimulus import Stimulus
from verbfit.tables.columns import RECORD, heading, without_suffix
from verbfit.tables.read import Table
from verbfit.words.inflections import Inflections


def record(sentence: str) -> str:
    """What `suggest` notes beside a sentence, so that an edit shows."""
    return f"suggested={digest(sentence)}"


def _form_of(cell: str, text: str, pos: str, inflections: Inflections) -> str | None:
    """The word of `text` that is a form of one in `cell`."""

    def readings(word: str) -> set[str]:
        word = word.lower().removesuffix("'s")
        return {word, *map(inflections.counts.word, inflections.lemmas_of(word, pos))}

    wanted = {lemma for word in WORD.findall(plain(cell)) for lemma in readings(word)}
    return next((word for word in WORD.findall(text) if wanted & readings(word)), None)


def _suggested(stimulus: Stimulus, sentence: str, inflections: Inflections) -> Stimulus:
    """`suggest` wrote the two alike, so a difference is an edit, and it may be in either."""
    item, text = stimulus.item, unmarked(plain(sentence))[0]
    verb = _form_of(item.verb.partition(" ")[0], text.text, roles.VERB, inflections)
    places = [(item.noun, text.target)]
    places += [(noun, text.text) for _, noun in item.given]
    lacking = [noun for noun, at in places if not _form_of(noun, at, roles.NOUN, inflections)]
    if lacking or (not verb and inflections.counts.language.is_english):
        return Stimulus.unreadable(Kind.SENTENCE_DISAGREES((*lacking, item.verb)[0]))
    return stimulus._replace(item=item._replace(typed=(verb or item.verb, item.noun)))


def _users(stimulus: Stimulus, sentence: str, inflections: Inflections) -> Stimulus:
    """In a table of the user's, the columns count; a mark on any other word gets a note."""
    item, text = stimulus.item, unmarked(plain(sentence))[0]
    mark, cells = text.target, [item.noun, *dict(item.given).values()]
    if (
        text.is_whole
        or not inflections.counts.language.is_english
        or _form_of(" ".join(cells), mark, roles.NOUN, inflections)
        or _form_of(item.verb, mark, roles.VERB, inflections)
    ):
        return stimulus
    return stimulus._replace(notes=(*stimulus.notes, Kind.COLUMNS_USED(mark)))


def _edits(table: Table, sentences: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The rows whose text is not as `suggest` wrote it, and the column that shows it."""
    records, shown = (table.column(name) for name in (RECORD, "stimulus"))
    for row, cell in enumerate(table.words(shown) if shown else ()):
        if cell.split() != sentences[row].replace("*", "").split():
            yield row, "stimulus"
    for row, cell in enumerate(table.words(records) if records else ()):
        if cell.startswith("suggested=") and cell != record(sentences[row]):
            yield row, "sentence"


def checked(
    stimuli: Sequence[Stimulus], table: Table, column: str, inflections: Inflections
) -> list[Stimulus]:
    """The stimuli of the word columns, each held against its sentence in `column`."""
    signatures = (
        name for name in table.frame.columns if without_suffix(heading(name)) == "signature"
    )
    is_ours = any("|suggest:" in cell for name in signatures for cell in table.text(name))
    check, sentences = _suggested if is_ours else _users, table.words(column)
    rows = list(stimuli)
    for row, (stimulus, sentence) in enumerate(zip(stimuli, sentences, strict=True)):
        if stimulus.item.noun.strip() and sentence.strip():
            rows[row] = check(stimulus, sentence, inflections)
    for row, edited in _edits(table, sentences) if is_ours else ():
        rows[row] = Stimulus.unreadable(Kind.SUGGESTION_EDITED(edited))
    return rows
