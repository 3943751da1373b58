"""Stimuli in plain text: a sentence to a line, and Linger's item files."""

import logging
import re
from collections import defaultdict

from verbfit.errors import TableError
from verbfit.reading import markup
from verbfit.tables import separated
from verbfit.tables.read import Saved
from verbfit.tables.separated import Row

log = logging.getLogger("verbfit")

#: As in `# food 1 good`: the experiment, the item and the condition.
_LINGER_ITEM = re.compile(r"^#[ \t]*(\S+)[ \t]+(\d+)[ \t]+(\S+).*$", re.MULTILINE)
#: Linger shows *onion@3* as *onion*, and files its reading time under 3.
_LINGER_TAG = re.compile(r"(?<=\S)@\w+")
#: As in `1.`, `12b)` and `(3a)`.
_NUMBERED = re.compile(r"\(?(\d+)[ .]?([a-z]?)[.):]+\s+(.*)", re.DOTALL)
#: What parts the cells of a table. In prose a space follows it, or digits stand on both sides.
_BETWEEN_CELLS = re.compile(r"\t|(?<!\d)[,;](?=[\w\"])|[,;](?=[^\W\d])|^\d+\s*[,;|]")
_BRACES = re.compile(r"\{[^{}]*\}")


def _filled_lines(text: str) -> list[tuple[int, str]]:
    lines = enumerate(re.split(r"\r\n?|\n", text), 1)
    return [(number, line.strip()) for number, line in lines if line.strip()]


def linger(saved: Saved) -> list[Row] | None:
    """An item is a `#` line, then its text, then any questions, which start with `?`."""
    if saved.has_header:
        return None
    first, *_ = [line for _, line in _filled_lines(saved.opening) if line.startswith("#")] or [""]
    if not _LINGER_ITEM.match(first) and len(_LINGER_ITEM.findall(saved.opening)) < 2:
        return None
    items: list[tuple[int, tuple[str, ...], list[str]]] = []
    for number, line in _filled_lines(saved.text):
        if head := _LINGER_ITEM.match(line):
            items.append((number, head.groups(), []))
        elif line.startswith("#") and items:
            raise TableError(
                f"{saved.name}, line {number}: in Linger's format, an item starts with its "
                "experiment, number and condition, as in: # food 1 good. Mend the line."
            )
        elif items:
            items[-1][2].append(line)

    experiments_of_number = defaultdict(set)
    for _, (experiment, item, _), _ in items:
        experiments_of_number[item].add(experiment)
    # Each experiment in a file counts its items from 1.
    numbers_clash = any(len(names) > 1 for names in experiments_of_number.values())
    rows = [(0, ["experiment", "item", "condition", "sentence", "question"])]
    for number, (experiment, item, condition), lines in items:
        text = _LINGER_TAG.sub("", " ".join(line for line in lines if line[0] not in "?!"))
        questions = " ".join(line[1:].strip() for line in lines if line[0] in "?!")
        name = f"{experiment} {item}" if numbers_clash else item
        rows.append((number, [experiment, name, condition, text, questions]))
    return rows


def _is_prose(line: str) -> bool:
    words = markup.plain(line).split()
    has_words = len(words) > 1 or markup.ends_sentence(line)
    return has_words and not _BETWEEN_CELLS.search(_BRACES.sub("", line))


def _without_title(lines: list[tuple[int, str]], name: str) -> list[tuple[int, str]]:
    """A title stands above the sentences, and is the only line with no full stop."""
    is_sentence = [markup.ends_sentence(line.rstrip("*]}")) or "*" in line for _, line in lines]
    start = is_sentence.index(True) if any(is_sentence) else 0
    if not all(is_sentence[start:]) or start > 3:
        return lines
    for number, line in lines[:start]:
        log.warning("%s, line %d: %r is taken for a title, and left out.", name, number, line[:40])
    return lines[start:]


def sentence_lines(saved: Saved) -> list[Row] | None:
    """With no header, and nothing but prose. Labels such as `1a.` give the item and condition."""
    if saved.has_header:
        return None
    rows = separated.rows(saved.text, "\t", saved.name, strict=True)
    lines = [(number, "\t".join(cells).strip()) for number, cells in rows]
    lines = [(number, line) for number, line in lines if not line.startswith("#")]
    lines = _without_title(lines, saved.name)
    labelled = [(number, match) for number, line in lines if (match := _NUMBERED.fullmatch(line))]
    if len(labelled) == len(lines):
        texts, body = [m[3] for _, m in labelled], [(n, list(m.groups())) for n, m in labelled]
    else:
        texts = [line for _, line in lines]
        body = [(number, [str(item), "", line]) for item, (number, line) in enumerate(lines, 1)]
    if not texts or sum(map(_is_prose, texts)) < 0.9 * len(texts):
        return None
    if any(cells[1] for _, cells in body):
        return [(0, ["item", "condition", "sentence"]), *body]
    return [(0, ["item", "sentence"]), *((number, cells[::2]) for number, cells in body)]
