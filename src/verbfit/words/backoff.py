"""Better readings than the model's own words give: a near word, or an entry of a lexicon."""

from collections.abc import Callable

from verbfit import roles
from verbfit.languages import word_set
from verbfit.notes import Kind, has_kind
from verbfit.words.lemmatiser import Lemmatiser
from verbfit.words.names import PERSON, Name
from verbfit.words.spellings import relatives_of, spellings_of
from verbfit.words.typed import MAX_LENGTH, Match, tidy, up_to_head

_PARTICLES = word_set("up down out off over away back around")
#: The corpus's neighbours of a verb that is seen less often than this are mostly chance.
_RARE_VERB = 50


def is_unknown(match: Match) -> bool:
    return match.word is None and has_kind(match.notes, Kind.UNKNOWN)


def _respelt(lemmatiser: Lemmatiser, text: str, pos: str) -> Match | None:
    """The reading of `text` in its other spelling, if it has one that the model knows."""
    typed = tidy(text[:MAX_LENGTH])
    words = typed.split()
    for place, word in enumerate(words):
        if forms := spellings_of(word.lower(), pos):
            words[place] = forms.american if word.lower() == forms.british else forms.british
    if not lemmatiser.reads_phrases or " ".join(words) == typed:
        return None
    match = lemmatiser.read(" ".join(words), pos)
    if match.word is None or match.stands_in:
        return None
    negation = [note for note in match.notes if note.kind is Kind.NEGATED]
    return match._replace(
        notes=(Kind.READ_AS(typed, lemmatiser.counts.word(match.word)), *negation)
    )


def in_listed_spelling(
    lemmatiser: Lemmatiser, text: str, pos: str, match: Match, has_entry: Callable[[str], bool]
) -> Match:
    """*Sterilise* as *sterilize*, if a lexicon has only that."""
    word = lemmatiser.counts.word
    if match.word is not None and has_entry(word(match.word)):
        return match
    other = _respelt(lemmatiser, text, pos)
    return other if other and other.word is not None and has_entry(word(other.word)) else match


def nearest(
    lemmatiser: Lemmatiser,
    text: str,
    pos: str,
    match: Match,
    kin: Callable[[str], int | None] | None,
) -> Match:
    """`match`, but a known word stands in for an unknown one, if there is good reason."""
    words = tidy(text[:MAX_LENGTH]).lower().strip(".,").split()
    if lemmatiser.lemmas or not words or not is_unknown(match):
        return match
    if respelt := _respelt(lemmatiser, text, pos):
        return respelt
    english, index = lemmatiser.counts.language.is_english, lemmatiser.counts.index(pos)
    if pos == roles.VERB:
        # *Knock over* is a kind of knocking; *rely on* is not a particle verb at all.
        is_phrasal = english and len(words) == 2 and words[1] in _PARTICLES
        near = [lemmatiser.read(words[0], pos).word] if is_phrasal else []
    else:
        head = words[-1]
        forms = [head, head.removesuffix("s"), head.removesuffix("es")] if english else [head]
        near = [kin(form) for form in forms if kin and not text.strip().istitle()]
        cuts = ((form, cut) for form in forms for cut in range(4, len(form) - 3))
        near += [index.get(f[cut:]) for f, cut in cuts if english and f[:cut] in index]
    if (word := next((word for word in near if word is not None), None)) is None:
        return match
    return Match(word, (Kind.BACKED_OFF(tidy(text), lemmatiser.counts.word(word)),))


def listed_verb(
    lemmatiser: Lemmatiser, text: str, match: Match, has_entry: Callable[[str], bool]
) -> Match:
    """For a rare particle verb that a lexicon lacks, a verb of like meaning that it has.

    Failing that, it is unknown, or it would borrow the entries of unrelated verbs.
    """
    counts = lemmatiser.counts
    if match.word is None or not lemmatiser.reads_phrases:
        return match
    verb = counts.word(match.word)
    if " " not in verb or has_entry(verb) or counts.frequency[match.word] >= _RARE_VERB:
        return match
    negation = [note for note in match.notes if note.kind is Kind.NEGATED]
    for other in (*relatives_of(verb), verb.partition(" ")[0]):
        if has_entry(other) and other in counts.index(roles.VERB):
            note = Kind.READ_AS(tidy(text), other)
            return Match(counts.index(roles.VERB)[other], (note, *negation))
    return Match(None, (Kind.UNKNOWN(roles.VERB, tidy(text)),))


def with_entry(
    lemmatiser: Lemmatiser, text: str, match: Match, kinds_of: Callable[[str], tuple[int, int]]
) -> Match:
    """`match`, unless a lexicon knows the noun better: *hot dog*, or one that the model lacks.

    `kinds_of` gives the kinds of an entry's first sense and of all; both are 0 if there is none.
    """
    if has_kind(match.notes, Kind.NAME):
        return match
    counts, phrase = lemmatiser.counts, tidy(text[: MAX_LENGTH + 1]).lower().replace("_", " ")
    forms, head = [phrase], ""
    if lemmatiser.reads_phrases:
        words = up_to_head(phrase.replace("-", " ")) or [""]
        lemmas = map(counts.word, lemmatiser.inflections.lemmas_of(head := words[-1], roles.NOUN))
        heads = [head, *lemmas, head.removesuffix("s")]
        forms = [phrase] * (" " in phrase or "-" in phrase)
        forms += [" ".join([*words[-n:-1], last]) for n in (3, 2) for last in heads if words[1:]]
        # A single word is the model's to read, unless it is unknown there.
        forms += heads if is_unknown(lemmatiser.read(text, roles.NOUN)) else []
    lemma = "" if match.word is None else counts.word(match.word)
    if (entry := next((form for form in forms if kinds_of(form)[0]), lemma)) != lemma:
        notes = () if entry == phrase else (Kind.READ_AS(tidy(text), entry),)
        return Match(-1 if match.word is None else match.word, notes, entry=entry)
    could_be_name = has_kind(match.notes, Kind.NOT_A_NAME) and text.split()[-1].istitle()
    if could_be_name and not kinds_of(lemma)[0]:
        # *Dickens* is a name, though a parser once took it for the plural of a noun *dicken*.
        return lemmatiser.stand_in(text, Name(PERSON, True), match)
    kinds_as_typed = kinds_of(head)[0]
    if lemma and not match.stands_in and kinds_as_typed and not kinds_as_typed & kinds_of(lemma)[1]:
        # *Glasses* may be several of a *glass*, or a thing of their own.
        rival = Match(match.word, (Kind.READ_AS_NOT(tidy(text), head, (lemma,)),), entry=head)
        return match._replace(rivals=(*match.rivals, rival))
    return match
