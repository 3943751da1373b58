"""An English sentence's events, found by the grammar in `grammar.txt`.

A statistical parser has learnt what makes sense, and bends *the loaf was nibbling* to fit. The
grammar knows only what classes a word can be of, and what usually follows a verb.
"""

from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from verbfit import roles
from verbfit.languages import word_set
from verbfit.notes import Kind, Note, Notes
from verbfit.reading.english import attachment, dictionary
from verbfit.reading.english.attachment import Site
from verbfit.reading.english.categories import FORMS, categories, verb_uses
from verbfit.reading.english.chart import Chart, Grammar, Node, read_grammar
from verbfit.reading.english.clauses import USE, Clause, Clauses, Phrase
from verbfit.reading.english.dictionary import Costs, closed_classes, is_a
from verbfit.reading.english.nouns import DENIALS, Nouns, is_being, is_name
from verbfit.reading.english.tokens import tokens_of
from verbfit.reading.stimulus import Frame, Reading, Span, Text

#: A reading is in doubt if it costs more than this for each word, and so much besides.
_USUAL_COST, _SPARE_COST = 0.5, 5.0
#: A class that costs a word this much is tried only if the sentence reads badly without it.
_UNLIKELY = 3.3
#: The closed classes whose words an event's verb and nouns need not account for.
_GRAMMATICAL = word_set("""
    det mark comma not to that rel conj genitive of prep prt sub using there modal
    be.sg be.pl be.base be.ing be.en have.sg have.pl have.base
""")


@cache
def _grammar() -> Grammar:
    return read_grammar((Path(__file__).parent / "grammar.txt").read_text("utf-8"))


def _is_usual(cost: float, words: int) -> bool:
    return cost <= _USUAL_COST * words + _SPARE_COST


def _cheapest(classes: list[Costs]) -> tuple[float, tuple[Node, ...]]:
    """Most sentences need only each word's likely classes, and are read in half the time so."""
    likely = [{name: cost for name, cost in word.items() if cost < _UNLIKELY} for word in classes]
    cost, nodes = Chart(_grammar(), likely).cheapest("Text")
    pieces = [node.parts[0].symbol for node in nodes if node.parts[0].symbol != "mark"]
    if pieces == ["Sentence"] and _is_usual(cost + _UNLIKELY / 2, len(classes)):
        return cost, nodes
    return Chart(_grammar(), classes).cheapest("Text")


class Sentence:
    """One sentence. Its words are known by their place."""

    def __init__(self, text: Text) -> None:
        self._tokens = tokens_of(text)
        self._words = [token.word for token in self._tokens]
        self._cost, self._nodes = _cheapest(categories(self._tokens))
        self._parsed = Clauses(self._nodes, self._words, partial(is_being, self._tokens))
        self._nouns = Nouns(text, self._tokens, self._parsed)

    def _lemma(self, clause: Clause) -> str:
        token = self._tokens[clause.verb]
        known = verb_uses(token.stem)
        fitting = [use for tag, use in known.items() if clause.form in FORMS[tag]]
        # *They saw* is of *see*, unless the form rules that out.
        use = max(fitting or known.values(), key=lambda use: use.tokens)
        return token.word.removesuffix(token.stem) + use.lemma

    def _is_particle(self, verb: str, place: int, noun: int) -> bool:
        is_path = self._words[place] in ("up", "down") and is_a(self._words[noun], "Paths")
        return dictionary.is_particle(verb, self._words[place]) and not (is_path and noun > place)

    def _with_particle(self, clause: Clause, verb: str) -> Clause:
        """With what the grammar leaves to the verb: whether *on* is its particle, whose *of* is."""
        objects, phrases, after = clause.objects, clause.phrases, clause.verb + 1
        following = next((p for p in phrases if p.marker == after < p.noun), None)
        if following and not objects and clause.form != "pass":
            if self._is_particle(verb, after, following.noun):
                others = [phrase for phrase in phrases if phrase != following]
                return replace(clause, particle=after, objects=[following.noun], phrases=others)
        elif clause.particle == after and objects:
            if not self._is_particle(verb, after, objects[-1]):
                phrases = [Phrase(after, objects[-1]), *phrases]
                return replace(clause, particle=None, objects=objects[:-1], phrases=phrases)
        elif is_a(verb, "Robs") and objects and objects[-1] in self._parsed.contents:
            phrase = Phrase(objects[-1] + 1, self._parsed.contents.pop(objects[-1]))
            return replace(clause, phrases=[phrase, *phrases])
        return clause

    def _site(self, clause: Clause, verb: str, phrase: Phrase) -> Site | None:
        """None if the phrase can only be the verb's, or holds the target or a time."""
        before, marker = phrase.marker - 1, self._words[phrase.marker]
        marker_of = {other.noun: self._words[other.marker] for other in clause.phrases}
        marker_of |= dict.fromkeys(clause.objects, "")
        for noun in list(marker_of):
            ends = [self._parsed.contents.get(noun), *self._parsed.conjuncts.get(noun, ())]
            marker_of |= {end: marker_of[noun] for end in ends if end is not None}
        if before not in marker_of or closed_classes(self._words[before]).keys() - {"period"}:
            return None
        if (
            marker in USE
            or (marker == "by" and clause.form == "pass")
            or is_name(self._tokens, before)
        ):
            return None
        if self._nouns.is_marked(self._nouns.conjunct(phrase.noun), or_contents=True):
            return None
        if is_a(self._words[phrase.noun], "period"):
            return None
        stem = "" if self._nouns.is_marked(before) else self._tokens[before].stem
        determiners = map(self._nouns.determiner, (before, phrase.noun))
        return Site(
            verb, marker, stem and dictionary.singular(stem), marker_of[before], *determiners
        )

    def sites(self) -> list[Site]:
        """All the phrases whose attachment is open, for fitting."""
        clauses = ((clause, self._lemma(clause)) for clause in self._parsed.clauses)
        sites = (self._site(c, verb, phrase) for c, verb in clauses for phrase in c.phrases)
        return list(filter(None, sites))

    def _chances_of_noun(self, clause: Clause, verb: str) -> dict[Phrase, float]:
        """For each phrase, the chance that it belongs to the noun before it."""
        sites = {phrase: self._site(clause, verb, phrase) for phrase in clause.phrases}
        return {phrase: attachment.chance_of_noun(site) for phrase, site in sites.items() if site}

    def _attachment_doubt(self, clause: Clause, phrase: Phrase, chance: float) -> Note:
        other = self._tokens[clause.verb if chance > 0.5 else phrase.marker - 1]
        return Kind.MAY_BELONG(self._nouns.span(*phrase).text, other.span.text)

    def _subject_doubts(self, clause: Clause) -> Notes:
        """In *she said that he fell and cried*, the grammar cannot tell who cried."""
        before = [word for word in self._words[: clause.verb] if not word.endswith("ly")]
        if clause.subject is None or before[-1:] not in (["and"], ["but"], ["then"]):
            return ()
        nearer = [
            other.subject
            for other in self._parsed.clauses
            if other.subject is not None and clause.subject < other.subject < clause.verb
        ]
        verb = self._tokens[clause.verb].span.text
        return (Kind.OTHER_SUBJECT(self._tokens[nearer[-1]].span.text, verb),) if nearer else ()

    def _roles(self, clause: Clause, verb: str, of_nouns: list[Phrase]) -> list[tuple[str, int]]:
        is_passive = clause.form == "pass"
        subject = [] if clause.subject is None else [clause.subject]
        if is_a(verb, "Weather"):
            subject = [noun for noun in subject if self._words[noun] != "it"]
        nouns = [] if is_passive else [(roles.AGENT, noun) for noun in subject]
        objects = subject + clause.objects if is_passive else clause.objects
        if not subject and self._words[clause.verb - 1] == "there" and objects and not is_passive:
            nouns, objects = [(roles.AGENT, objects[0])], []  # *There remained a few crumbs*.
        if clause.owns_object or not clause.leads_on:
            nouns += zip((roles.PATIENT, roles.RECIPIENT), reversed(objects), strict=False)
        for phrase in clause.phrases:
            marker = self._words[phrase.marker]
            if phrase in of_nouns or (
                marker == "to" and is_a(self._words[phrase.noun], "Reactions")
            ):
                continue
            is_means = phrase.noun == phrase.marker + 1 and is_a(self._words[phrase.noun], "Means")
            if is_passive and marker == "by" and not is_means and roles.AGENT not in dict(nouns):
                nouns.append((roles.AGENT, phrase.noun))
            else:
                nouns.append((roles.INSTRUMENT if marker in USE else f"prep:{marker}", phrase.noun))
        return nouns

    def _frame(self, clause: Clause) -> Frame:
        token, verb = self._tokens[clause.verb], self._lemma(clause)
        clause = self._with_particle(clause, verb)
        chances, (low, high) = self._chances_of_noun(clause, verb), attachment.IN_DOUBT
        of_nouns = [phrase for phrase, chance in chances.items() if chance > 0.5]
        loose = [phrase for phrase, chance in chances.items() if low < chance < high]
        doubts = tuple(self._attachment_doubt(clause, phrase, chances[phrase]) for phrase in loose)
        nouns = self._roles(clause, verb, of_nouns)
        arguments = tuple(
            self._nouns.argument(role, noun, verb, of_nouns)._replace(
                is_loose=any(phrase.noun == noun for phrase in loose)
            )
            for role, noun in nouns
        )
        return Frame(
            verb if clause.particle is None else f"{verb} {self._words[clause.particle]}",
            token.span,
            token.is_marked,
            arguments,
            tuple(self._tokens[place].span for place in sorted(set(clause.adverbs))),
            clause.is_negated or any(self._nouns.is_denied(noun) for _, noun in nouns),
            clause.leads_on,
            clause.is_subordinate,
            doubts + self._subject_doubts(clause),
        )

    def _doubts(self) -> list[Note]:
        if skipped := [self._tokens[place].span.text for place in self._parsed.skipped]:
            return [Kind.UNPLACED(" ".join(skipped[:5]))]
        if not _is_usual(self._cost, len(self._tokens)):
            return [Kind.UNUSUAL_GRAMMAR()]
        return []

    def _content(self) -> tuple[Span, ...]:
        """The words that more than the grammar needs: *toy*, *might* and *few*, but not *the*."""
        leaves = {node.start: node.symbol for top in self._nodes for node in top.leaves()}
        return tuple(
            token.span
            for place, token in enumerate(self._tokens)
            if token.is_word
            and (leaves[place] not in _GRAMMATICAL or is_a(token.word, "Telling"))
            and token.word != "going"
            and token.word not in DENIALS | {"not", "n't", "never"}
        )

    def reading(self) -> Reading:
        frames = tuple(map(self._frame, self._parsed.clauses))
        return Reading(frames, self._content(), tuple(self._doubts()))
