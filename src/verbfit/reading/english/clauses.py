"""From a reading under `grammar.txt` to each verb's arguments. Words are known by their place."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from verbfit.reading.english.chart import Node
from verbfit.reading.english.dictionary import is_a, takes_infinitive, uses

_NEGATIONS = {"not", "n't", "never"}
#: *Use a knife to cut* names the instrument of *cut*.
USE = {"use", "uses", "used", "using", "by using"}
#: The classes of verb that lead up to another.
_LEADING = ("says", "tries", "enjoys", "urges", "lets")
#: After these, an object does what the next verb says: *kept him from leaving*.
_OF_THE_OBJECT = ("of", "from", "into")


class Phrase(NamedTuple):
    """A preposition and its noun."""

    marker: int
    noun: int


@dataclass
class Clause:
    """A verb, and its nouns by their place in the grammar."""

    verb: int
    #: One of the grammar's forms, such as `ing` or `pass`.
    form: str
    subject: int | None
    objects: list[int] = field(default_factory=list)
    phrases: list[Phrase] = field(default_factory=list)
    adverbs: list[int] = field(default_factory=list)
    particle: int | None = None
    #: Whether the verb leads up to another, as *try* or *say* does.
    leads_on: bool = False
    #: Whether its object is its own, as in *urged him to go*, and not only the next verb's subject.
    owns_object: bool = True
    is_subordinate: bool = False
    is_negated: bool = False


class Scope(NamedTuple):
    """What a phrase inherits from those around it."""

    subject: int | None = None
    #: The subject of the clause around this one.
    outer_subject: int | None = None
    #: The noun that has moved to the front.
    filler: int | None = None
    #: The phrases that stand before the subject.
    fronted: tuple[Phrase, ...] = ()
    #: Where the auxiliaries of the verb to come begin.
    start: int = 0
    is_subordinate: bool = False
    #: Whether the subject is only described, as in *the shop was closed*, and does nothing.
    is_state: bool = False
    #: The noun after *there is*.
    introduced: int | None = None


def _labelled(node: Node, label: str) -> Node | None:
    return next((part for part in node.parts if part.label == label), None)


def _head(node: Node) -> int | None:
    """The place of a noun phrase's noun."""
    if node.label == "head":
        return node.start
    if node.symbol.startswith(("VP", "Clause", "Owner")):
        return None
    return next((head for part in node.parts if (head := _head(part)) is not None), None)


def _descendants(node: Node) -> Iterator[Node]:
    for part in node.parts:
        yield part
        yield from _descendants(part)


class Clauses:
    """All the clauses of a reading, and what belongs to its nouns."""

    def __init__(
        self, nodes: Sequence[Node], words: Sequence[str], is_being: Callable[[int], bool]
    ) -> None:
        self._words, self._is_being = words, is_being
        self.clauses: list[Clause] = []
        #: For a noun: the one after its *of*; and those that are conjoined to it.
        self.contents: dict[int, int] = {}
        self.conjuncts: dict[int, list[int]] = {}
        #: For a noun, where each of its modifiers starts and stops.
        self.modifiers: dict[int, list[tuple[int, int]]] = {}
        #: For a noun that is part of a compound, its head.
        self.heads: dict[int, int] = {}
        #: For *what* in *what she ate was soup*, the noun that it stands for.
        self.equals: dict[int, int] = {}
        #: The words that the grammar could not place.
        self.skipped: list[int] = []
        #: For the place after *for the clerk*, that person: an infinitive there is theirs.
        self._beneficiaries: dict[int, int] = {}
        for node in nodes:
            self._walk(node, Scope(), [])

    def _phrase(self, node: Node, scope: Scope) -> Iterator[Phrase]:
        marker, noun = _labelled(node, "marker"), _labelled(node, "noun")
        if node.symbol == "RelativePP" and marker and scope.filler is not None:
            yield Phrase(marker.start, scope.filler)
        elif marker and noun and (head := _head(noun)) is not None:
            yield Phrase(marker.start, head)

    def _with_own_nouns(self, node: Node, scope: Scope) -> Scope:
        """The scope of a phrase's parts: with its subject, and whatever stands before that."""
        doer = next((part for part in node.parts if part.symbol == "Doer"), node)
        if subject := _labelled(doer, "subject"):
            head = _head(subject)
            if head is not None and self._words[head] == "there":
                head = None
            scope = scope._replace(
                subject=head, outer_subject=scope.subject, start=subject.stop, is_state=False
            )
        if filler := _labelled(node, "filler"):
            scope = scope._replace(filler=_head(filler))
        if node.symbol != "Opener":
            openers = [part for part in node.parts if part.symbol == "Opener"]
            fronted = [p for n in (node, *openers) for p in n.parts if p.label == "fronted"]
            phrases = (phrase for part in fronted for phrase in self._phrase(part, scope))
            scope = scope._replace(fronted=(*scope.fronted, *phrases))
        return scope

    def _add(self, part: Node, scope: Scope, clause: Clause) -> None:
        noun = _head(part) if part.parts else scope.filler
        if part.label in ("object", "gap", "controller", "raised") and noun is not None:
            clause.objects.append(noun)
        elif part.label == "phrase":
            clause.phrases += self._phrase(part, scope)
        elif part.label == "stranded" and noun is not None:
            clause.phrases.append(Phrase(part.start, noun))
        elif part.label == "particle":
            clause.particle = part.start
        elif part.label == "modifier" and self._words[part.start] not in _NEGATIONS:
            clause.adverbs.append(part.start)

    def _opened(self, verb: Node, scope: Scope) -> Clause:
        verb_class, _, form = verb.symbol.partition(".")
        clause = Clause(verb.start, form, scope.subject, phrases=list(scope.fronted))
        clause.leads_on, clause.is_subordinate = verb_class in _LEADING, scope.is_subordinate
        clause.owns_object = verb_class != "lets" and not self._verb_is(clause, "Raises")
        before = range(scope.start, verb.start)
        clause.is_negated = any(self._words[place] in _NEGATIONS for place in before)
        clause.adverbs = [
            place
            for place in before
            if self._words[place].endswith("ly") and "RB" in uses(self._words[place])
        ]
        self.clauses.append(clause)
        return clause

    def _verb_is(self, clause: Clause, name: str) -> bool:
        return any(is_a(use.lemma, name) for use in uses(self._words[clause.verb]).values())

    def _controlled(self, clause: Clause, noun: int | None, scope: Scope) -> Scope:
        """The scope of the infinitive that follows a verb and its object, `noun`."""
        verb, is_passive = self._words[clause.verb], clause.form == "pass"
        if verb in USE and noun is not None:
            clause.owns_object = False
            doer = self._by_phrase(clause) if is_passive else scope.subject
            return scope._replace(subject=doer, fronted=(Phrase(clause.verb, noun),))
        if verb.startswith("promis") or noun is None:
            return scope
        needs_being = self._verb_is(clause, "Tells") or takes_infinitive(self._words[noun])
        if needs_being and not (is_passive or self._is_being(noun)):
            clause.leads_on, clause.owns_object = False, True  # The infinitive gives a purpose.
            return scope._replace(is_subordinate=True)
        return scope._replace(subject=noun)

    def _asks(self, clause: Clause) -> bool:
        return self._words[clause.verb].startswith("ask")

    def _by_phrase(self, clause: Clause) -> int | None:
        return next((noun for marker, noun in clause.phrases if self._words[marker] == "by"), None)

    def _understood_subject(self, adjunct: Node, scope: Scope, host: Clause | None) -> int | None:
        """Who does it, in *to win*, *after eating* or *of stealing*."""
        verb = next((part for part in _descendants(adjunct) if part.label == "verb"), None)
        marker = _labelled(adjunct, "marker")
        if host and host.objects and marker:
            word, noun = self._words[marker.start], host.objects[-1]
            if word in _OF_THE_OBJECT or (word == "for" and self._is_being(noun)):
                return noun
        if scope.subject is None and adjunct.symbol == "Participle" and len(adjunct.parts) == 1:
            return scope.introduced
        if adjunct.symbol == "Purpose" and adjunct.start in self._beneficiaries:
            return self._beneficiaries[adjunct.start]
        is_acted_on = host.form == "pass" if host else scope.is_state
        is_active = verb is not None and not verb.symbol.endswith(".pass")
        if not (is_acted_on and is_active) or scope.subject is None:
            return scope.subject
        if self._is_being(scope.subject):
            return scope.subject
        # A shop that *was closed after reading the sign* did not read it.
        doer = self._by_phrase(host) if host else None
        return scope.outer_subject if doer is None else doer

    def _after_adjective(self, infinitive: Node, scope: Scope) -> Scope:
        """In *the soup was too hot to eat*, the subject is the object of the infinitive."""
        subject = scope.subject
        if _labelled(infinitive, "infinitive") is None or subject is None:
            return scope
        has_gap = infinitive.parts[-1].symbol.endswith("/") and not infinitive.symbol.endswith("/")
        before = self._words[max(0, infinitive.start - 3) : infinitive.start + 1]
        is_tough = is_a(self._words[infinitive.start - 1], "Tough")
        has_degree = "too" in before or "enough" in before or "ready" in before
        is_object = is_tough or (has_degree and not self._is_being(subject))
        if self._words[subject] == "it" and not (has_gap and has_degree):
            return scope._replace(subject=None, filler=None)  # *It is hard to sleep*.
        has_doer = any(part.symbol == "Doer" for part in infinitive.parts)
        if has_gap and (is_object or has_doer):
            return scope._replace(subject=None, filler=subject)
        return scope._replace(filler=None) if has_gap else scope

    def _note_nouns(self, node: Node, part: Node, head: int | None) -> None:
        if part.label == "skipped":
            self.skipped.append(part.start)
        for marker, noun in self._phrase(part, Scope()) if part.symbol == "PP" else ():
            if self._words[marker] == "for" and self._is_being(noun):
                self._beneficiaries[part.stop] = noun
        if head is None or part.start <= head < part.stop:
            return
        if part.symbol == "Compound":
            self.heads[part.start] = head
        if node.symbol == "Conjoined":
            if (other := _head(part)) is not None:
                self.conjuncts.setdefault(head, []).append(other)
        elif part.symbol.startswith(("Attribute", "Compound", "Owner", "Of", "Beside", "Modifier")):
            self.modifiers.setdefault(head, []).append((part.start, part.stop))
            if part.symbol == "Of" and (other := _head(part)) is not None:
                self.contents[head] = other

    def _inner_scope(
        self, node: Node, part: Node, scope: Scope, head: int | None, host: Clause | None
    ) -> Scope:
        """The scope of one part of a phrase."""
        apart = scope._replace(fronted=(), start=part.start)
        if head is not None and part.symbol.startswith("Modifier"):
            return Scope(head, filler=head, start=part.start, is_subordinate=True)
        if part.label == "adjunct":
            subject = self._understood_subject(part, scope, host)
            return apart._replace(subject=subject, is_subordinate=True, is_state=False)
        if part.label == "aside":
            is_nominal = node.symbol.startswith(("Subject", "Of"))
            subject = None if is_nominal or part.symbol.startswith("Relative") else scope.subject
            filler = head if node.symbol.startswith(("NP", "Subject")) else None
            return apart._replace(subject=subject, filler=filler, is_subordinate=True)
        if part.symbol == "Embedded" and host and host.objects and not self._asks(host):
            return apart._replace(subject=host.objects[-1])  # *Showed them how to*.
        if part.label == "seen" and host and self._verb_is(host, "Perceives"):
            host.leads_on, host.owns_object = False, True  # *Watched the boat drifting*.
            return apart._replace(is_subordinate=True)
        if part.label == "state":
            return scope._replace(is_state=True, fronted=())
        if part.symbol.startswith("Infinitive"):
            return self._after_adjective(part, scope)
        is_conjunct = part.symbol.startswith(("VP.", "MoreVP")) and part is not node.parts[0]
        if part.symbol == "Opener" or part.label in ("subject", "said") or is_conjunct:
            return apart
        return scope

    def _walk(self, node: Node, scope: Scope, open_clauses: list[Clause]) -> None:
        """`open_clauses` are those that an object or a phrase here belongs to."""
        scope, head = self._with_own_nouns(node, scope), _head(node)
        if node.symbol.startswith(("VP", "Clause", "Inverted", "Single", "Subject", "Report")):
            open_clauses = []
        for part in node.parts:
            if part.label == "verb":
                open_clauses.append(self._opened(part, scope))
                scope = scope._replace(fronted=(), start=part.stop)
            host = open_clauses[-1] if open_clauses else None
            for clause in open_clauses:
                self._add(part, scope, clause)
            self._note_nouns(node, part, head)
            self._walk(part, self._inner_scope(node, part, scope, head, host), open_clauses)
            noun = _head(part) if part.parts else scope.filler
            if host and part.label == "controller":
                scope = self._controlled(host, noun, scope)
            elif node.symbol == "Predicate" and part.symbol == "NP" and noun is not None:
                if scope.subject is None:  # *There are two men digging*.
                    scope = scope._replace(introduced=noun)
                elif self._words[scope.subject] == "what":
                    self.equals[scope.subject] = noun
            elif part.label == "raised":
                scope = scope._replace(subject=noun)
            elif host and part.symbol == "to" and node.parts[0].symbol == "urges.pass":
                scope = self._controlled(host, scope.subject, scope)
