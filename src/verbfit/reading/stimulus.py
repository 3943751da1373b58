"""What a row says, with nothing lost: its text, its context, its target and its events."""

from collections.abc import Iterable
from typing import NamedTuple

from verbfit import roles
from verbfit.notes import Note, Notes


class Text(NamedTuple):
    """A text, and the part of it that is the target. With no target, that is all of it."""

    text: str
    start: int
    stop: int

    @classmethod
    def whole(cls, text: str) -> "Text":
        return cls(text, 0, len(text))

    @property
    def is_whole(self) -> bool:
        return (self.start, self.stop) == (0, len(self.text))

    @property
    def target(self) -> str:
        return self.text[self.start : self.stop]

    @property
    def starred(self) -> str:
        """As a user would type it, with stars round any target."""
        if self.is_whole:
            return self.text
        return f"{self.text[: self.start]}*{self.target}*{self.text[self.stop :]}"

    def after(self, context: str) -> "Text":
        """With `context` in front, and the same words as its target."""
        if not context:
            return self
        shift = len(context) + 1
        return Text(f"{context} {self.text}", self.start + shift, self.stop + shift)


class Span(NamedTuple):
    """Some words, and where they start in their sentence."""

    text: str
    start: int

    @property
    def stop(self) -> int:
        return self.start + len(self.text)


class Argument(NamedTuple):
    """A noun in a role. A phrase has its whole preposition, as in `prep:in front of`."""

    role: str
    #: Its head, or the compound or the name that it is.
    noun: str
    span: Span
    is_marked: bool
    #: Adjectives, nouns and phrases that say more of it: *plastic*, *from the garden*.
    modifiers: tuple[Span, ...] = ()
    notes: Notes = ()
    #: Whether its phrase may really belong to the noun before it.
    is_loose: bool = False


class Frame(NamedTuple):
    """An event as it stands in a sentence: a verb and its arguments."""

    lemma: str
    span: Span
    is_marked: bool
    arguments: tuple[Argument, ...]
    #: Adverbs, such as *angrily*.
    modifiers: tuple[Span, ...] = ()
    is_negated: bool = False
    #: Whether the verb only leads up to another, as *try* does.
    leads_on: bool = False
    #: Whether its clause only modifies a noun or another clause.
    is_subordinate: bool = False
    doubts: Notes = ()


class Reading(NamedTuple):
    """All that was found in one sentence."""

    frames: tuple[Frame, ...]
    #: The words that carry meaning of their own, unlike *the* or *was*.
    content: tuple[Span, ...]
    doubts: Notes = ()


class Item(NamedTuple):
    """One event, reduced to a verb and its bare nouns, as they were typed."""

    verb: str
    role: str
    noun: str
    given: tuple[tuple[str, str], ...] = ()
    #: How it was read, and what it leaves out of its stimulus.
    notes: Notes = ()
    #: Whether no argument was singled out, so that all count alike.
    whole: bool = False
    #: For a sentence, its verb and its target as they stand there.
    typed: tuple[str, str] | None = None
    #: By role, the word just before a noun, with which it may make a compound.
    modifiers: tuple[tuple[str, str], ...] = ()
    #: The roles whose phrases may not be the verb's.
    loose: tuple[str, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.verb or self.role or self.noun)

    def noted(self, *notes: Note) -> "Item":
        return self._replace(notes=(*self.notes, *notes))


NO_ITEM = Item("", "", "")


def in_plain_order(names: Iterable[str]) -> list[str]:
    """Roles as a plain English sentence has them: agent, patient, recipient, then any phrases."""
    first = (roles.AGENT, roles.PATIENT, roles.RECIPIENT)
    return sorted(names, key=lambda role: ((*first, role).index(role), role))


class Stimulus(NamedTuple):
    """A row. A method reads either its `item`, or its text."""

    #: The event that is meant; empty, but for its notes, if there is none.
    item: Item
    #: The sentence that holds the target; None for words in columns.
    text: Text | None = None
    #: The text before that sentence, and after it.
    context: str = ""
    sequel: str = ""
    events: tuple[Frame, ...] = ()
    #: What holds for every method.
    notes: Notes = ()

    @classmethod
    def unreadable(cls, why: Note) -> "Stimulus":
        return cls(NO_ITEM, notes=(why,))
