"""Label schemes: what each dependency label and each tag means to the counting rules."""

import tomllib
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any

from verbfit._util.files import PathLike
from verbfit.errors import CorpusError
from verbfit.tables.text import decode, read_bytes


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
    #: An oblique that the verb selects: with no preposition, a dative is an indirect object.
    OBLIQUE_ARGUMENT = auto()
    #: A token that may have no head, such as punctuation in some treebanks.
    UNATTACHED = auto()
    # The vaguer functions of CoNLL-2008, which `treebank.py` resolves.
    CHAIN = auto()
    MODIFIER = auto()
    COMPLEMENT = auto()
    OPEN_COMPLEMENT = auto()
    COORDINATE = auto()
    #: A complement that says what the subject or the object is: *grow old*.
    PREDICATE = auto()
    INSTRUMENT = auto()
    # Those of Universal Dependencies that `subtypes.py` resolves.
    #: A subject or an auxiliary that shows that the subject does not do the deed.
    IDLE_SUBJECT = auto()
    CAUSATIVE = auto()
    #: An agent that is neither a subject nor a sign of the passive: *faire rire les enfants*.
    DOER = auto()
    #: An object that may be the indirect one, if there are two.
    EITHER_OBJECT = auto()
    # Those of TIGER and AnCora, which `kernels.py` resolves.
    ADJUNCT = auto()
    KERNEL = auto()
    VERBAL = auto()
    #: A conjunction in the one, and a direct object in the other.
    CD = auto()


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
    """What the dependency labels mean, and any tags that are neither universal nor Penn's."""

    labels: dict[str, Function]
    tags: tuple[tuple[str, Kind], ...] = ()
    default: Function = Function.UNKNOWN

    def function(self, label: str) -> Function:
        """The function of `label`; a subtype that is not listed counts as its base label."""
        return self.labels.get(label) or self.labels.get(label.partition(":")[0], self.default)


def _labels(**functions: str) -> dict[str, Function]:
    return {label: Function[name] for name, text in functions.items() for label in text.split()}


_UD2 = _labels(
    ROOT="root ROOT",
    SUBJECT="nsubj csubj",
    PASSIVE_SUBJECT="nsubj:pass csubj:pass nsubj:patient",
    IDLE_SUBJECT="nsubj:caus nsubj:cop nsubj:nn nsubj:lfoc",
    CAUSATIVE="aux:caus",
    DOER="obj:agent iobj:agent obj:caus iobj:caus obj:cau iobj:cau obj:cs iobj:cs obl:subj",
    EITHER_OBJECT="obj",
    OBJECT="obl:patient iobj:patient obl:obj",
    INDIRECT_OBJECT="iobj obj:appl obl:iobj obl:benef nsubj:bfoc",
    INSTRUMENT="obl:inst obl:instr iobj:instrument nsubj:instrument nsubj:ifoc",
    OBLIQUE="obl nmod",
    OBLIQUE_ARGUMENT="obl:arg",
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
    PARTICLE="compound:prt compound:preverb",
    ADJECTIVE="amod",
    COMPOUND="compound",
    POSSESSOR="nmod:poss det:poss",
    OTHER="advmod appos cc clf dep det discourse dislocated expl fixed flat goeswith list nummod "
    "orphan parataxis punct reparandum vocative nsubj:outer csubj:outer nsubj:cleft nsubj:expl",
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
    PREDICATE="acomp attr oprd",
    OTHER="hmod hyph intj meta npadvmod num number possessive preconj predet quantmod "
    "etc att pozm pozv",  # The last four are the Chinese and the Macedonian pipelines'.
)
_TIGER = _labels(
    SUBJECT="sb",
    OBJECT="oa oa2",
    INDIRECT_OBJECT="da",
    OBLIQUE_ARGUMENT="og",
    AGENT="sbp",
    ADJUNCT="mo op cvc mnr pg",
    KERNEL="nk",
    VERBAL="oc",
    PREDICATE="pd",
    CONJUNCT="cj",
    CD="cd",
    RELATIVE="rc",
    MARK="cp pm",
    PARTICLE="svp",
    POSSESSOR="ag",
    OTHER="ac adc ams app avc cm dm ep ju ng nmc par ph pnc re rs uc vo",
)
_ANCORA = _labels(
    ROOT="sentence",
    SUBJECT="suj",
    INDIRECT_OBJECT="ci",
    AGENT="cag",
    ADJUNCT="creg sp",
    KERNEL="sn s.a",
    PREDICATE="atr cpred",
    NOUN_CLAUSE="S",
    AUXILIARY="v",
    PASSIVE_AUXILIARY="pass",
    OTHER="a ao c coord d et f gerundi grup.a grup.adv grup.nom grup.verb i impers inc infinitiu "
    "interjeccio mod morfema.pronominal morfema.verbal n p participi r relatiu s sa sadv spec voc "
    "w z",
)
_CONLL2008 = _labels(
    SUBJECT="SBJ",
    COMPLEMENT="OBJ",
    INDIRECT_OBJECT="IOBJ",
    CHAIN="VC IM SUB",
    AGENT="LGS",
    PREPOSITION_OBJECT="PMOD",
    MODIFIER="NMOD VMOD APPO ADV BNF DIR DTV EXT LOC MNR PRP PUT TMP SUFFIX LOC-OPRD LOC-PRD "
    "DIR-OPRD DIR-PRD LOC-MNR LOC-TMP MNR-PRD MNR-TMP PRD-PRP PRD-TMP",
    OPEN_COMPLEMENT="OPRD",
    COORDINATE="COORD CONJ",
    PARTICLE="PRT",
    OTHER="AMOD CC CLF DEP EXP EXTR GAP HMOD HYPH NAME P POSTHON PRD PRN TITLE VOC "
    "ADV-GAP AMOD-GAP DEP-GAP DIR-GAP DTV-GAP EXT-GAP EXTR-GAP GAP-LGS GAP-LOC GAP-LOC-PRD GAP-MNR "
    "GAP-NMOD GAP-OBJ GAP-OPRD GAP-PMOD GAP-PRD GAP-PRP GAP-PUT GAP-SBJ GAP-TMP GAP-VC",
)

#: No label but `cd` means one thing in one of these schemes and another in the next. So they are
#: read as one, nothing has to be guessed, and a corpus may mix them.
BUILT_IN = Scheme(_UD2 | _UD1 | _SPACY | _CONLL2008 | _TIGER | _ANCORA)

UNIVERSAL_TAGS = {
    "NOUN": Kind.NOUN,
    "PROPN": Kind.NAME,
    "VERB": Kind.VERB,
    "ADJ": Kind.ADJECTIVE,
    "PRON": Kind.PRONOUN,
    "ADP": Kind.ADPOSITION,
    **dict.fromkeys(["AUX", "CCONJ", "CONJ", "DET"], Kind.FUNCTION_WORD),
    **dict.fromkeys(["ADV", "INTJ", "NUM", "PART", "PUNCT", "SCONJ", "SYM", "X"], Kind.OTHER),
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
#: TreeTagger's names for some of them.
TREETAGGER_TAGS = {"NP": "NNP", "NPS": "NNPS", "PP": "PRP", "PP$": "PRP$", "IN/that": "IN"} | {
    f"V{verb}{form}": f"VB{form}" for verb in "VH" for form in ("", *"DGNPZ")
}

#: AnCora's tags, by how they start: CoNLL-2009 has only their first letter.
ANCORA_TAGS = {
    "v$|v[mas][a-z]": Kind.VERB,
    "np0": Kind.NAME,
    "n$|nc[mfc0]": Kind.NOUN,
    "s$|sp[sc]": Kind.ADPOSITION,
    "a$|aq0": Kind.ADJECTIVE,
    "p$|p[pr][0-3]": Kind.PRONOUN,
    "d$|d[aip][0-3]": Kind.FUNCTION_WORD,
}


def read_scheme(path: PathLike) -> Scheme:
    """A user's scheme: tables of `labels` by function and of `tags` by part of speech."""
    try:
        tables = tomllib.loads(decode(read_bytes(path), str(path), None))
    except tomllib.TOMLDecodeError as error:
        raise CorpusError(f"{path} is not TOML: {error}. Mend it.") from error

    def read(title: str, kinds: type[IntEnum]) -> list[tuple[str, Any]]:
        names = [kind.name.lower() for kind in kinds if kind.name != "UNKNOWN"]
        table, pairs = tables.pop(title, {}), []
        for name, values in table.items() if isinstance(table, dict) else [(title, table)]:
            values = values.split() if isinstance(values, str) else values
            if name not in names or not isinstance(values, list):
                raise CorpusError(
                    f"{path}: in [{title}], {name!r} should be a list, named one of: "
                    f"{', '.join(names)}."
                )
            pairs += [(str(value), kinds[name.upper()]) for value in values]
        if len(dict(pairs)) < len(set(pairs)):
            raise CorpusError(f"{path}: in [{title}], a value is listed under two names. Keep one.")
        return pairs

    labels, tags = dict(read("labels", Function)), tuple(read("tags", Kind))
    if tables or not (labels or tags):
        raise CorpusError(f"{path}: a scheme has only the tables [labels] and [tags]. Mend it.")
    return Scheme(labels, tags, Function.OTHER) if labels else Scheme(BUILT_IN.labels, tags)
