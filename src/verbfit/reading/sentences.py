"""A stimulus for each cell of a column of sentences."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from verbfit import roles
from verbfit._util.progress import progress
from verbfit.languages import Language
from verbfit.notes import Kind, Note, Notes
from verbfit.reading import choice, markup, passages
from verbfit.reading.english import dictionary
from verbfit.reading.english.foreign import is_foreign
from verbfit.reading.english.sentence import Sentence
from verbfit.reading.stimulus import Reading, Stimulus, Text

#: Of a cell, in characters; and of one of its sentences, in words.
MAX_LENGTH, MAX_WORDS = 1000, 80
LAST = "last"
_BATCH = 1000
#: Gives a reading for each of some sentences.
Parse = Callable[[Sequence[Text]], list[Reading]]


class Cell(NamedTuple):
    """A row as it was typed."""

    sentence: str
    #: A role, a word of the sentence, `LAST`, or empty. A mark in the sentence goes before it.
    target: str = ""
    context: str = ""
    #: Whether to read no further than the target.
    up_to_target: bool = False


class _Prepared(NamedTuple):
    text: Text
    role: str
    context: str
    notes: Notes


def plain_context(cell: str, language: Language) -> str | Note:
    """A cell of a `context` column as plain text; or why it cannot be used."""
    if len(cell.strip()) > MAX_LENGTH:
        return Kind.TOO_LONG("context", MAX_LENGTH, "characters")
    context = markup.unmarked(markup.plain(cell))[0].text
    if not (context and language.is_english):
        return context
    return (
        Kind.NOT_ENGLISH() if is_foreign(context) else markup.recased(context, dictionary.is_name)
    )


def _prepared(cell: Cell, language: Language) -> _Prepared | Note:
    """The plain text with its mark; or why there is none."""
    if len(cell.sentence.strip()) > MAX_LENGTH:
        return Kind.TOO_LONG("sentence", MAX_LENGTH, "characters")
    text, further_marks = markup.unmarked(markup.plain(cell.sentence))
    if not markup.WORD.search(text.text):
        return Kind.EMPTY()
    role = roles.find_role(cell.target) or ""
    if cell.target and not role and text.is_whole:
        if not (marked := markup.with_target(text, None if cell.target == LAST else cell.target)):
            return Kind.NO_SUCH_WORD(cell.target[:40])
        text = marked
    if cell.up_to_target and not text.is_whole:
        text = text._replace(text=text.text[: text.stop])
    if isinstance(context := plain_context(cell.context, language), Note):
        return context
    if context and not markup.ends_sentence(context) and text.text[0].islower():
        text, context = text.after(context), ""  # It is the first part of the same sentence.
    if language.is_english:
        text = text._replace(text=markup.recased(text.text, dictionary.is_name))
        if is_foreign(text.text):
            return Kind.NOT_ENGLISH()
    for _, sentence, _ in passages.candidates(text):
        if len(markup.WORD.findall(sentence.text)) > MAX_WORDS:
            return Kind.TOO_LONG("sentence", MAX_WORDS, "words")
    return _Prepared(text, role, context, tuple(map(Kind.FURTHER_MARK, further_marks)))


def _stimulus(row: _Prepared, read: Callable[[Text], Reading]) -> Stimulus:
    """Of several unmarked sentences, the last that has an event is the one that is meant."""
    stimuli = []
    for before, sentence, after in passages.candidates(row.text):
        reading = read(sentence)
        item = choice.item_of(reading, sentence, row.role)
        context = f"{row.context} {before}".strip()
        if context and not item.is_empty:
            item = item.noted(Kind.CONTEXT())
        if after and not item.is_empty:
            item = item.noted(Kind.SEQUEL())
        stimuli.append(Stimulus(item, sentence, context, after, reading.frames, row.notes))
        if not item.is_empty:
            return stimuli[-1]
    return stimuli[0]


def read_batch(
    cells: Sequence[Cell], language: Language, parse: Parse | None = None
) -> list[Stimulus]:
    rows = [_prepared(cell, language) for cell in cells]
    read: Callable[[Text], Reading] = cache(lambda text: Sentence(text).reading())
    if parse:
        texts = [row.text for row in rows if isinstance(row, _Prepared)]
        distinct = list({middle: None for t in texts for _, middle, _ in passages.candidates(t)})
        read = dict(zip(distinct, parse(distinct), strict=True)).__getitem__
    return [
        _stimulus(row, read) if isinstance(row, _Prepared) else Stimulus.unreadable(row)
        for row in rows
    ]


def read_sentences(
    cells: Sequence[Cell], language: Language, parse: Parse | None = None
) -> list[Stimulus]:
    """English is read by its grammar. Any other language needs a way to `parse` it."""
    distinct = list(dict.fromkeys(cells))
    stimuli: dict[Cell, Stimulus] = {}
    with progress("Reading", len(distinct)) as advance:
        for start in range(0, len(distinct), _BATCH):
            batch = distinct[start : start + _BATCH]
            stimuli.update(zip(batch, read_batch(batch, language, parse), strict=True))
            advance(len(batch))
    return [stimuli[cell] for cell in cells]
