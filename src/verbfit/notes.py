"""What a user should know of a row. A note is data until the row is written.

Code asks for a note's `kind`, never for its wording, so any wording here may change freely.
"""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

#: A word, a number, or several words that are shown as a list.
Detail = str | int | tuple[str, ...]


class Kind(Enum):
    """Each kind, with its wording. Call one to make a note: `Kind.READ_AS("ate", "eat")`."""

    # A row that cannot be read
    NOT_GIVEN = "no {} given"
    EMPTY = "the sentence is empty"
    TOO_LONG = "the {} has over {:,} {}"
    NOT_ENGLISH = "the text does not seem to be English, which is the model's language"
    NO_SUCH_WORD = "the target '{}' is no role, and no word of the sentence"
    NO_SUCH_COLUMN = "the target '{}' is none of: {}"
    EDITS_DISAGREE = (
        "the sentence and the {} column disagree, and either may be the edit; "
        "make them agree, or delete verbfit's earlier columns"
    )
    STIMULUS_EDITED = "the stimulus column is not the sentence column; make them agree"

    # How a row was read
    FURTHER_MARK = "the further mark on '{}' was set aside"
    VARYING = "the item's rows differ in '{}'"
    NOTHING_VARIES = "no word sets this sentence apart in its item, so nothing is marked"
    NO_ROLE_VARIES = "no one noun sets the item's rows apart, so the whole event is scored"
    EDIT_USED = "the edited {} column was used, not the sentence"
    SENTENCE_USED = "the sentence was scored, and it does not go with the columns' {}"

    # A sentence's event
    NO_EVENT = "found no verb with {}"
    NO_ARGUMENT = "the marked word is no verb or argument"
    UNPLACED = "could not place '{}', so check the reading"
    UNUSUAL_GRAMMAR = "the grammar is unusual, so check the reading"
    OTHER_SUBJECT = "'{}' may be the subject of '{}', so check the reading"
    MAY_BELONG = "'{}' may belong to '{}', so check the reading"
    CONTENTS = "read '{}' as its contents, '{}'"
    WITH_PREPOSITION = "read '{}' as '{}' with a phrase, {}"

    # What a method leaves out
    SET_ASIDE = "set aside {}"
    NEGATED = "the negation was set aside"
    CONTEXT = "the context was set aside"
    SEQUEL = "the later sentences were set aside"

    # From a typed word to the model's
    UNKNOWN = "unknown {} '{}'"
    LONG_WORD = "{} longer than {} characters"
    ANYTHING = "the pronoun '{}' could stand for anything"
    NO_STAND_IN = "'{}' is a {}, and the model has no noun '{}'"
    READ_AS = "read '{}' as '{}'"
    READ_AS_NOT = "read '{}' as '{}', not {}"
    NOT_A_NAME = "read '{}' as '{}', not a name"
    NAME = "read the name '{}' as {}"
    PRONOUN = "read the pronoun '{}' as '{}'"
    COMPOUND = "read the compound '{}' as '{}'"
    BACKED_OFF = "backed off from the unknown '{}' to '{}'"

    # From a method of fit
    NO_FILLERS = "no {} fillers for '{}'"
    NO_VECTOR = "no vector for '{}'"
    NOT_IN_TAXONOMY = "the taxonomy lacks '{}'"
    NO_PREFERENCE = "the verb's fillers are just like all verbs'"
    NO_SHARED_PATIENT = "the agent and the verb share no patient"
    LEFT_OUT = "the {} is left out, for lack of evidence"
    THIN_SLOT = "backed off to similar verbs: '{}' has {} {} tokens"
    HIDDEN_VERB = "hidden verb: {}"
    NOUN_BORROWS = "'{}' borrows the entry of '{}', by {}"
    VERB_BORROWS = "'{}' borrows its {} from {}"
    CORPUS_DECIDES = "the entry of '{}' has no {}, so the corpus decides"
    UNLISTED_NOUN = "no verdict: the lexicon has nothing on '{}'"
    UNLISTED_ROLE = "no verdict: the lexicon has nothing on the {} of '{}'"
    INCOMPLETE = "no verdict: a word of the event is unknown"
    DOUBTFUL = "no verdict: it would be a violation, but the reading is in doubt"
    JUDGED_AS = "judged as '{}'"
    ENCODER_ALONE = "the lexicon had no say"
    STRANGER = "no verdict: neither the lexicon nor the encoder knows '{}'"
    LM_READ = "lm read '{}'"
    LM_WHOLE = "lm scored the whole sentence"
    LM_WHOLE_BUT_FIRST = "lm scored the whole sentence, less its first piece"
    LM_FAILED = "lm: the text is empty or too long, or nothing comes before the word"
    BY_PEERS = "'{}' has no vector, so it is compared by way of like entries: {}"

    # From a count
    SPLIT_COUNT = "the parser took '{}' now for '{}' and now for '{}', which has {:,} more here"
    COUNTED_AS = "the corpus has no '{}', but counts it under '{}', which has {:,} here"

    # From a measure of selectivity
    EMPTY_SLOT = "no fillers"
    ONE_FILLER = "fewer than two fillers"
    FEW_TOKENS = "fewer than {} {}"
    NO_WEIGHT = "every filler has {} weight 0"
    SUBJECT_AFFECTED = "with no object, its subject may be the one affected, so nothing is left out"
    POOR_COVERAGE = "only {} of {} fillers are in the {}"
    TOO_THIN = "only {} filler tokens: too thin to compare"

    def __call__(self, *details: Detail) -> "Note":
        return Note(self, details)


class Note(NamedTuple):
    """A kind of note, and the words that it is about."""

    kind: Kind
    details: tuple[Detail, ...] = ()

    def __str__(self) -> str:
        return self.kind.value.format(*map(_shown, self.details))


Notes = tuple[Note, ...]
#: With one of these, the event that was found may not be the one that was meant.
EVENT_DOUBTS = frozenset({Kind.UNPLACED, Kind.UNUSUAL_GRAMMAR, Kind.OTHER_SUBJECT})
#: With the last, only one of its phrases is in doubt.
DOUBTS = EVENT_DOUBTS | {Kind.MAY_BELONG}


def _shown(detail: Detail) -> str | int:
    if isinstance(detail, tuple):
        return ", ".join(f"'{word}'" for word in detail)
    return detail


def has_kind(notes: Iterable[Note], *kinds: Kind) -> bool:
    return any(note.kind in kinds for note in notes)


def worded(notes: Iterable[Note | str | None]) -> str | None:
    """The cell of a `note` column, with each note once; None if there is none."""
    return "; ".join(dict.fromkeys(str(note) for note in notes if note)) or None
