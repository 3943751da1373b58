"""An English stimulus with a part left out, by which to find what that part does to its score."""

import re

from verbfit.languages import ENGLISH
from verbfit.notes import Kind
from verbfit.reading.english.dictionary import closed_classes, is_compound
from verbfit.reading.markup import WORD
from verbfit.reading.sentences import Cell, read_batch
from verbfit.reading.stimulus import Span, Stimulus, Text
from verbfit.words.typed import up_to_head

#: The closed classes whose words are worth leaving out.
_TELLING = {"not", "adv", "period", "today"}


def without_context(stimulus: Stimulus) -> Stimulus:
    notes = tuple(note for note in stimulus.item.notes if note.kind is not Kind.CONTEXT)
    return stimulus._replace(context="", item=stimulus.item._replace(notes=notes))


def _cut(text: str, span: Span, shift: int = 0) -> str:
    before, after = text[: span.start + shift], text[span.stop + shift :]
    if following := re.match(r",? \**(\w)", after):
        article = r"\1n " if following[1].lower() in "aeiou" else r"\1 "
        before = re.sub(r"\b([Aa])n? $", article, before)
    shorter = re.sub(r" +(?=[,.!? ])|^[ ,]+", "", before + after.removeprefix(","))
    return (
        re.sub(r"\w", lambda first: first[0].upper(), shorter, count=1) if not before else shorter
    )


def _without_words(stimulus: Stimulus, text: Text, span: Span) -> Cell:
    stars = 0 if text.is_whole or span.start < text.start else 2
    return Cell(_cut(text.starred, span, stars), context=stimulus.context)


def _is_outside_target(text: Text, span: Span) -> bool:
    return text.is_whole or span.stop <= text.start or span.start >= text.stop


def modifiers_in(cell: str) -> list[str]:
    """*Plastic* for *a plastic apple*; none for *a teddy bear*."""
    words = up_to_head(cell)
    if len(words) > 1 and is_compound([word.lower() for word in words[-2:]]):
        words = words[:-1]
    return [word for word in words[:-1] if not closed_classes(word.lower()) and word.islower()]


def _without_cell_modifiers(stimulus: Stimulus) -> list[tuple[str, Stimulus]]:
    item, shorter = stimulus.item, []
    for role, cell in ((item.role, item.noun), *item.given):
        for word in modifiers_in(cell):
            bare = " ".join(other for other in cell.replace("_", " ").split() if other != word)
            given = tuple((name, bare if name == role else noun) for name, noun in item.given)
            less = item._replace(noun=bare if role == item.role else item.noun, given=given)
            shorter.append((word, stimulus._replace(item=less)))
    return shorter


def without_each_modifier(stimulus: Stimulus, most: int) -> list[tuple[str, Stimulus]]:
    """Each modifier of the stimulus's verbs and nouns, nearest to the target first."""
    if (text := stimulus.text) is None:
        return _without_cell_modifiers(stimulus)[:most]
    spans = {span for frame in stimulus.events for span in frame.modifiers}
    for frame in stimulus.events:
        for argument in frame.arguments:
            spans.update(argument.modifiers)
    outside = [span for span in spans if _is_outside_target(text, span)]
    outside.sort(key=lambda span: (abs(span.start - text.start), span))
    del outside[most:]
    cells = [_without_words(stimulus, text, span) for span in outside]
    shorter = read_batch(cells, ENGLISH)
    return [(span.text.strip(" ,"), less) for span, less in zip(outside, shorter, strict=True)]


def without_each_word(stimulus: Stimulus, text: Text) -> list[tuple[str, Stimulus]]:
    """Each word of the context and the sentence, but for the target and words such as *the*."""

    def telling(words: str) -> list[Span]:
        spans = (Span(match[0], match.start()) for match in WORD.finditer(words))
        return [span for span in spans if not closed_classes(span.text.lower()).keys() - _TELLING]

    spans = telling(stimulus.context)
    cells = [Cell(text.starred, context=_cut(stimulus.context, span)) for span in spans]
    in_sentence = [span for span in telling(text.text) if _is_outside_target(text, span)]
    cells += [_without_words(stimulus, text, span) for span in in_sentence]
    words = [span.text for span in (*spans, *in_sentence)]
    return list(zip(words, read_batch(cells, ENGLISH), strict=True))
