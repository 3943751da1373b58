"""`--target varying`: marking the words in which the rows of one item differ."""

from collections import defaultdict
from collections.abc import Sequence

from verbfit.notes import Kind, Note
from verbfit.reading import markup, passages
from verbfit.reading.stimulus import Span, Text

VARYING = "varying"
_ARTICLES = {"a", "an", "the"}


def rows_by_item(items: Sequence[str]) -> list[list[int]]:
    """The rows of each item. A row with no item stands alone."""
    rows: dict[str | int, list[int]] = defaultdict(list)
    for row, item in enumerate(items):
        rows[item.strip() or row].append(row)
    return list(rows.values())


def _shared(sentences: Sequence[Sequence[str]]) -> int:
    """How many words all the sentences open with."""
    columns = zip(*sentences, strict=False)
    differing = (place for place, words in enumerate(columns) if len(set(words)) > 1)
    return next(differing, min(map(len, sentences)))


def _differing(sentences: Sequence[Sequence[str]]) -> list[range]:
    """In each of some unlike sentences, the last stretch of words in which they differ."""
    opening = _shared(sentences)
    closing = _shared([words[opening:][::-1] for words in sentences])
    if len(set(map(len, sentences))) == 1:
        # Roles may be swapped round a shared verb. The oddity shows at the later of the two.
        start = len(sentences[0]) - closing - 1
        while start > opening and len({words[start - 1] for words in sentences}) > 1:
            start -= 1
        opening = start
    elif closing and any(len(words) == opening + closing for words in sentences):
        closing -= 1  # Where one row only adds a word, the word after it is marked too.
    stretches = []
    for words in sentences:
        start, stop = opening, len(words) - closing
        if stop - start > 1 and words[start] in _ARTICLES:
            start += 1
        stretches.append(range(start, stop))
    return stretches


def _last_sentence(text: str) -> list[Span]:
    start = passages.sentence_starts(text)[-1]
    return [Span(word[0], word.start()) for word in markup.WORD.finditer(text, start)]


def _marked(texts: Sequence[str]) -> dict[str, Text]:
    """Each text with a mark in its last sentence; none, if that sentence is the same in all."""
    spans = [_last_sentence(text) for text in texts]
    sentences = [tuple(span.text.lower() for span in words) for words in spans]
    if len(set(sentences)) < 2:
        return {}
    return {
        text: Text(text, words[stretch[0]].start, words[stretch[-1]].stop)
        for text, words, stretch in zip(texts, spans, _differing(sentences), strict=True)
        if stretch
    }


def with_marks(sentences: Sequence[str], items: Sequence[str]) -> list[tuple[str, Note | None]]:
    """Each sentence with stars round its varying words, and a note that names them.

    A mark that a sentence already has is kept.
    """
    texts = [markup.unmarked(markup.plain(sentence))[0] for sentence in sentences]
    results: list[tuple[str, Note | None]] = [(sentence, None) for sentence in sentences]
    for rows in rows_by_item(items):
        marked = _marked(list({texts[row].text: None for row in rows if texts[row].text}))
        for row in rows:
            if not texts[row].is_whole:
                continue
            if text := marked.get(texts[row].text):
                results[row] = text.starred, Kind.VARYING(text.target)
            else:
                results[row] = sentences[row], Kind.NOTHING_VARIES()
    return results
