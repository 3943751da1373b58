"""The verbs of filler items: everyday ones, which the experimental items do not use."""

from collections.abc import Collection

import numpy as np
import xxhash

from verbfit.lexicon import kinds
from verbfit.lexicon.model import EventLexicon
from verbfit.workbench.items.vocabulary import sensitive_words

#: The very commonest verbs are vague, and few people would use those beyond the last.
_VAGUEST, _RAREST = 80, 2500
#: A verb must have its role in this share of its uses, and list so many familiar nouns for it.
_LEAST_SHARE, _LEAST_NOUNS = 0.4, 5


def filler_verbs(
    lexicon: EventLexicon, role: str, familiar: Collection[int], taken: Collection[str]
) -> list[int]:
    """Those that have people as subjects and concrete nouns in `role`, in a fixed shuffle."""
    resources, nouns = lexicon.resources, lexicon.nouns
    counts, barred = resources.counts, {*taken, *sensitive_words()}
    objects, verbs = resources.profile("patient").tokens, []
    for verb in np.flatnonzero(counts.is_a("verb"))[_VAGUEST:_RAREST].tolist():
        text = counts.word(verb)
        if text in barred or " " in text or text not in lexicon.verbs:
            continue
        if objects[verb] < _LEAST_SHARE * counts.frequency[verb]:
            continue
        expected = lexicon.verbs.expect(verb, role)
        typical, agents = expected.listed("typical"), lexicon.verbs.expect(verb, "agent")
        things = lexicon.verbs.expect(verb, "patient").listed("typical")
        if (
            expected.own
            and sum(word in familiar for word in nouns.word[typical].tolist()) >= _LEAST_NOUNS
            and (nouns.main[agents.listed("typical")] & kinds.BITS["human"] > 0).mean() > 0.7
            and (nouns.main[things] & kinds.of("thing site liquid work") > 0).sum()
            > 0.7 * len(things)
        ):
            verbs.append(verb)
    return sorted(verbs, key=lambda verb: xxhash.xxh3_64_intdigest(counts.word(verb).encode()))
