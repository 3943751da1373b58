"""The inflected forms of an English model's nouns and verbs."""

from collections.abc import Iterator
from functools import partial

from verbfit import roles
from verbfit.store.counts import Counts
from verbfit.words.wordlists import WordList

_TAGS = {roles.NOUN: "NOUN", roles.VERB: "VERB"}


def _forms(counts: Counts, pos: str) -> Iterator[tuple[str, int]]:
    import lemminflect

    for lemma, number in counts.index(pos).items():
        if " " not in lemma:
            found = lemminflect.getAllInflections(lemma, _TAGS[pos])
            # A very short unlisted lemma is a tagger's slip: *sing* is no form of *se*.
            if not found and len(lemma) > 2:
                found = lemminflect.getAllInflectionsOOV(lemma, _TAGS[pos])
            yield from ((form, number) for forms in found.values() for form in forms)


class Inflections:
    """The forms are listed once, since loading the inflector takes longer than a query."""

    def __init__(self, counts: Counts) -> None:
        self.counts = counts
        self._lists = {
            pos: WordList(counts, f"{pos}-forms", partial(_forms, counts, pos))
            for pos in _TAGS
            if counts.language.is_english
        }
        self.tables = [own.table for own in self._lists.values()]

    def lemmas_of(self, form: str, pos: str) -> list[int]:
        """The words of which `form` is a form."""
        return self._lists[pos].look_up(form) if self._lists else []
