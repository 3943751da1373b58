"""A row for each item, with a column for each condition: a frame's endings, or whole sentences."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from verbfit.errors import TableError
from verbfit.messages import option
from verbfit.reading import markup
from verbfit.reading.files.design import bare, column_called, one_row_each, with_usual_names
from verbfit.tables.read import Table
from verbfit.words.articles import with_article

FRAMES = ("frame", "sentenceframe", "prefix", "stem", "sentencestem", "preamble", "beginning")
_SUFFIXES = ("suffix", "postfix", "spillover", "posttarget", "rest", "tail")
#: The words of a heading that make it a condition's, and those that may stand beside them.
_CONDITION = re.compile(
    r"(?:im|un|in|a|non)?(?:plaus(?:ible)?|typical|expected|predictable|likely|possible|related"
    r"|congruent|congruous|grammatical|acceptable|anomalous)|violation|anomaly|control|good|bad"
    r"|high|low|ending|target|critical|completion|continuation"
)
_BESIDE = re.compile(r"word|noun|sentence|cloze|condition|cond|[a-z]|\d+")


def names_a_condition(title: str) -> bool:
    words = re.findall(r"[a-z]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title).lower())
    is_known = all(_CONDITION.fullmatch(word) or _BESIDE.fullmatch(word) for word in words)
    return is_known and any(map(_CONDITION.fullmatch, words))


def _mostly(table: Table, column: str, test: Callable[[str], object]) -> bool:
    cells = [cell.strip() for cell in table.words(column) if cell.strip()]
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def _is_unfinished(text: str) -> bool:
    return " " in text and (not markup.ends_sentence(text) or text.endswith("..."))


def _could_be_endings(table: Table, column: str) -> bool:
    """Whether it holds words that differ from item to item, unlike a list's name or a question."""
    cells = [cell.strip() for cell in table.words(column) if cell.strip()]
    has_words = _mostly(table, column, re.compile(r"[^\d?]*[^\W\d]{2}[^\d?]*").fullmatch)
    is_varied = 2 * len(set(cells)) > len(cells) or names_a_condition(column)
    return has_words and is_varied and 2 * len(cells) >= len(table.frame)


def _frame_column(table: Table, conditions: Sequence[str]) -> str | None:
    if sentence := table.column("sentence"):
        if _mostly(table, sentence, markup.GAP.search):
            return sentence
        last_words = table.words(conditions[0]) if conditions[1:] else []
        pairs = zip(last_words, table.words(sentence), strict=False)
        is_whole = not last_words or any(word and word in text for word, text in pairs)
        return None if is_whole or not _mostly(table, sentence, _is_unfinished) else sentence
    context = table.column("context")
    is_frame = context and conditions and _mostly(table, context, _is_unfinished)
    return column_called(table, FRAMES) or (context if is_frame else None)


def _ending_columns(table: Table, taken: Sequence[str | None], *, has_frame: bool) -> list[str]:
    design = [*taken, *map(table.column, ("item", "condition", "context"))]
    columns = [c for c in table.frame.columns if c not in design and _could_be_endings(table, c)]
    if not has_frame:
        columns = [c for c in columns if _mostly(table, c, lambda cell: len(cell.split()) > 2)]
    if len(columns) == 1 or all(map(names_a_condition, columns)):
        return columns
    raise TableError(
        f"{table.name} seems to have a column for each condition, but the endings could be any of: "
        f"{', '.join(columns[:20])}. Name them, as in "
        f"{option('columns', 'endings=' + ','.join(columns[:2]))}."
    )


def completed(frame: str, ending: str, suffix: str = "") -> str:
    """A frame with its ending marked, in its gap or else at its end."""
    before, *after = markup.GAP.split(re.sub(r"\s*(\.\.\.|\u2026)\s*$", "", frame), maxsplit=1)
    word, stop = ending.strip().rstrip(".!?"), re.sub(r".*[^.!?]", "", ending.strip())
    if "*" not in frame + word + suffix:
        word = f"*{word}*"
    before = before if after else f"{before.rstrip()} "
    if re.search(r"\b(?:a/an|a\(n\)) $", before, re.IGNORECASE):
        before = with_article(re.sub(r"(?i)(?:/an|\(n\)) $", " ", before), word.strip("*"))
    rest = "".join(after)
    if suffix.strip():
        rest += suffix.strip() if suffix.strip()[0] in ".,;:!?" else f" {suffix.strip()}"
    return before + word + (rest or stop or ".")


def from_columns(table: Table, layout: Mapping[str, list[str]]) -> Table | None:
    """A row for each ending; None if the table has no such layout."""
    conditions = [column for column in table.frame.columns if names_a_condition(column)]
    conditions = [column for column in conditions if _could_be_endings(table, column)]
    frame = layout["frame"][0] if "frame" in layout else _frame_column(table, conditions)
    if not frame and "endings" not in layout and (table.column("sentence") or not conditions[1:]):
        return None
    table, suffix = with_usual_names(table), column_called(table, _SUFFIXES)
    endings = layout.get("endings") or _ending_columns(
        table, [frame, suffix], has_frame=bool(frame)
    )
    if not endings and not frame:
        return None
    if not endings:
        raise TableError(
            f"{table.name} has frames under '{frame}', but no endings for them. Add a column for "
            f"each condition, or let suggest find endings, with {option('frames', 'FILE')}."
        )

    nothing = [""] * len(table.frame)
    frames, suffixes = (table.text(name) if name else nothing for name in (frame, suffix))
    words = {column: table.words(column) for column in endings}
    cells = [(row, c) for row in range(len(table.frame)) for c in endings if words[c][row].strip()]
    sentences = [
        completed(frames[row], words[c][row], suffixes[row]) if frame else words[c][row]
        for row, c in cells
    ]
    used = [frame] if frame and frame == table.column("context") else []
    rows = [row for row, _ in cells]
    if len(endings) == 1:
        table = table.with_frame(table.frame.drop(used)).with_rows(rows)
    else:
        table = table.with_frame(table.frame.drop([*used, *endings]))
        table = replace(one_row_each(table, rows, [c for _, c in cells]), has_copies=True)
    return table.with_text("sentence", sentences)


def is_header(cells: Sequence[str]) -> bool:
    names = [cell for cell in cells if cell.strip()]
    has_frame = not set(map(bare, names)).isdisjoint(FRAMES)
    return len(names) > 1 and (has_frame or sum(map(names_a_condition, names)) > 1)
