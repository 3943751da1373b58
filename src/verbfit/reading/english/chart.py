"""The cheapest reading of some words under a grammar such as `grammar.txt`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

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
_DISTANCE = 0.003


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
#: For each place at which a phrase can stop: its least cost, and its parts.
Readings = dict[int, tuple[float, tuple[Node, ...]]]


def _openers(parts: Sequence[Part], grammar: Grammar) -> set[str]:
    found: set[str] = set()
    for part in parts:
        rules = grammar.get(part.symbol, ())
        own = {name for rule in rules for name in rule.openers} if rules else {part.symbol}
        found |= own - {NOTHING}
        if not (part.repeat or NOTHING in own):
            return found
    return found | {NOTHING}


def read_grammar(text: str) -> Grammar:
    lines = text.splitlines()
    for name, values in _VALUES.items():
        lines = list(dict.fromkeys(line.replace(name, own) for line in lines for own in values))
    costs: dict[str, dict[tuple[Part, ...], float]] = defaultdict(dict)
    for line in lines:
        phrase, _, choices = line.partition("#")[0].partition(" = ")
        for choice in choices.split("|") if choices else ():
            parts, _, cost = choice.partition("+")
            costs[phrase][tuple(Part(*own) for own in _PART.findall(parts))] = float(cost or 0)
    grammar = {name: [Rule(*rule, set()) for rule in own.items()] for name, own in costs.items()}
    rules = [rule for own in grammar.values() for rule in own]
    while grown := [(r, own) for r in rules if (own := _openers(r.parts, grammar)) != r.openers]:
        for rule, openers in grown:
            rule.openers.update(openers)
    return grammar


class Chart:
    """`words` has, for each word, the cost of each class that it can be of."""

    def __init__(self, grammar: Grammar, words: Sequence[Mapping[str, float]]) -> None:
        self._grammar, self._words = grammar, [*words, {}]
        self._classes = [{*word, NOTHING} for word in self._words]
        self._found: list[dict[str, Readings]] = [
            {name: {start + 1: (cost, ())} for name, cost in word.items()}
            for start, word in enumerate(self._words)
        ]
        for start, found in enumerate(self._found):
            found[NOTHING] = {start: (0, ())}

    def read(self, symbol: str, start: int) -> Readings:
        if (found := self._found[start].get(symbol)) is not None:
            return found
        found = self._found[start][symbol] = {}
        for parts, cost, openers in self._grammar.get(symbol, ()):
            if openers.isdisjoint(self._classes[start]):
                continue
            readings: Readings = {start: (cost, ())}
            for part in parts:
                if not (readings := self._extended(readings, part, start)):
                    break
            for stop, reading in readings.items():
                if stop not in found or reading[0] < found[stop][0]:
                    found[stop] = reading
        return found

    def _extended(self, readings: Readings, part: Part, origin: int) -> Readings:
        label, symbol, repeat = part
        longer = dict(readings) if repeat else {}
        if repeat == "*":
            readings = longer
        for start in range(origin, len(self._words)) if repeat == "*" else readings:
            if start not in readings:
                continue
            before, nodes = readings[start]
            for stop, (cost, parts) in self.read(symbol, start).items():
                cost += before + _DISTANCE * (start - origin) * (stop > start)
                if stop not in longer or cost < longer[stop][0]:
                    longer[stop] = cost, (*nodes, Node(label, symbol, start, stop, parts))
        return longer
