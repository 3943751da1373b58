"""The counting rules: from trees to arcs between tokens."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from verbfit import roles
from verbfit._util.arrays import Ints, Mask, matches, spans
from verbfit.corpus.read.propositions import Propositions
from verbfit.corpus.read.schemes import Function, Kind
from verbfit.corpus.read.tokens import Tokens
from verbfit.corpus.rules.clauses import Clauses, analyse
from verbfit.corpus.rules.omissions import personal_uses
from verbfit.corpus.rules.semantic import named_roles
from verbfit.corpus.rules.trees import Trees, normalise
from verbfit.languages import Language


class Arcs(NamedTuple):
    """Arcs of one relation, between rows of tokens."""

    relation: str
    head: Ints
    dependent: Ints
    #: For a relation such as `prep`, the token whose lemma or case completes its name: `prep:with`.
    marker: Ints | None = None

    def where(self, keep: Mask | Ints) -> "Arcs":
        marker = None if self.marker is None else self.marker[keep]
        return Arcs(self.relation, self.head[keep], self.dependent[keep], marker)


def is_filler(tokens: Tokens, rows: Ints) -> Mask:
    return np.isin(np.arange(len(Kind)), [Kind.NOUN, Kind.NAME, Kind.PERSON]).take(
        tokens.kind[rows]
    )


class _Sharing:
    """Hands a word's role on to the words that it stands for or is conjoined with."""

    def __init__(self, trees: Trees, clauses: Clauses) -> None:
        tokens = self._tokens = trees.tokens
        self._referent = clauses.referent
        # A conjunct with a subject or a copula is a clause: *he is a doctor and she is a nurse*.
        clausal = tokens.parents(tokens.find(Function.SUBJECT, Function.AUXILIARY))
        plain = ~clausal[trees.conjuncts]
        self.first, self.conjuncts = trees.first[plain], trees.conjuncts[plain]
        self._conjoined = np.zeros(len(tokens.head), np.bool_)
        self._conjoined[self.first] = True
        self._modified = tokens.parents(
            tokens.find(Function.RELATIVE, Function.NOUN_CLAUSE, Function.ADJECTIVE)
        )

    def _is_above(self, noun: Ints, verb: Ints) -> Mask:
        above = np.zeros(len(noun), np.bool_)
        rows = np.flatnonzero(self._modified[noun])
        while len(rows):
            verb[rows] = self._tokens.head[verb[rows]]
            above[rows] = verb[rows] == noun[rows]
            rows = rows[~above[rows] & (verb[rows] != self._tokens.none)]
        return above

    def __call__(self, arcs: Arcs) -> Arcs:
        dependent = self._referent[arcs.dependent]
        rows = np.flatnonzero(self._conjoined[dependent])
        starts = np.searchsorted(self.first, dependent[rows])
        owner, place = spans(starts, np.searchsorted(self.first, dependent[rows], "right") - starts)
        rows, shared = rows[owner], self.conjuncts[place]
        # A clause on a noun does not reach the nouns after it: *the man who ate, and his dog*.
        beyond = self._is_above(dependent[rows], arcs.head[rows]) & (shared > arcs.head[rows])
        arcs = arcs.where(np.append(np.arange(len(dependent)), rows[~beyond]))
        return arcs._replace(dependent=np.append(dependent, shared[~beyond]))


def _joined(relation: str, *parts: tuple[Ints, Ints]) -> Arcs:
    heads, dependents = zip(*parts, strict=True)
    return Arcs(relation, np.concatenate(heads), np.concatenate(dependents))


def _arguments(trees: Trees, clauses: Clauses, verb: Mask, language: Language) -> Iterator[Arcs]:
    tokens, marker = trees.tokens, trees.marker
    none, head = tokens.none, tokens.head
    verbs = np.flatnonzero(verb & ~trees.idle & (clauses.subject != none))
    passive, transitive = clauses.passive[verbs], clauses.object[verbs] != none

    def subjects(which: Mask) -> tuple[Ints, Ints]:
        return verbs[which], clauses.subject[verbs[which]]

    def on_verb(*functions: Function) -> Ints:
        rows = tokens.find(*functions)
        return rows[verb[head[rows]]]

    phrases = on_verb(Function.OBLIQUE, Function.AGENT, Function.DOER, Function.INDIRECT_OBJECT)
    marked = marker[phrases] != none
    agent = tokens.acts_as(Function.AGENT, Function.DOER, rows=phrases)
    agent |= clauses.passive[head[phrases]] & tokens.lemma_in(language.by, marker[phrases])
    indirect = tokens.acts_as(Function.INDIRECT_OBJECT, rows=phrases)
    if language.is_english:
        indirect &= ~marked
    agents, recipients = phrases[agent], phrases[indirect]
    obliques = phrases[marked & ~agent & ~indirect]
    with_object = np.flatnonzero(verb & (clauses.object != none))
    objects = [(with_object, clauses.object[with_object])]
    if not language.is_english:  # There, a second one is a parser's slip.
        further = on_verb(Function.OBJECT)
        further = further[further != clauses.object[head[further]]]
        objects.append((head[further], further))

    yield _joined(roles.AGENT, subjects(~passive), (head[agents], agents))
    yield _joined(roles.PATIENT, subjects(passive & ~transitive), *objects)
    yield _joined(roles.RECIPIENT, subjects(passive & transitive), (head[recipients], recipients))
    yield Arcs("prep", head[obliques], obliques, marker[obliques])
    if not language.is_english:
        bare = phrases[~marked & ~agent & ~indirect]
        yield Arcs("case", head[bare], bare, bare)
        tools = on_verb(Function.INSTRUMENT)
        yield Arcs(roles.INSTRUMENT, head[tools], tools)


def _semantic(
    trees: Trees, propositions: Propositions, verb: Mask, language: Language
) -> Iterator[Arcs]:
    """The corpus's own roles. Those with no name in verbfit go by their preposition."""
    noun, named = named_roles(trees, propositions, language)
    arcs = Arcs("prep", propositions.predicate, noun, trees.marker[noun])
    keep = verb[arcs.head] & (arcs.head != noun)
    for role, has_it in named.items():
        yield Arcs(role, arcs.head, noun).where(keep & has_it)
    unnamed = ~np.logical_or.reduce(list(named.values()))
    yield arcs.where(keep & unnamed & (trees.marker[noun] != trees.tokens.none))


def _tools(tokens: Tokens, clauses: Clauses, verb: Mask, language: Language) -> Arcs:
    """*Use a knife to cut*, *a knife is used for cutting*, and *cut it using a knife*."""
    purposes = np.flatnonzero(clauses.purpose & verb)
    use = tokens.head[purposes]
    tool = np.where(clauses.passive[use], clauses.subject[use], clauses.object[use])
    using = tokens.find(Function.ADVERBIAL)
    using = using[tokens.lemma_in(language.use, using) & tokens.has("gerund", using)]
    using = using[verb[tokens.head[using]]]
    return _joined(roles.USE, (purposes, tool), (tokens.head[using], clauses.object[using]))


def _modifiers(trees: Trees, share: _Sharing) -> Iterator[Arcs]:
    tokens = trees.tokens

    def on_noun(relation: str, function: Function) -> Arcs:
        rows = tokens.find(function)
        rows = rows[tokens.is_a(Kind.NOUN, tokens.head[rows])]
        return Arcs(relation, tokens.head[rows], rows)

    adjectives = share(on_noun("adjective", Function.ADJECTIVE))
    yield adjectives.where(tokens.is_a(Kind.ADJECTIVE, adjectives.dependent))

    phrases = on_noun("modifier", Function.OBLIQUE)
    phrases = phrases._replace(marker=trees.marker[phrases.dependent])
    for arcs in (
        share(phrases.where(trees.marker[phrases.dependent] != tokens.none)),
        share(on_noun("compound", Function.COMPOUND)),
        share(on_noun("possessor", Function.POSSESSOR)),
        Arcs("conjunct", share.first, share.conjuncts).where(tokens.is_a(Kind.NOUN, share.first)),
    ):
        yield arcs.where(is_filler(tokens, arcs.dependent))


def coarguments(agents: Arcs, patients: Arcs) -> Arcs:
    i, j = matches(agents.head, patients.head)
    return Arcs(roles.COARGUMENT, agents.dependent[i], patients.dependent[j])


def lexical_verbs(tokens: Tokens) -> Mask:
    auxiliary = tokens.acts_as(Function.AUXILIARY, Function.PASSIVE_AUXILIARY)
    lexical: Mask = (tokens.kind == Kind.VERB.value) & ~auxiliary
    return lexical


class Found(NamedTuple):
    """All that is counted."""

    arcs: list[Arcs]
    #: What `personal_uses` gives.
    uses: Ints
    is_bare: Mask
    #: For the subjects, then the objects: each one's head and filler, and whether it has a role.
    core: list[tuple[Ints, Ints, Mask]]


def _core(trees: Trees, clauses: Clauses, arguments: list[Arcs]) -> list[tuple[Ints, Ints, Mask]]:
    tokens = trees.tokens
    has_role = np.zeros(len(tokens.head), np.bool_)
    for arcs in arguments:
        has_role[arcs.dependent] = True
    both = tokens.find(Function.SUBJECT, Function.PASSIVE_SUBJECT), tokens.find(Function.OBJECT)
    return [(tokens.head[rows], clauses.referent[rows], has_role[rows]) for rows in both]


def find_arcs(tokens: Tokens, language: Language) -> Found:
    """The trees in `tokens` are rewritten on the way."""
    trees = normalise(tokens, language)
    clauses = analyse(trees, language)
    verb, share = lexical_verbs(tokens), _Sharing(trees, clauses)

    if tokens.propositions:
        arguments = list(_semantic(trees, tokens.propositions, verb, language))
    else:
        arguments = list(_arguments(trees, clauses, verb, language))
    found = [*arguments, _tools(tokens, clauses, verb, language)]
    found = [arcs.where(is_filler(tokens, arcs.dependent)) for arcs in map(share, found)]
    controlled = tokens.find(Function.CONTROLLED)
    controlled = controlled[verb[controlled] & verb[tokens.head[controlled]]]
    controlled = controlled[~clauses.purpose[controlled]]
    arcs = [
        *found,
        coarguments(found[0], found[1]),
        Arcs(roles.COMPLEMENT, tokens.head[controlled], controlled),
        *_modifiers(trees, share),
    ]
    return Found(
        arcs, *personal_uses(trees, clauses, verb, language), _core(trees, clauses, arguments)
    )
