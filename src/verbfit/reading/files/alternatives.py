"""Sentences that hold all their conditions, as in *The boy ate the {apple/rock}*."""

import re
from dataclasses import replace

from verbfit.errors import TableError
from verbfit.reading import markup
from verbfit.reading.english.dictionary import closed_classes
from verbfit.reading.files.design import one_row_each
from verbfit.tables.read import MAX_ROWS, Table
from verbfit.words.articles import with_article

#: In braces, brackets or stars; or each between stars of its own.
_CHOICE = re.compile(
    r"\{(?P<braces>[^{}/|,]*+[/|,][^{}]*+)\}"
    r"|(?P<stars>\*[^*/|]++\*(?: ?/ ?\*[^*/|]++\*)++)"
    r"|\[(?P<square>[^\[\]/]++/[^\[\]]++)\]"
    r"|\((?P<round>[^\W\d][^()/]*+/[^()]++)\)"
    r"|(?<![\w.,!?])\*(?P<starred>[^*/\s][^*/]*+/[^*]++)\*(?!\w)"
)
_SLASHED = re.compile(r"(?<![\w'-])[^\W\d][\w'-]*+(?:/[^\W\d][\w'-]*+)++")
_ARTICLE = re.compile(r"\b(a)(?:/an|\(n\)) $", re.IGNORECASE)


def _options(choice: re.Match[str]) -> list[str]:
    inside = choice[choice.lastgroup or 0]
    parts = re.split("[/|]" if re.search("[/|]", inside) else ",", inside)
    return [part.strip(" *") for part in parts]


def _choices(text: str) -> list[re.Match[str]]:
    # The slash of a closing tag parts nothing; nor does one after an article, in *the/onion*.
    matches = _CHOICE.finditer(text) if re.search("[/{]", text) else ()
    return [
        match
        for match in matches
        if "</" not in match[0]
        and (match["braces"] or _options(match)[0] not in ("the", "a", "an"))
    ]


def _with_option(choice: re.Match[str], option: str, *, marks: bool) -> str:
    before, after = choice.string[: choice.start()], choice.string[choice.end() :]
    if _ARTICLE.search(before):
        before = with_article(_ARTICLE.sub(r"\1 ", before), option)
    if marks and option and not re.search(r"[*\[]", before + after):
        option = f"*{option}*"
    return re.sub(" {2,}", " ", before + option + after)


def _refuse_bare_slashes(table: Table, column: str) -> None:
    """One slash between two nouns may part alternatives, or else regions."""
    doubtful = []
    texts = table.words(column)
    for row, text in enumerate(texts):
        if "/" not in text or _choices(text):
            continue
        runs = [run.lower().split("/") for run in _SLASHED.findall(text)]
        is_spaced = len(markup.WORD.findall(text)) > sum(map(len, runs))
        if len(runs) == 1 and is_spaced and not any(map(closed_classes, runs[0])):
            doubtful.append((row, "/".join(runs[0])))
    if 2 * len(doubtful) > sum(map(bool, texts)):
        row, run = doubtful[0]
        raise TableError(
            f"{table.place(row)}: the slash in '{run}' could part alternatives or regions. Put "
            f"alternatives in braces, as in {{{run}}}, and part regions with |."
        )


def from_braces(table: Table) -> Table | None:
    """A row for each alternative; None if no sentence or context has any."""
    if not (sentence := table.column("sentence")):
        return None
    _refuse_bare_slashes(table, sentence)
    texts = {c: table.text(c) for c in filter(None, [table.column("context"), sentence])}
    choices = [
        [(column, choice) for column, cells in texts.items() for choice in _choices(cells[row])]
        for row in range(len(table.frame))
    ]
    if not any(choices):
        return None
    condition = table.column("condition")
    labels = table.text(condition) if condition else [""] * len(choices)
    rows, conditions = list[int](), list[str]()
    written = {column: list[str]() for column in texts}
    for row, in_row in enumerate(choices):
        if len(in_row) > 1:
            raise TableError(
                f"{table.place(row)} has {len(in_row)} sets of alternatives, which could be "
                "crossed or go in step. Keep one set in braces, and write a row for each of the "
                "others."
            )
        options = _options(in_row[0][1]) if in_row else [""]
        if len(rows) + len(options) > MAX_ROWS:
            raise TableError(f"{table.name} has over {MAX_ROWS:,} alternatives. Split it.")
        names = [name.strip(" {}") for name in re.split("[/|]", labels[row])]
        rows += [row] * len(options)
        conditions += names if len(names) == len(options) else [""] * len(options)
        for column, cells in texts.items():
            choice = dict(in_row).get(column)
            written[column] += [
                _with_option(choice, option, marks=column == sentence) if choice else cells[row]
                for option in options
            ]
    return replace(_named(table, rows, conditions, written), has_copies=True)


def _named(table: Table, rows: list[int], names: list[str], written: dict[str, list[str]]) -> Table:
    """The conditions have the `names` of a cell such as `good/bad`, or else their numbers."""
    condition = table.column("condition")
    if condition and all(names):
        table = one_row_each(table.with_frame(table.frame.drop(condition)), rows, names)
    else:
        first = {row: place for place, row in reversed(list(enumerate(rows)))}
        table = one_row_each(table, rows, [str(p - first[r] + 1) for p, r in enumerate(rows)])
    for column, cells in written.items():
        table = table.with_text(column, cells)
    return table
