"""A table that has both words in columns and their sentences.

The sentence counts. The columns say what its target is, and a note says where the two differ.
"""

import re
from collections.abc import Sequence

from verbfit import roles
from verbfit.notes import EVENT_DOUBTS, Kind, has_kind
from verbfit.reading.english.dictionary import closed_classes, likely_uses
from verbfit.reading.markup import GAP, WORD, plain, unmarked, with_target
from verbfit.reading.sentences import Cell
from verbfit.reading.stimulus import Item, Stimulus
from verbfit.tables.columns import heading, without_suffix
from verbfit.tables.read import Table

_SWAPPED = {roles.AGENT: roles.PATIENT, roles.PATIENT: roles.AGENT}


def is_sentence(cell: str) -> bool:
    """A column called `sentence` may only number them."""
    return len(WORD.findall(plain(cell))) > 1 and not re.fullmatch(r"\S+ \d+", cell.strip())


def _readings(word: str) -> set[str]:
    word = word.lower().removesuffix("'s")
    return {word, *(use.lemma for use in likely_uses(word).values())}


def _form_in(text: str, cell: str) -> str | None:
    """The words of `text` that a noun's cell stands for: those very words, or its head's form."""
    words = WORD.findall(plain(cell))
    if words[1:] and "det" in closed_classes(words[0].lower()):
        words = words[1:]
    if not words:
        return None
    if re.search(rf"\b{re.escape(' '.join(words))}(?!\w)", text, re.IGNORECASE):
        return " ".join(words)
    wanted = _readings(words[-1])
    return next((word for word in WORD.findall(text)[::-1] if wanted & _readings(word)), None)


def _has_verb(text: str, cell: str) -> bool:
    """The cell may be *had been eating* or *give up*."""
    words = [word for word in WORD.findall(cell) if not closed_classes(word.lower())]
    return any(_form_in(text, word) for word in words or WORD.findall(cell))


def marked_cell(item: Item, sentence: str, context: str, *, up_to_target: bool) -> Cell:
    """The sentence, with a mark on the columns' target unless it has one already."""
    if item.noun.strip():
        sentence = GAP.sub(lambda _: f"*{item.noun.strip()}*", sentence, count=1)
    text = unmarked(plain(sentence))[0]
    form = _form_in(text.text, item.noun) if text.is_whole else None
    if form and (marked := with_target(text, form)):
        sentence = marked.starred
    return Cell(sentence, item.role, context, up_to_target)


def _differing(columns: Item, read: Item, text: str) -> list[str]:
    """The columns' words that the sentence lacks, or has as subject and object the other way."""
    in_sentence = {read.role: read.noun, **dict(read.given)}
    differing = [] if _has_verb(text, columns.verb) else [columns.verb]
    for role, noun in ((columns.role, columns.noun), *columns.given):
        is_in_role = _form_in(in_sentence.get(role, ""), noun)
        is_swapped = not is_in_role and _form_in(in_sentence.get(_SWAPPED.get(role, ""), ""), noun)
        if is_swapped or not _form_in(text, noun):
            differing.append(noun)
    return [word.strip()[:40] for word in differing if word.strip()]


def joined(columns: Item, read: Stimulus, sentence: str) -> Stimulus:
    """The sentence as it was `read`. Where the grammar misses its event, the columns give it."""
    if read.text is None:
        return read
    whole = f"{plain(sentence)} {read.text.text}"  # That which was read may stop at its target.
    if differing := _differing(columns, read.item, whole):
        return read._replace(notes=(*read.notes, Kind.SENTENCE_USED(tuple(differing))))
    is_found = not read.item.is_empty and _has_verb(read.item.verb, columns.verb)
    is_same_target = _form_in(read.text.target, columns.noun)
    if (is_found and not has_kind(read.item.notes, *EVENT_DOUBTS)) or not is_same_target:
        return read
    item = columns._replace(typed=(columns.verb, read.text.target))
    return read._replace(item=item.noted(Kind.SET_ASIDE("the rest of the sentence")), events=())


def edited_rows(table: Table, sentences: Sequence[str]) -> set[int]:
    """In lists that `suggest` wrote, the rows whose `stimulus` is no longer their sentence."""
    signatures = (c for c in table.frame.columns if without_suffix(heading(c)) == "signature")
    is_ours = any("|suggest:" in cell for column in signatures for cell in table.text(column))
    if not (is_ours and (shown := table.column("stimulus"))):
        return set()
    pairs = enumerate(zip(table.words(shown), sentences, strict=True))
    return {row for row, (cell, text) in pairs if cell.split() != text.replace("*", "").split()}
