"""The frame of an item: its verb, its other arguments, and a sentence with a gap for the target."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from verbfit import roles
from verbfit.measures.events import Event
from verbfit.notes import Notes
from verbfit.reading.markup import ends_sentence
from verbfit.reading.stimulus import Item
from verbfit.words.articles import with_article
from verbfit.workbench.items.gaps import Gap


@dataclass(frozen=True)
class Frame:
    """The verb and the other nouns are known by their number in the model."""

    verb: int
    role: str
    #: The verb and the other nouns as they are shown in the table.
    texts: tuple[tuple[str, str], ...]
    given: tuple[tuple[str, int], ...] = ()
    #: The sentence before and after the target. If the critical word is the verb, it has stars.
    sentence: tuple[str, str] | None = None
    context: str = ""
    #: None if nouns go in as they are listed, as they do where there is no English sentence.
    gap: Gap | None = None
    #: Whether the user wrote it, so that its other words may decide what is expected.
    is_users: bool = False
    notes: Notes = ()

    @property
    def verb_text(self) -> str:
        return self.texts[0][1]

    @property
    def is_alone(self) -> bool:
        return self.role == roles.AGENT and roles.PATIENT not in dict(self.given)

    def event(self, noun: int) -> Event:
        return Event(self.verb, self.role, noun, self.given)

    def item(self, form: str) -> Item:
        return Item(self.verb_text, self.role, form, tuple(sorted(self.texts[1:])))

    def filled(self, form: str) -> str | None:
        if not self.sentence:
            return None
        before, after = self.sentence
        if self.gap is not None:
            before = with_article(before, form)
        if not before or ends_sentence(before.rstrip()):
            form = form[0].upper() + form[1:]
        return before + (form if "*" in after else f"*{form}*") + after


def repeats(verb: str, noun: str) -> bool:
    """Whether a noun is made from the verb, as *mop* and *translator* are, and would be primed."""
    stem = verb.partition(" ")[0].removesuffix("e")
    return bool(re.fullmatch(rf"{re.escape(stem)}(e|{re.escape(stem[-1:])}?[eo]r|ing)?s?", noun))


class Failure(NamedTuple):
    """A verb or a user's frame that can give no item."""

    #: The verb as it was typed, if that is what was given.
    verb_text: str | None
    #: The verb, or the frame's file and line.
    place: str
    why: str
