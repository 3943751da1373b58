"""The uses of a verb that could have an object, and those among them that have none."""

from functools import cache
from pathlib import Path

import numpy as np

from verbfit._util.arrays import Ints, Mask
from verbfit.corpus.read.schemes import Function, Kind
from verbfit.corpus.read.tokens import Tokens
from verbfit.corpus.rules.clauses import Clauses
from verbfit.corpus.rules.trees import Trees
from verbfit.languages import Language

_COMPLEMENTS = Function.INDIRECT_OBJECT, Function.CONTROLLED, Function.CLAUSE, Function.PREDICATE


@cache
def _particle_verbs() -> frozenset[str]:
    """English verbs whose particle can be taken for a preposition: *put on*, but not *sit on*."""
    path = Path(__file__).parents[2] / "data" / "usage" / "particle-verbs.txt"
    return frozenset(path.read_text("utf-8").splitlines())


def _has_hidden_particle(tokens: Tokens, verbs: Ints) -> Mask:
    """In *she put on her coat*, a parser may see a phrase, and so a *put* with no object."""
    after = np.minimum(verbs + 1, len(tokens.type) - 1)
    lemmas = (tokens.types.text(tokens.type[rows]) for rows in (verbs, after))
    pairs = (f"{verb} {word}" for verb, word in zip(*lemmas, strict=True))
    return np.array([pair in _particle_verbs() for pair in pairs], bool)


def personal_uses(
    trees: Trees, clauses: Clauses, verb: Mask, language: Language
) -> tuple[Ints, Mask]:
    """The active verbs whose subject is a personal pronoun; and which have no complement.

    A thing as the subject is too often the thing affected: *the door opened*.
    """
    tokens = trees.tokens
    rows = np.flatnonzero(verb & ~clauses.passive & ~trees.idle & (clauses.subject != tokens.none))
    rows = rows[tokens.is_a(Kind.PERSON, clauses.subject[rows])]
    is_bare = (clauses.object[rows] == tokens.none) & ~tokens.parents(tokens.find(*_COMPLEMENTS))[
        rows
    ]
    # The object may have moved (*the cake I want to eat*), or be shared (*I cut and ate it*).
    governor = np.where(
        tokens.acts_as(Function.CONTROLLED, Function.CLAUSE, rows=rows), tokens.head[rows], rows
    )
    unclear = tokens.acts_as(Function.RELATIVE, rows=rows) | tokens.acts_as(
        Function.RELATIVE, rows=governor
    )
    shares = (trees.conjuncts - trees.previous <= 2) & (
        clauses.object[trees.conjuncts] != tokens.none
    )
    unclear |= np.isin(rows, trees.previous[shares])
    if language.is_english:
        # With its particle known, it is already a verb of its own.
        suspects = is_bare & ~tokens.parents(tokens.find(Function.PARTICLE))[rows]
        unclear[suspects] |= _has_hidden_particle(tokens, rows[suspects])
    keep = ~(is_bare & unclear)
    return rows[keep], is_bare[keep]
