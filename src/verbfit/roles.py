"""The names of roles, of the relations that are counted, and of parts of speech."""

import re
from dataclasses import dataclass

from verbfit.errors import OptionError

NOUN, VERB, ADJECTIVE, NAME, POOL = "noun", "verb", "adjective", "name", "pool"
#: The two fillers that stand for all personal pronouns and for all proper names.
ANY_PRONOUN, ANY_NAME = "<pronoun>", "<name>"

AGENT, PATIENT, RECIPIENT = "agent", "patient", "recipient"
INSTRUMENT, LOCATION = "instrument", "location"


@dataclass(frozen=True)
class Role:
    """All that verbfit knows of a named role."""

    name: str
    #: Its other names, in lower case and without separators.
    aliases: str
    #: The label of PropBank's that users may call it by, after the A or ARG.
    propbank: str
    #: The English prepositions that mark it. The first is used to put it into a sentence.
    prepositions: tuple[str, ...] = ()
    #: Whether it can stand with no preposition, as a subject or an object.
    core: bool = False

    @property
    def phrases(self) -> tuple[str, ...]:
        """The relations under which its prepositions are counted."""
        return tuple(f"prep:{word}" for word in self.prepositions)


ROLES = {
    role.name: role
    for role in (
        Role(AGENT, "subject subj sbj nsubj", "0", core=True),
        Role(PATIENT, "object obj dobj directobject theme", "1", core=True),
        Role(RECIPIENT, "iobj indirectobject dative", "2", ("to",), core=True),
        Role(INSTRUMENT, "instr", "M-MNR", ("with",)),
        Role(LOCATION, "loc", "M-LOC", ("in", "at", "on")),
    )
}

#: From the agent to the patient of one verb token.
COARGUMENT = "coargument"
#: From a verb to the noun that is used to do it: *use a knife to cut*.
USE = "use"
#: From a verb to the verb that it controls: *begin to write*.
COMPLEMENT = "complement"

_BY_NAME = {
    name.lower().replace("-", ""): role.name
    for role in ROLES.values()
    for name in (role.name, *role.aliases.split(), f"A{role.propbank}", f"ARG{role.propbank}")
}


def find_role(name: str) -> str | None:
    """The role that `name` stands for, if any."""
    name = " ".join(name.lower().split())
    if marked := re.fullmatch(r"(prep|case) ?: ?(\w[^:]*)", name):
        return f"{marked[1]}:{marked[2]}"
    return _BY_NAME.get(re.sub(r"[ ._-]", "", name))


def parse_role(name: str) -> str:
    if role := find_role(name):
        return role
    raise OptionError(
        f"Unknown role {name!r}. Choose from: {', '.join(ROLES)}, "
        "or a preposition or case such as prep:with or case:ine."
    )


def is_argument(relation: str) -> bool:
    """Whether a counted relation runs from a verb to one of its arguments."""
    return relation in ROLES or is_marked(relation)


def is_marked(relation: str) -> bool:
    """Whether a role goes by its preposition or its case."""
    return relation.startswith(("prep:", "case:"))


def preposition(role: str) -> str:
    """The word that brings `role` into an English sentence, if it needs one."""
    return "".join(ROLES[role].prepositions[:1]) if role in ROLES else role.partition(":")[2]
