"""The cheapest reading of some words under a grammar such as `grammar.txt`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

_VALUES = {
    "{n}": ("sg", "pl"),
    "{f}": ("sg", "pl", "base", "ing", "en"),
    "{v}": ("sg", "pl", "base", "ing", "en", "pass"),
    "{g}": ("", "/"),
}
_PART = re.compile(r"(?:(\w+):)?([\w./]+)([?*]?)")
#: The class that takes up no word.
NOTHING = "nothing"
#: What each word between a phrase's start and its part costs, so that a part hangs on the nearest.
_DISTANCE = 0.025


class Node(NamedTuple):
    """A phrase or a word; and what it is for, in the phrase above."""

    label: str
    symbol: str
    start: int
    stop: int
    parts: tuple["Node", ...]

    def leaves(self) -> Iterator["Node"]:
        """Its words, each with the class that it was read as."""
        if not self.parts and self.stop > self.start:
            yield self
        for part in self.parts:
            yield from part.leaves()


class Part(NamedTuple):
    """A place in a rule."""

    label: str
    symbol: str
    #: `?`, `*` or nothing.
    repeat: str


class Rule(NamedTuple):
    """One way to make a phrase."""

    parts: tuple[Part, ...]
    cost: float
    #: The classes of word that it can start with; among them `NOTHING`, if it can be empty.
    openers: set[str]


Grammar = Mapping[str, Sequence[Rule]]
#: The parts of a phrase, from the last: the parts before it, its `Part`, where it starts and stops,
#: and its own parts. Most readings are dropped, so only the winner's are made into nodes.
Trail = tuple[Any, Part, int, int, Any] | None
#: For each place at which a phrase can stop: its least cost, and its parts.
Readings = dict[int, tuple[float, Trail]]


def _openers(parts: Sequence[Part], grammar: Grammar) -> set[str]:
    openers: set[str] = set()
    for part in parts:
        rules = grammar.get(part.symbol, ())
        of_part = {name for rule in rules for name in rule.openers} if rules else {part.symbol}
        openers |= of_part - {NOTHING}
        if not (part.repeat or NOTHING in of_part):
            return openers
    return openers | {NOTHING}


def read_grammar(text: str) -> Grammar:
    lines = text.splitlines()
    for name, values in _VALUES.items():
        lines = list(dict.fromkeys(line.replace(name, value) for line in lines for value in values))
    costs: dict[str, dict[tuple[Part, ...], float]] = defaultdict(dict)
    for line in lines:
        phrase, _, choices = line.partition("#")[0].partition(" = ")
        for choice in choices.split("|") if choices else ():
            parts, _, cost = choice.partition("+")
            costs[phrase][tuple(Part(*part) for part in _PART.findall(parts))] = float(cost or 0)
    grammar = {name: [Rule(*rule, set()) for rule in ways.items()] for name, ways in costs.items()}
    is_growing = True
    while is_growing:
        is_growing = False
        # The file goes from whole sentences to words, so from its end few rounds are needed.
        for rule in (rule for ways in reversed(grammar.values()) for rule in ways):
            openers = _openers(rule.parts, grammar)
            is_growing |= openers != rule.openers
            rule.openers.update(openers)
    return grammar


def _nodes(trail: Trail) -> tuple[Node, ...]:
    nodes = []
    while trail:
        trail, part, start, stop, inner = trail
        nodes.append(Node(part.label, part.symbol, start, stop, _nodes(inner)))
    return tuple(reversed(nodes))


class Chart:
    """`words` has, for each word, the cost of each class that it can be of."""

    def __init__(self, grammar: Grammar, words: Sequence[Mapping[str, float]]) -> None:
        self._grammar, self._end = grammar, len(words)
        self._classes = [{*word, NOTHING} for word in (*words, {})]
        #: For each place, the readings of each phrase that has been looked for there.
        self._known: list[dict[str, Readings]] = [
            {name: {start + 1: (cost, None)} for name, cost in word.items()}
            for start, word in enumerate((*words, {}))
        ]
        for start, known in enumerate(self._known):
            known[NOTHING] = {start: (0, None)}

    def cheapest(self, symbol: str) -> tuple[float, tuple[Node, ...]]:
        """The cost and the parts of the best reading of all the words as one such phrase."""
        cost, trail = self._read(symbol, 0)[self._end]
        return cost, _nodes(trail)

    def _read(self, symbol: str, start: int) -> Readings:
        best: Readings = {}
        self._known[start][symbol], classes = best, self._classes[start]
        for parts, cost, openers in self._grammar.get(symbol, ()):
            if openers.isdisjoint(classes):
                continue
            readings: Readings = {start: (cost, None)}
            for part in parts:
                if not (readings := self._extended(readings, part, start)):
                    break
            for stop, reading in readings.items():
                if stop not in best or reading[0] < best[stop][0]:
                    best[stop] = reading
        return best

    def _extended(self, readings: Readings, part: Part, origin: int) -> Readings:
        """The readings that go on with `part`."""
        _, symbol, repeat = part
        longer = dict(readings) if repeat else {}
        starts: Iterable[int] = readings
        if repeat == "*":
            # Each longer reading can be extended in its turn.
            readings, starts = longer, range(min(readings), self._end)
        for start in starts:
            if start not in readings:
                continue
            if (ahead := self._known[start].get(symbol)) is None:
                ahead = self._read(symbol, start)
            before, trail = readings[start]
            far = before + _DISTANCE * (start - origin)
            for stop, (cost, inner) in ahead.items():
                cost += far if stop > start else before
                if stop not in longer or cost < longer[stop][0]:
                    longer[stop] = cost, (trail, part, start, stop, inner)
        return longer
