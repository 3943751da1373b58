"""The formulas as the docs state them, in slow loops over dicts."""

import itertools
import math
from collections import Counter, defaultdict


def cosine(a, b):
    norms = math.sqrt(sum(x * x for x in a.values()) * sum(x * x for x in b.values()))
    return sum(x * b.get(key, 0) for key, x in a.items()) / norms if norms else None


class Plmi:
    def __init__(self, model, k=20, contexts=20_000):
        self.k = k
        words = [(word, pos) for _, word, pos, _ in model.counts.words.rows()]
        self.frequent = [word for word in words if word[1] in ("noun", "verb")][:contexts]
        self.cells = Counter()
        for head, relation, dependent, count in model.counts.arcs.rows():
            head, dependent = words[head], words[dependent]
            counted = relation.split(":")[0] in (
                "agent",
                "patient",
                "recipient",
                "prep",
                "coargument",
            )
            if counted and "pool" not in (head[1], dependent[1]):
                self.cells[dependent, (relation, head)] += count
                self.cells[head, (relation + "-1", dependent)] += count
        self.rows, self.columns = Counter(), Counter()
        for (row, column), count in self.cells.items():
            self.rows[row] += count
            self.columns[column] += count
        self.vectors = defaultdict(dict)
        for (row, column), count in self.cells.items():
            if column[1] in self.frequent:
                self.vectors[row][column] = self.plmi(count, row, self.columns[column])

    def plmi(self, observed, row, column_sum):
        expected = self.rows[row] * column_sum / self.rows.total()
        return max(0, observed * math.log(observed / expected))

    def slot(self, head, relations):
        pooled = Counter()
        for (row, (relation, word)), count in self.cells.items():
            if word == head and relation in relations:
                pooled[row] += count
        return {noun: self.plmi(count, noun, pooled.total()) for noun, count in pooled.items()}

    def typical(self, head, relations):
        weights = self.slot(head, relations)
        ranked = sorted(weights, key=lambda noun: (-round(weights[noun], 12), noun))
        return [noun for noun in ranked if weights[noun] > 0][: self.k]

    def mean(self, nouns):
        prototype = Counter()
        for noun in nouns:
            prototype.update({column: x / len(nouns) for column, x in self.vectors[noun].items()})
        return prototype

    def fit(self, head, relations, noun):
        return cosine(self.vectors[noun, "noun"], self.mean(self.typical(head, relations)))

    def cbl2016(self, agent, verb, patient):
        parts = [
            self.fit((verb, "verb"), ["agent"], agent),
            self.fit((verb, "verb"), ["patient"], patient),
            self.fit((agent, "noun"), ["coargument"], patient),
        ]
        return None if None in parts else math.prod(parts)


def slot_counts(model, relation):
    """{verb: {noun: count}}, for common nouns."""
    words = model.counts.words.rows()
    slots = defaultdict(dict)
    for head, name, dependent, count in model.counts.arcs.rows():
        if name == relation and words[dependent][2] == "noun":
            slots[words[head][1]][words[dependent][1]] = count
    return dict(slots)


def weight(slots, verb, noun, name):
    count = slots[verb][noun]
    with_noun = [fillers[noun] for fillers in slots.values() if noun in fillers]
    total = sum(sum(fillers.values()) for fillers in slots.values())
    lift = (count / sum(slots[verb].values())) / (sum(with_noun) / total)
    return {
        "uni": 1,
        "frq": count,
        "idf": math.log(len(slots) / len(with_noun)),
        "lmi": max(0, count * math.log2(lift)),
        "ent": -sum(c / sum(with_noun) * math.log2(c / sum(with_noun)) for c in with_noun),
    }[name]


def pisa(vectors, weights):
    total = sum(weights.values())
    pairs = [(a, b) for a in weights for b in weights if a != b]
    return sum(weights[b] / total * cosine(vectors[a], vectors[b]) for a, b in pairs) / (
        len(weights) - 1
    )


def density(vectors, tokens):
    pairs = list(itertools.combinations(tokens, 2))
    return sum(cosine(vectors[a], vectors[b]) for a, b in pairs) / len(pairs)


def class_terms(slots, verb, classes):
    """Each class's part of the verb's SPS. `classes` gives each noun's set of classes."""

    def distribution(verbs):
        mass = Counter()
        for fillers in map(slots.get, verbs):
            for noun in fillers.keys() & classes.keys():
                for class_ in classes[noun]:
                    mass[class_] += fillers[noun] / len(classes[noun])
        return {class_: value / mass.total() for class_, value in mass.items()}

    prior = distribution(slots)
    return {c: p * math.log2(p / prior[c]) for c, p in distribution([verb]).items()}
