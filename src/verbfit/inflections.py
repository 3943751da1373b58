"""The inflected forms of an English model's nouns and verbs."""

import numpy as np

from verbfit import roles
from verbfit.cache import Arrays
from verbfit.counts import Counts

_WIDTH = 32


def _derive(counts: Counts, pos: str) -> Arrays:
    import lemminflect

    tag = {roles.NOUN: "NOUN", roles.VERB: "VERB"}[pos]
    pairs = set()
    for lemma, number in counts.index(pos).items():
        if " " not in lemma:
            found = lemminflect.getAllInflections(lemma, tag)
            found = found or lemminflect.getAllInflectionsOOV(lemma, tag)
            pairs |= {(form.encode(), number) for forms in found.values() for form in forms}
    rows = sorted(pair for pair in pairs if len(pair[0]) < _WIDTH)
    return {
        "forms": np.array([form for form, _ in rows], f"S{_WIDTH}"),
        "lemmas": np.array([number for _, number in rows], np.int32),
    }


def lemmas_of(counts: Counts, form: str, pos: str) -> list[int]:
    """The words of which `form` is a form.

    The forms are listed once and cached, since loading the inflector takes longer than a query.
    """
    if not counts.language.is_english:
        return []
    table = counts.cache.arrays(f"inflections {pos}", lambda: _derive(counts, pos))
    key = form.encode(errors="replace")[:_WIDTH]
    start, stop = table["forms"].searchsorted(key), table["forms"].searchsorted(key, "right")
    return [int(number) for number in table["lemmas"][start:stop]]
