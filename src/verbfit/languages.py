"""What verbfit knows of particular languages. Any other gets the universal rules alone."""

from collections.abc import Sequence
from dataclasses import dataclass


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


@dataclass(frozen=True)
class Language:
    """The words that the counting rules need to know by name. An empty set turns a rule off."""

    code: str
    #: The commonest closed-class lemmas, by which a corpus is recognised.
    function_words: frozenset[str] = frozenset()
    #: Pronouns that stand for people. Without a list, `PronType=Prs` decides.
    persons: frozenset[str] = frozenset()
    #: Relative pronouns, for corpora whose tags do not mark them.
    relatives: frozenset[str] = frozenset()
    #: Verbs that one label scheme calls verbs and another does not.
    copulas: frozenset[str] = frozenset()
    #: Prepositions that mark the agent of a passive.
    by: frozenset[str] = frozenset()
    #: Verbs whose object is the instrument of another verb.
    use: frozenset[str] = frozenset()
    #: Words that open the purpose clause of such a verb.
    purpose: frozenset[str] = frozenset()
    #: The mark of an infinitive.
    infinitive: frozenset[str] = frozenset()
    #: Nouns that head a bare relative without being its object: *the day he left*.
    adverbial_nouns: frozenset[str] = frozenset()
    #: Whether the particle is written as a prefix (*aufmachen*) or after the verb (*give up*).
    joins_particles: bool = False

    @property
    def words(self) -> set[str]:
        return {
            word for value in vars(self).values() if isinstance(value, frozenset) for word in value
        }

    @property
    def is_english(self) -> bool:
        return self.code == "en"


ENGLISH = Language(
    "en",
    function_words=_set(
        "the a an this that some every of in to with by for on at from into and or but be have "
        "will would can not i you he she it we they his her my their who which"
    ),
    # *It* and *they* are left out: as objects they are mostly things (*eat them*).
    persons=_set(
        "i me my myself you your yourself yourselves he him his himself she her herself "
        "we us our ourselves"
    ),
    relatives=_set("who whom whose which that where when why"),
    copulas=_set("be"),
    by=_set("by"),
    use=_set("use"),
    purpose=_set("to for"),
    infinitive=_set("to"),
    adverbial_nouns=_set(
        "way time day night morning evening week month year moment minute instant reason place"
    ),
)
GERMAN = Language(
    "de",
    function_words=_set("der die das ein und von mit zu auf für sein werden haben ich er es sie"),
    by=_set("von"),
    joins_particles=True,
)
DUTCH = Language(
    "nl",
    function_words=_set("de het een en van met op te voor zijn worden hebben ik hij ze dat"),
    by=_set("door"),
    joins_particles=True,
)
KNOWN = {language.code: language for language in (ENGLISH, GERMAN, DUTCH)}
UNDETERMINED = "und"


def by_code(code: str) -> Language:
    code = code.strip().lower().replace("_", "-").partition("-")[0]
    code = {"english": "en", "eng": "en", "german": "de", "dutch": "nl"}.get(code, code)
    return KNOWN.get(code) or Language(code)


def recognise(function_words: Sequence[str]) -> Language:
    """The language of a sample's closed-class lemmas; English if there are none to go by."""

    def coverage(language: Language) -> int:
        return sum(word in language.function_words for word in function_words)

    best = max(KNOWN.values(), key=coverage)
    return best if coverage(best) >= 0.4 * len(function_words) else Language(UNDETERMINED)
