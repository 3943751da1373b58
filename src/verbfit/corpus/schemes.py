"""Label schemes: what each dependency label and each tag means to the counting rules."""

from dataclasses import dataclass
from enum import IntEnum, auto


class Function(IntEnum):
    """What a token does for its head, in terms that all schemes share."""

    UNKNOWN = 0
    OTHER = auto()
    ROOT = auto()
    SUBJECT = auto()
    PASSIVE_SUBJECT = auto()
    OBJECT = auto()
    INDIRECT_OBJECT = auto()
    #: A noun that hangs on a verb or noun, with its preposition below it as a CASE.
    OBLIQUE = auto()
    CASE = auto()
    #: A preposition that hangs on a verb or noun, with its noun below it.
    PREPOSITION = auto()
    PREPOSITION_OBJECT = auto()
    PREPOSITION_CLAUSE = auto()
    #: The *by*-phrase of a passive, whether its noun or its preposition is the head.
    AGENT = auto()
    CONJUNCT = auto()
    CONTROLLED = auto()
    CLAUSE = auto()
    RELATIVE = auto()
    #: Any other clause on a noun, such as a participle.
    NOUN_CLAUSE = auto()
    ADVERBIAL = auto()
    AUXILIARY = auto()
    PASSIVE_AUXILIARY = auto()
    MARK = auto()
    PARTICLE = auto()
    ADJECTIVE = auto()
    COMPOUND = auto()
    POSSESSOR = auto()


class Kind(IntEnum):
    """A token's part of speech, as far as the rules care."""

    OTHER = 0
    NOUN = auto()
    NAME = auto()
    PERSON = auto()
    VERB = auto()
    ADJECTIVE = auto()
    PRONOUN = auto()
    ADPOSITION = auto()
    FUNCTION_WORD = auto()


@dataclass(frozen=True)
class Scheme:
    """A mapping from dependency labels to functions."""

    labels: dict[str, Function]

    def function(self, label: str) -> Function:
        """The function of `label`; a subtype that is not listed counts as its base label."""
        return self.labels.get(label) or self.labels.get(label.partition(":")[0], Function.UNKNOWN)


def _labels(**functions: str) -> dict[str, Function]:
    return {label: Function[name] for name, text in functions.items() for label in text.split()}


_UD2 = _labels(
    ROOT="root ROOT",
    SUBJECT="nsubj csubj",
    PASSIVE_SUBJECT="nsubj:pass csubj:pass",
    OBJECT="obj",
    INDIRECT_OBJECT="iobj",
    OBLIQUE="obl nmod",
    CASE="case",
    AGENT="obl:agent",
    CONJUNCT="conj",
    CONTROLLED="xcomp",
    CLAUSE="ccomp",
    RELATIVE="acl:relcl",
    NOUN_CLAUSE="acl",
    ADVERBIAL="advcl",
    AUXILIARY="aux cop",
    PASSIVE_AUXILIARY="aux:pass expl:pass",
    MARK="mark",
    PARTICLE="compound:prt",
    ADJECTIVE="amod",
    COMPOUND="compound",
    POSSESSOR="nmod:poss det:poss",
    OTHER="advmod appos cc clf dep det discourse dislocated expl fixed flat goeswith list nummod "
    "orphan parataxis punct reparandum vocative nsubj:outer csubj:outer",
)
_UD1 = _labels(
    PASSIVE_SUBJECT="nsubjpass csubjpass",
    OBJECT="dobj",
    AGENT="nmod:agent",
    PASSIVE_AUXILIARY="auxpass",
    OTHER="foreign mwe name neg remnant",
)
_SPACY = _labels(
    INDIRECT_OBJECT="dative",
    PREPOSITION="prep",
    PREPOSITION_OBJECT="pobj",
    PREPOSITION_CLAUSE="pcomp",
    AGENT="agent",
    RELATIVE="relcl rcmod",
    NOUN_CLAUSE="partmod infmod",
    MARK="complm",
    PARTICLE="prt",
    COMPOUND="nn",
    POSSESSOR="poss",
    OTHER="acomp attr hmod hyph intj meta npadvmod num number oprd possessive preconj predet "
    "quantmod",
)

#: No label means one thing in one of these schemes and another in the next. So they are read as
#: one, nothing has to be guessed, and a corpus may mix them.
BUILT_IN = Scheme(_UD2 | _UD1 | _SPACY)

UNIVERSAL_TAGS = {
    "NOUN": Kind.NOUN,
    "PROPN": Kind.NAME,
    "VERB": Kind.VERB,
    "ADJ": Kind.ADJECTIVE,
    "PRON": Kind.PRONOUN,
    "ADP": Kind.ADPOSITION,
    **dict.fromkeys(["AUX", "CCONJ", "CONJ", "DET"], Kind.FUNCTION_WORD),
}
#: Penn Treebank tags, for corpora that have no universal ones.
PENN_TAGS = {
    tag: kind
    for kind, tags in {
        Kind.NOUN: "NN NNS",
        Kind.NAME: "NNP NNPS",
        Kind.VERB: "VB VBD VBG VBN VBP VBZ",
        Kind.ADJECTIVE: "JJ JJR JJS",
        Kind.PRONOUN: "PRP PRP$ WP WP$ WDT",
        Kind.ADPOSITION: "IN TO",
        Kind.FUNCTION_WORD: "CC DT MD",
    }.items()
    for tag in tags.split()
}
