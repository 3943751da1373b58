"""The names of roles, of the relations that are counted, and of parts of speech."""

import re

from verbfit.errors import OptionError

NOUN, VERB, ADJECTIVE, NAME, POOL = "noun", "verb", "adjective", "name", "pool"
#: The two fillers that stand for all personal pronouns and for all proper names.
ANY_PRONOUN, ANY_NAME = "<pronoun>", "<name>"

AGENT, PATIENT, RECIPIENT = "agent", "patient", "recipient"
INSTRUMENT, LOCATION = "instrument", "location"
ROLES = (AGENT, PATIENT, RECIPIENT, INSTRUMENT, LOCATION)

#: From the agent to the patient of one verb token.
COARGUMENT = "coargument"
#: From a verb to the noun that is used to do it: *use a knife to cut*.
USE = "use"
#: From a verb to the verb that it controls: *begin to write*.
COMPLEMENT = "complement"

_ALIASES = {
    AGENT: "subject subj sbj nsubj a0 arg0",
    PATIENT: "object obj dobj directobject theme a1 arg1",
    RECIPIENT: "iobj indirectobject dative a2 arg2",
    INSTRUMENT: "instr ammnr argmmnr",
    LOCATION: "loc amloc argmloc",
}
_BY_NAME = {name: role for role, names in _ALIASES.items() for name in [role, *names.split()]}


def find_role(name: str) -> str | None:
    """The role that `name` stands for, if any."""
    name = " ".join(name.lower().split())
    if marked := re.fullmatch(r"(prep|case) ?: ?(\w[^:]*)", name):
        return f"{marked[1]}:{marked[2]}"
    return _BY_NAME.get(re.sub(r"[ _-]", "", name))


def parse_role(name: str) -> str:
    if role := find_role(name):
        return role
    raise OptionError(
        f"Unknown role {name!r}. Choose from: {', '.join(ROLES)}, "
        "or a preposition or case such as prep:with or case:ine."
    )


def is_argument(relation: str) -> bool:
    """Whether a counted relation runs from a verb to one of its arguments."""
    return relation in ROLES or relation.startswith(("prep:", "case:"))
