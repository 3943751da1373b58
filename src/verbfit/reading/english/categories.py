"""The classes that each word of an English sentence can be of, and what each costs.

A class is cheap if the corpus often has the word so. But every class stays open, since an
experiment puts words where they do not belong.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

from verbfit.reading.english import dictionary
from verbfit.reading.english.dictionary import NOUN, VERB, Costs, Use, closed_classes, is_a, share
from verbfit.reading.english.tokens import Token
from verbfit.words import names

#: The grammar's forms of a verb, for each Penn tag.
FORMS = {
    "VBD": ("sg", "pl"),
    "VB": ("base", "pl"),
    "VBZ": ("sg",),
    "VBG": ("ing",),
    "VBN": ("en", "pass"),
}
#: The classes of verb that `words.txt` lists, and the habit by which others may join them.
_TAKES = {
    "gives": "two objects",
    "says": "clause",
    "tries": "infinitive",
    "urges": "object and infinitive",
    "enjoys": "gerund",
    "seems": "adjective",
    "lets": "",
}
VERB_CLASSES = ("v", "alone", *_TAKES)
_FINITE = ("v.sg", "v.pl", "alone.sg", "alone.pl")
#: What a use costs for each time that it is e times rarer than the word's commonest.
_RARITY = 0.45
#: What it costs to go against the dictionary, and against the agreement of subject and verb.
_UNLISTED, _DISAGREEING = 5.0, 3.5


def _cost(chance: float, most: float) -> float:
    return min(most, -_RARITY * math.log(max(chance, 1e-9)))


def verb_uses(word: str) -> dict[str, Use]:
    """By Penn tag, for a verb or an idiom such as *took care of*. Any word can be made a verb."""
    first, space, rest = word.partition(" ")
    known = {tag: use for tag, use in dictionary.likely_uses(first).items() if tag in FORMS}
    if not known:
        tag = "VBZ" if first.endswith("s") else "VB"
        tags = ("VBD", "VBN") if first.endswith("ed") else (tag,)
        known = dict.fromkeys(tags, Use(dictionary.singular(first), 0, False))
    return {tag: use._replace(lemma=use.lemma + space + rest) for tag, use in known.items()}


def _by_complement(verb: str) -> Costs:
    """What each class of verb costs, to go by what follows this one in the corpus."""
    transitive = dictionary.transitivity(verb)
    costs = {"v": _cost(2 * transitive, 1.3), "alone": _cost(1.05 - transitive, 1.2)}
    costs["v"] = max(costs["v"], 0)
    if is_a(verb, "Speaks"):
        costs["speaks"] = 0
    for name, habit in _TAKES.items():
        if is_a(verb, name.capitalize()):
            costs[name] = 0
        elif habit and (usage := share(verb, VERB, habit, 0.001)) > 0.012:
            costs[name] = 0.6 + _cost(usage, 2.0)
        elif name in ("gives", "says", "seems"):
            costs[name] = 3.5
    return costs


def _as_verb(word: str, most: int) -> Costs:
    known, costs = verb_uses(word), Costs()
    past = sum(known[tag].tokens for tag in ("VBD", "VBN") if tag in known)
    for tag, use in known.items():
        # A tagger often takes one of *kicked* and *had kicked* for the other.
        tokens = use.tokens + (0.3 * past if tag in ("VBD", "VBN") else 0)
        is_made_up = not (use.is_listed or use.tokens)
        cost = _UNLISTED if is_made_up else _cost((tokens + 1) / (most + 1), 2.6)
        by_complement = _by_complement(use.lemma)
        for form in FORMS[tag]:
            for name, extra in by_complement.items():
                key = f"{name}.{form}"
                costs[key] = min(costs.get(key, math.inf), cost + extra)
        if tag in ("VB", "VBZ"):  # An experiment may break agreement on purpose.
            for key in _FINITE:
                costs.setdefault(key, cost + _DISAGREEING)
    return costs


def _as_noun(word: str, by_tag: Costs) -> Costs:
    noun = min(by_tag.get(tag, _UNLISTED) for tag in ("NN", "NNS"))
    if "VBG" in by_tag:
        noun = min(noun, 2.5)
    elif "JJ" in by_tag:
        noun = min(noun, 4.0)  # *The rich*, *the injured*.
    lemma = dictionary.singular(word)
    is_plural = lemma != word or word == "people"
    costs = {
        "n.sg": noun + 2.5 * is_plural,
        "n.pl": min(by_tag.get("NNS", _UNLISTED), noun + 2.5),
    }
    seen = dictionary.habits(lemma, NOUN)
    bare = dictionary.bare_share(lemma)
    costs["bare"] = costs["n.sg"] + 0.1 + 1.5 * _cost(min(1, 2 * bare), 1.2)
    modifies = (seen["modifies"] + 1) / (seen["modifies"] + seen["uses"] + 8)
    costs["compound"] = noun + 0.3 + _cost(modifies, 1.3) * 0.6 + 1.5 * is_plural
    return costs


@lru_cache(1 << 15)
def _open_classes(word: str) -> Costs:
    known = {tag: use for tag, use in dictionary.likely_uses(word).items() if tag != "NNP"}
    most = max(use.tokens for use in known.values())
    by_tag = {tag: _cost((use.tokens + 1) / (most + 1), 2.6) for tag, use in known.items()}
    costs = _as_verb(word, most)
    if is_a(word, "Verbs"):
        return costs
    costs |= _as_noun(word, by_tag)
    if is_a(dictionary.singular(word), "Facts"):
        costs["fact"] = 0
    if "JJ" in by_tag:
        costs["adj"] = by_tag["JJ"]
    # Before a noun, a participle serves as an adjective: *the stolen car*, *a barking dog*.
    is_participle = "VBN" in by_tag or "VBG" in by_tag
    costs["participle"] = 0.9 if is_participle else _UNLISTED
    if "RB" in by_tag:
        costs["adv"] = by_tag["RB"]
        if word.endswith("ly"):
            costs["degree"] = 0.2
    return costs


def _with_capital(token: Token, costs: Costs, *, opens: bool) -> Costs:
    name = 0.0
    if opens and dictionary.is_ordinary(token.word) and token.word not in names.names():
        name = 0.7 if token.word in names.TITLES else 3.0
    if not opens:
        costs = {
            key: cost + (3 if key.partition(".")[0] in VERB_CLASSES else 0.5)
            for key, cost in costs.items()
        }
    if is_a(token.word, "period"):  # *Friday* is no part of the name that follows it.
        return costs | {"period": 0, "name.sg": name}
    modifies = {key: min(costs.get(key, math.inf), name + 0.2) for key in ("adj", "compound")}
    return costs | modifies | {"name.sg": name, "name.pl": name + 2}


def _add(costs: Costs, classes: Sequence[str], extra: float) -> None:
    for name in costs.keys() & classes:
        costs[name] += extra


def _is_adverb(word: str) -> bool:
    if closed := closed_classes(word):
        return closed.get("adv") == 0
    return dictionary.uses(word).keys() == {"RB"}


def _calls_for_infinitive(tokens: Sequence[Token]) -> bool:
    """Whether the words end in a verb such as *want* or *forget*, which no place follows."""
    words = [token.word for token in tokens if token.word != "not"][-1:]
    lemmas = {use.lemma for word in words for use in verb_uses(word).values()}
    return any(is_a(lemma, "Tries") and lemma not in ("go", "get") for lemma in lemmas)


def _in_its_place(tokens: Sequence[Token], place: int) -> Costs:
    """The open classes of a word, with what its mark and its neighbours add."""
    token, after = tokens[place], [token.word for token in tokens[place + 1 : place + 5]]
    costs = dict(_open_classes(token.stem))
    if token.stem != token.word and "n.sg" in costs:  # *Well-known*, *three-legged*.
        costs["adj"] = min(costs.get("adj", 1), 0.5)
    if token.is_marked:
        # A mark is likelier to be on a noun or a verb than on a word that only modifies.
        is_last = not (after and tokens[place + 1].is_marked)
        _add(costs, ("adj", "participle", "compound", "adv"), 1.2 if is_last else 0)
    if after and "compound" in costs and dictionary.is_compound([token.word, after[0]]):
        costs["compound"] = -0.3
    elif after and "compound" in costs and dictionary.is_frequent_pair(token.word, after[0]):
        costs["compound"] = min(costs["compound"], 0.3 + token.is_marked)
    if after and tokens[place + 1].has_capital:  # In *the tutor introduced Hannah*, it is a verb.
        _add(costs, ("participle",), 1.0)
    earlier = (other.word for other in tokens[max(0, place - 3) : place][::-1])
    before = next((word for word in earlier if not _is_adverb(word)), "")
    known = dictionary.likely_uses(token.stem)
    if is_a(before, "Be") and "VBG" in known:  # *Was knitting* is not about a noun.
        is_likely = token.is_marked or "by" in after or before == "been"
        _add(costs, ("bare", "n.pl", "adj"), 2.0 if is_likely else 0.7)
    elif is_a(before, "Be") and "VBN" in known:
        _add(costs, ("adj",), 0.7)
    elif before == "to" and "VB" in known and not is_a(token.word, "Destinations"):
        _add(costs, ("bare", "n.pl", "compound"), 1.2)
        is_with_particle = (
            token.is_marked and is_a("".join(after[:1]), "prt") and tokens[place + 1].is_marked
        )
        if is_with_particle or _calls_for_infinitive(tokens[max(0, place - 3) : place - 1]):
            _add(costs, ("bare", "n.pl", "compound", "adj"), 2.0)
    if before == "with" and "VBG" in known:  # *With shaking hands*.
        _add(costs, ("v.ing", "alone.ing"), 1.5)
    if is_a(token.word, "have.sg") or is_a(token.word, "have.pl"):
        is_auxiliary = bool(after) and "VBN" in dictionary.likely_uses(after[0])
        _add(costs, list(costs), 1.5 if is_auxiliary else 0)
    if "by" in after and "v.pass" in costs:
        # Before *by*, a form in *-ed* is rather a passive than a past or an adjective.
        _add(costs, (*_FINITE, "adj"), 1.5 if after[0] == "by" else 0.5)
    return costs


def _classes(tokens: Sequence[Token], place: int) -> Costs:
    token = tokens[place]
    word, closed = token.word, closed_classes(token.word)
    if " " in word:
        return dict.fromkeys(closed, -0.5) or _as_verb(word, 0)
    if not token.is_word:
        return closed | {"mark": 0}
    if (not word[0].isalpha() and word[0] != "'") or is_a(word.partition("-")[0], "Numbers"):
        return closed | {"number": 0, "some": 0, "numeral": 0, "adj": 1}
    is_open = not closed or any(is_a(word, name) for name in ("Open", "Verbs", "period"))
    if closed.keys() == {"adv"}:  # *The nearby village*, *the upstairs office*.
        is_open |= "JJ" in dictionary.uses(word)
    costs = closed
    if is_open:
        extra = 0.0 if not closed or "period" in closed else 2.0 if "modal" in closed else 0.7
        costs = {key: cost + extra for key, cost in _in_its_place(tokens, place).items()} | closed
    opens = not any(other.is_word for other in tokens[max(0, place - 1) : place])
    opens &= place == 0 or tokens[place - 1].word != "," or bool(closed)
    if token.has_capital and word != "i" and not (opens and closed and not is_a(word, "Open")):
        return _with_capital(token, costs, opens=opens)
    return costs


def categories(tokens: Sequence[Token]) -> list[Costs]:
    """For each word. Any word can also be skipped, as a mere `word`."""
    return [_classes(tokens, place) | {"word": 0} for place in range(len(tokens))]
