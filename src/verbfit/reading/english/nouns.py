"""The nouns of a parsed sentence: where each starts, which is meant, and what modifies it."""

from collections.abc import Sequence

from verbfit import roles
from verbfit.notes import Kind, Notes
from verbfit.reading.english import dictionary
from verbfit.reading.english.clauses import Clauses, Phrase
from verbfit.reading.english.dictionary import closed_classes, is_a
from verbfit.reading.english.tokens import Token
from verbfit.reading.stimulus import Argument, Span, Text
from verbfit.words import names
from verbfit.words.typed import stands_for_contents

DENIALS = {"no", "neither", "nobody", "no one", "none", "nothing"}


def is_name(tokens: Sequence[Token], place: int) -> bool:
    """Whether a word has a capital of its own, and not only for opening the sentence."""
    word = tokens[place].word
    if place < 0 or not tokens[place].has_capital:
        return False
    if place > 0 or word in names.names() or word.rstrip(".") in names.TITLES:
        return not closed_classes(word) or word in names.names()
    return not dictionary.is_ordinary(word)


def is_being(tokens: Sequence[Token], place: int) -> bool:
    word = tokens[place].word
    if is_name(tokens, place) and (word not in names.names() or names.is_given(word)):
        return True
    return dictionary.is_being(tokens[place].stem)


class Nouns:
    """A noun phrase is known by the place of its head."""

    def __init__(self, text: Text, tokens: Sequence[Token], parsed: Clauses) -> None:
        self._text, self._tokens, self._parsed = text, tokens, parsed
        self._words = [token.word for token in tokens]

    def span(self, first: int, last: int) -> Span:
        start = self._tokens[first].span.start
        return Span(self._text.text[start : self._tokens[last].span.stop], start)

    def _start(self, head: int) -> int:
        """The first word of the name or the compound that ends at `head`."""
        start = head
        modifiers = {first for first, _ in self._parsed.modifiers.get(head, ())}
        while (
            is_name(self._tokens, start)
            and start - 1 in modifiers
            and is_name(self._tokens, start - 1)
        ):
            start -= 1
        if start == 1 and 0 in modifiers and is_name(self._tokens, 1) and is_being(self._tokens, 0):
            start = 0  # *Sister Maria*, though the capital of the first word tells nothing.
        for first in range(max(0, head - 2), head):
            if first in modifiers and dictionary.is_compound(self._words[first : head + 1]):
                start = min(start, first)
        while self._tokens[start].is_marked and self._parsed.heads.get(start - 1) == head:
            if not self._tokens[start - 1].is_marked:
                break
            start -= 1
        return start

    def is_marked(self, head: int, *, or_contents: bool = False) -> bool:
        if any(token.is_marked for token in self._tokens[self._start(head) : head + 1]):
            return True
        inside = self._parsed.contents.get(head) if or_contents else None
        return inside is not None and self.is_marked(self.conjunct(inside), or_contents=True)

    def conjunct(self, head: int) -> int:
        """Of some conjoined nouns, the marked one, or else the first."""
        others = self._parsed.conjuncts.get(head, ())
        return next((noun for noun in others if self.is_marked(noun, or_contents=True)), head)

    def determiner(self, head: int) -> str:
        """The word that opens a noun's phrase: *the*, *her* or *'s*; empty if it has none."""
        starts = [start for start, _ in self._parsed.modifiers.get(head, ()) if start < head]
        words = self._words[max(0, min(starts, default=head) - 1) : head]
        return next((w for w in words[::-1] if closed_classes(w).keys() & {"det", "genitive"}), "")

    def _meant_noun(self, first: int, acted_on_by: str) -> tuple[int, Notes]:
        """Of *a glass of milk and a bun*, the noun that the verb is about."""
        head = self.conjunct(self._parsed.equals.get(first, first))
        if (inside := self._parsed.contents.get(head)) is None:
            return head, ()
        # A mark says whether the container or its contents are meant.
        on_contents = self.is_marked(self.conjunct(inside), or_contents=True)
        holds = stands_for_contents(
            self._words[head],
            "" if on_contents else acted_on_by,
            definite=self._words[head + 2] == "the" or is_a(self.determiner(head), "Definite"),
        )
        if not holds or (self.is_marked(head) and not on_contents):
            return head, ()
        noun, notes = self._meant_noun(inside, acted_on_by)
        return noun, (Kind.CONTENTS(self.span(head, inside).text, self._words[inside]), *notes)

    def argument(self, role: str, first: int, verb: str, phrases: list[Phrase]) -> Argument:
        """`phrases` are those that belong to nouns."""
        head, notes = self._meant_noun(first, verb if role == roles.PATIENT else "")
        span = self.span(start := self._start(head), head)
        noun = span.text
        if not is_name(self._tokens, start) and noun != "I":
            noun = noun[0].lower() + noun[1:]
        stretches = [
            (first, stop - 1)
            for first, stop in self._parsed.modifiers.get(head, ())
            if not start <= first < head
        ]
        stretches += [phrase for phrase in phrases if phrase.marker == head + 1]
        modifiers = tuple(self.span(*stretch) for stretch in sorted(stretches))
        return Argument(role, noun, span, self.is_marked(head), modifiers, notes)

    def is_denied(self, head: int) -> bool:
        """*No student*, *neither tea nor coffee*."""
        first = min((start for start, _ in self._parsed.modifiers.get(head, ())), default=head)
        return not DENIALS.isdisjoint(self._words[max(0, min(first, head) - 1) : head + 1])
