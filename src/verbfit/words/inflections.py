"""The inflected forms of an English model's nouns and verbs."""

from verbfit import roles
from verbfit.store.cache import Arrays
from verbfit.store.counts import Counts
from verbfit.words import wordlists


def _derive(counts: Counts, pos: str) -> Arrays:
    import lemminflect

    tag = {roles.NOUN: "NOUN", roles.VERB: "VERB"}[pos]
    pairs = set()
    for lemma, number in counts.index(pos).items():
        if " " not in lemma:
            found = lemminflect.getAllInflections(lemma, tag)
            # A very short unlisted lemma is a tagger's slip: *sing* is no form of *se*.
            if not found and len(lemma) > 2:
                found = lemminflect.getAllInflectionsOOV(lemma, tag)
            pairs |= {(form, number) for forms in found.values() for form in forms}
    return wordlists.arrange(pairs)


def lemmas_of(counts: Counts, form: str, pos: str) -> list[int]:
    """The words of which `form` is a form.

    The forms are listed once and cached, since loading the inflector takes longer than a query.
    """
    if not counts.language.is_english:
        return []
    table = counts.cache.arrays(f"inflections {pos}", lambda: _derive(counts, pos))
    return wordlists.look_up(table, form)
