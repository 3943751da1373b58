"""The shapes of a table of stimuli, and the items that its rows describe."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import polars as pl

from verbfit import roles
from verbfit.errors import OptionError, TableError
from verbfit.languages import UNDETERMINED, Language
from verbfit.measures.events import Item
from verbfit.query.rescoring import Earlier, found_columns
from verbfit.tables.columns import heading
from verbfit.tables.read import Table

SHAPES = (
    "A table is long (verb, role, noun), wide (verb, and a column for each role, such as subject "
    "and object), or has a sentence column."
)


@dataclass(frozen=True)
class Stimuli:
    """The items of a table."""

    items: list[Item]
    #: The role that is scored in a wide table; None in a long one.
    target: str | None = None
    #: For sentences, the pipeline that parsed them.
    pipeline: str | None = None
    #: For sentences, the columns that show what was found in them.
    columns: dict[str, pl.Series] = field(default_factory=dict)

    @property
    def settings(self) -> dict[str, object]:
        """How the table was read, for the signature."""
        return {"target": self.target, "pipeline": self.pipeline}


def typed_item(verb: str, noun: str, role: str, given: Mapping[str, str] | None) -> Item:
    role = roles.parse_role(role)
    others = {roles.parse_role(name): word for name, word in (given or {}).items()}
    if role in others or len(others) < len(given or {}):
        raise OptionError("A role is filled twice. Give each role one noun.")
    return Item(verb, role, noun, tuple(sorted(others.items())))


def _has_roles(names: Collection[str]) -> bool:
    return "verb" in names and (
        "role" in names or "noun" in names or any(map(roles.find_role, names))
    )


def is_header(cells: Sequence[str]) -> bool:
    names = set(map(heading, cells))
    return "sentence" in names or _has_roles(names)


def _sentences(
    table: Table,
    texts: list[str],
    earlier: Earlier,
    target: str | None,
    pipeline: str | None,
    language: Language,
) -> Stimuli:
    from verbfit.corpus.raw.parsing import DEFAULT_PIPELINE, Parser
    from verbfit.query import sentences

    parser, role = Parser(pipeline or DEFAULT_PIPELINE), target and roles.parse_role(target)
    if language.code not in (parser.language, UNDETERMINED) or not (
        pipeline or language.is_english
    ):
        raise OptionError(
            f"The model's language is {language.code}. Name a spaCy --pipeline for it."
        )
    parsed = sentences.find_events(texts, role, parser.pipeline, language)
    items = list(map(earlier.corrected, range(len(texts)), texts, parsed))
    return Stimuli(items, role, parser.identity, found_columns(table.frame, texts, items))


def _long(table: Table, verb: str, role: str, noun: str) -> Stimuli:
    names = table.text(role)
    known = {}
    for row, name in enumerate(names):
        if name not in known:
            try:
                known[name] = roles.parse_role(name) if name.strip() else ""
            except OptionError as error:
                raise TableError(f"{table.place(row)}: {error}") from None
    rows = zip(table.text(verb), names, table.text(noun), strict=True)
    return Stimuli([Item(verb, known[name], noun) for verb, name, noun in rows])


def _role_columns(table: Table) -> dict[str, str]:
    columns: dict[str, str] = {}
    for column in table.frame.columns:
        if role := roles.find_role(heading(column)):
            if role in columns:
                raise TableError(
                    f"{table.name}: the columns '{columns[role]}' and '{column}' both name the "
                    f"{role}. Rename the one that is not a stimulus word."
                )
            columns[role] = column
    return columns


def _targets(table: Table, columns: dict[str, str], target: str | None) -> list[str]:
    """The role to score on each row. A `target` column that names roles can vary it."""
    own = table.column("target")
    named = [roles.find_role(cell) or "" for cell in table.text(own)] if own and not target else []
    if named and set(named) <= columns.keys():
        return named
    role = roles.parse_role(target) if target else roles.PATIENT
    role = next(iter(columns)) if len(columns) == 1 and not target else role
    if role not in columns:
        advice = f"Add one, or pick another with --target: {', '.join(columns)}."
        raise table.missing(f"for the {role}", advice)
    return [role] * len(table.frame)


def _wide(table: Table, verb: str, columns: dict[str, str], target: str | None) -> Stimuli:
    targets = _targets(table, columns, target)
    cells = {role: table.text(column) for role, column in sorted(columns.items())}
    items = []
    for row, (head, role) in enumerate(zip(table.text(verb), targets, strict=True)):
        others = {other: words[row] for other, words in cells.items() if other != role}
        given = tuple((other, word) for other, word in others.items() if word.strip())
        empty = ", ".join(other for other, word in others.items() if not word.strip())
        items.append(
            Item(head, role, cells[role][row], given, f"no {empty} given" if empty else "")
        )
    return Stimuli(items, "+".join(sorted(set(targets))))


def read_stimuli(
    table: Table, language: Language, target: str | None = None, pipeline: str | None = None
) -> Stimuli:
    """The table's items. Words in columns of their own go before a sentence, if they are whole."""
    earlier = Earlier(table)
    names = set(map(heading, set(table.frame.columns) - earlier.columns))
    wanted = roles.parse_role(target or roles.PATIENT)
    has_words = "verb" in names and (
        {"role", "noun"} <= names or wanted in map(roles.find_role, names)
    )
    if not has_words and (column := table.column("sentence")):
        return _sentences(table, table.text(column), earlier, target, pipeline, language)
    verb, role, noun = (table.column(name) for name in ("verb", "role", "noun"))
    if verb is None:
        raise table.missing("'verb'", SHAPES)
    if role is not None and noun is not None:
        if target:
            raise OptionError(f"--target is for wide tables; {table.name} has a role on each row.")
        return _long(table, verb, role, noun)
    columns = _role_columns(table)
    # Beside a lone `noun` column, `subject` is likelier to hold participants than agents.
    if not columns or (noun is not None and roles.PATIENT not in columns):
        lacking = "'role'" if noun else "'noun'" if role else "for a role"
        raise table.missing(lacking, SHAPES)
    return _wide(table, verb, columns, target)
