"""Which of a table's columns hold the words of its stimuli."""

import logging
import re
from collections.abc import Collection, Mapping, Sequence

from verbfit import roles
from verbfit.errors import OptionError, TableError
from verbfit.languages import word_set
from verbfit.messages import option
from verbfit.reading.english.dictionary import closed_classes, uses
from verbfit.tables.columns import heading
from verbfit.tables.read import Table

log = logging.getLogger("verbfit")

#: What `--columns` can name, beside the roles.
FIELDS = (
    "verb",
    "role",
    "noun",
    "sentence",
    "context",
    "target",
    "item",
    "condition",
    "participant",
)
#: What it can name of a table that has no row for each stimulus.
LAYOUT_FIELDS = ("frame", "endings", "regions", "region")
#: The values of a column that describes the design: where a picture stood, what kind of noun it is.
_LABELS = word_set("""
    left right top bottom centre center middle upper lower up down above below yes no true false
    animate inanimate singular plural sg pl present absent high low definite indefinite online
""")
_CODE = re.compile(r"\S*\d\S*|\w+ \d+|[A-Z]{1,3}|[a-z]")
#: Letters that the corpus has so often as a common noun are a word.
_LEAST_TOKENS = 20


def split_names(texts: Sequence[str] | None) -> dict[str, str]:
    """From `verb=V,patient=N2`."""
    # A comma that no WHAT= follows is part of a heading.
    pairs = [
        pair for text in texts or [] if text.strip() for pair in re.split(r",(?=[^,=]*=)", text)
    ]
    named = dict(pair.partition("=")[::2] for pair in pairs if "=" in pair)
    if len(named) < len(pairs):
        raise OptionError(f"Name each thing once, as in {option('columns', 'verb=V,patient=N2')}.")
    return named


def parse_names(columns: Mapping[str, str] | None) -> dict[str, str]:
    """The columns that the user names, by what they hold."""
    named: dict[str, str] = {}
    for key, title in (columns or {}).items():
        if heading(key) in LAYOUT_FIELDS:
            continue
        field = heading(key) if heading(key) in FIELDS else roles.find_role(key)
        if not field or field in named:
            fields = ", ".join(FIELDS + LAYOUT_FIELDS)
            raise OptionError(
                f"{key!r} cannot be named with {option('columns')}. "
                f"Give each once, of: {fields}, a role."
            )
        named[field] = title.strip()
    return named


def is_header(cells: Sequence[str], named: Mapping[str, str] | None = None) -> bool:
    names = set(map(heading, cells))
    if titles := set(map(heading, filter(None, (named or {}).values()))):
        return titles <= names
    has_nouns = "role" in names or "noun" in names or any(map(roles.find_role, names))
    return "sentence" in names or ("verb" in names and has_nouns)


def _is_abbreviation(cell: str) -> bool:
    """*CEO*, *DJ* and *TV* are common nouns, unlike most initials."""
    as_noun = uses(cell.lower()).get("NN")
    return len(cell) > 1 and as_noun is not None and as_noun.tokens >= _LEAST_TOKENS


def _holds_words(cells: Collection[str], *, in_capitals: bool) -> bool:
    """Whether the distinct cells are mostly words, rather than codes or labels."""

    def is_word(cell: str) -> bool:
        shape = cell.title() if in_capitals and len(cell) > 1 else cell
        is_code = _CODE.fullmatch(shape) and not _is_abbreviation(cell)
        is_label = set(re.split("[ _-]", cell.lower())) <= _LABELS
        return cell == "I" or not (is_code or is_label)

    return not cells or 2 * sum(map(is_word, cells)) > len(cells)


def _is_role(column: str, role: str, counted: Collection[str]) -> bool:
    """`prep.after` is what R makes of `prep:after`; but `prep.type` is about something else."""
    if ":" in column or not roles.is_marked(role):
        return True
    return role in counted or "prep" in closed_classes(roles.preposition(role))


def role_columns(
    table: Table, ours: Collection[str] = (), counted: Collection[str] = ()
) -> tuple[dict[str, str], list[str]]:
    """The column of each role; and those that only share a role's name.

    `ours` are columns to leave out, and `counted` the relations that the model has.
    """
    by_role = {
        role: column
        for role in table.named
        if role not in FIELDS and (column := table.column(role))
    }
    taken, passed = {table.column(field) for field in table.named}, []
    verb = table.column("verb")
    in_capitals = verb is not None and "".join(table.words(verb)).isupper()
    for column in table.frame.columns:
        role = roles.find_role(heading(column))
        if not role or role in table.named or column in taken or column in ours:
            continue
        if not _is_role(column, role, counted):
            continue
        cells = {cell.strip() for cell in table.words(column)} - {""}
        if not _holds_words(cells, in_capitals=in_capitals):
            passed.append(column)
        elif by_role.setdefault(role, column) != column:
            raise TableError(
                f"{table.name}: the columns '{by_role[role]}' and '{column}' both name the {role}. "
                "Say which holds the stimulus word, as in "
                f"{option('columns', f'{role}={by_role[role]}')}."
            )
    return dict(sorted(by_role.items())), passed


def contexts(table: Table) -> list[str]:
    """The cells of the `context` column; or none, if that only labels the conditions."""
    if not (column := table.column("context")):
        return [""] * len(table.frame)
    cells = table.words(column)
    filled = {cell.strip() for cell in cells} - {""}
    texts = sum(len(cell.split()) > 2 or cell[-1] in ".!?" for cell in filled)
    if "context" in table.named or 2 * texts >= len(filled):
        return cells
    log.warning(
        "%s: the column '%s' holds labels, such as '%s', so it is not read as text. "
        "If it is text, add %s.",
        *(table.name, column, min(filled)[:20], option("columns", f"context={column}")),
    )
    return [""] * len(cells)


def report(table: Table, passed: Sequence[str]) -> None:
    for column in passed:
        example = next(filter(str.strip, table.words(column)))[:20]
        log.warning(
            "%s: the column '%s' holds codes or labels, such as '%s', so it is not scored. "
            "If those are stimulus words, add %s.",
            *(table.name, column, example),
            option("columns", f"{roles.find_role(heading(column))}={column}"),
        )
