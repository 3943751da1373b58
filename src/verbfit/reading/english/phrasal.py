"""A verb that was typed with its preposition, as in *listened to*, read as in a sentence."""

from verbfit import roles
from verbfit.notes import Kind
from verbfit.reading.english import dictionary
from verbfit.reading.english.categories import verb_uses
from verbfit.reading.english.dictionary import VERB, closed_classes
from verbfit.reading.stimulus import Item
from verbfit.words.phrases import IDIOMS
from verbfit.words.typed import MAX_LENGTH, tidy


def _split(verb: str) -> tuple[str, str] | None:
    """*Listened* and *to*; or None for a plain verb, a particle verb or an idiom."""
    words = tidy(verb[:MAX_LENGTH].replace("_", " ")).lower().split()
    for cut in range(max(1, len(words) - 3), len(words)):
        preposition = " ".join(words[cut:])
        if not closed_classes(preposition).keys() & {"prep", "of"}:
            continue
        whole = [" ".join(words[start:]) for start in range(cut)]
        lemmas = {use.lemma for text in whole for use in verb_uses(text).values()}
        if not lemmas.isdisjoint(IDIOMS):
            return None
        heads = {use.lemma for use in verb_uses(words[cut - 1]).values()}
        is_listed = any(dictionary.habits(lemma, VERB)["listed agent"] for lemma in lemmas)
        if is_listed or any(dictionary.is_particle(head, preposition) for head in heads):
            return None
        return " ".join(words[:cut]), preposition
    return None


def as_in_a_sentence(item: Item) -> Item:
    """*Listened to* with the object *song* becomes *listened*, with *song* under `prep:to`."""
    arguments = {item.role: item.noun, **dict(item.given)}
    if roles.PATIENT not in arguments or len(item.verb.replace("_", " ").split()) < 2:
        return item
    if not (parts := _split(item.verb)) or (role := f"prep:{parts[1]}") in arguments:
        return item
    renamed = {roles.PATIENT: role}
    return item._replace(
        verb=parts[0],
        role=renamed.get(item.role, item.role),
        given=tuple(sorted((renamed.get(name, name), noun) for name, noun in item.given)),
        typed=item.typed or (item.verb, item.noun),
    ).noted(Kind.WITH_PREPOSITION(tidy(item.verb), parts[0], role))
