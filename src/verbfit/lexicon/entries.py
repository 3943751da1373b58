"""A lexicon's text files, read and checked. `lexicon/GUIDE.md` describes their lines."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import polars as pl

from verbfit import roles
from verbfit.errors import TableError
from verbfit.lexicon import kinds
from verbfit.tables.text import decode, read_bytes
from verbfit.words.typed import tidy

LISTS = ("typical", "unusual", "impossible", "figurative")
VERB_FIELDS = ("verb", "role", "kinds", *LISTS, "limits")
NOUN_FIELDS = ("noun", "kinds", "size", "hardness", "scene", "verbs")
#: The highest step of each scale.
SCALES = {"size": 7, "hard": 6}
ALONE = "alone"
MAX_LINES, MAX_WORDS = 500_000, 100
#: The file in which a lexicon says who wrote it, and how many characters that may take.
ORIGIN_FILE, MAX_ORIGIN = "ORIGIN.txt", 1000
_LIMIT = re.compile(r"(size|hard)(<=|>=|<|>)(\d|agent|patient)")
_NO_WORD = re.compile(r"[<>=;,\x00-\x1f]")
#: For each scale: an example of each step, and the words for more and for less.
_SCALE_WORDS = {
    "size": (
        "a speck, a coin, an apple, a cat, a person, a car, a house, a town".split(", "),
        "larger",
        "smaller",
    ),
    "hard": ("gas liquid butter flesh wood glass metal".split(), "harder", "softer"),
}


class Limit(NamedTuple):
    """A bound on a filler's size or hardness: a step of the scale, or another argument's."""

    scale: str
    #: 1 for an upper bound, -1 for a lower one.
    side: int
    strict: bool
    bound: int | str


def parse_limit(text: str) -> Limit:
    if not (found := _LIMIT.fullmatch(text)) or (
        found[3].isdigit() and int(found[3]) > SCALES[found[1]]
    ):
        raise ValueError(f"{text!r} is no limit. Write one such as size<=4 or hard>=patient")
    bound = int(found[3]) if found[3].isdigit() else found[3]
    return Limit(found[1], 1 if "<" in found[2] else -1, "=" not in found[2], bound)


def in_words(text: str) -> str:
    """A limit as a reader would say it: *no harder than glass*, for `hard<=5`."""
    if text == ALONE:
        return "it may stand alone as the subject"
    limit = parse_limit(text)
    steps, more, less = _SCALE_WORDS[limit.scale]
    bound = steps[limit.bound] if isinstance(limit.bound, int) else f"the {limit.bound}"
    if limit.strict:
        return f"{less if limit.side > 0 else more} than {bound}"
    return f"no {more if limit.side > 0 else less} than {bound}"


def _check_kinds(text: str, known: dict[str, int]) -> None:
    if not text.split():
        raise ValueError("a kind is missing. Give at least one")
    for name in text.split():
        if name not in known:
            raise ValueError(f"{name!r} is no kind. Choose from: {', '.join(known)}")


def _check_words(*lists: str) -> None:
    for text in lists:
        if _NO_WORD.search(text):
            raise ValueError(f"{text[:40]!r} is no list of words. Count the bars, and use spaces")
        if text.count(" ") >= MAX_WORDS:
            raise ValueError(f"a list has over {MAX_WORDS} words. Shorten it")


def _check_verb(row: dict[str, str]) -> tuple[str, ...]:
    if not (role := roles.find_role(row["role"])):
        raise ValueError(f"{row['role']!r} is no role. Use one such as patient or prep:with")
    row["role"] = role.replace("_", " ")
    _check_kinds(row["kinds"], kinds.SETS)
    _check_words(row["verb"], *(row[name] for name in LISTS))
    if not row["typical"]:
        raise ValueError("there are no typical nouns. Give at least one")
    listed = [word for name in LISTS for word in set(row[name].split())]
    if twice := sorted({word for word in listed if listed.count(word) > 1}):
        raise ValueError(f"{twice[0]!r} is in two lists. Keep one")
    for text in row["limits"].split():
        if text == ALONE and role != roles.PATIENT:
            raise ValueError(f"{ALONE!r} belongs on a patient's line. Move it")
        if text != ALONE and parse_limit(text).bound == role:
            raise ValueError(f"{text!r} compares the {role} with itself. Name another role")
    return row["verb"], row["role"]


def _check_noun(row: dict[str, str]) -> tuple[str, ...]:
    for sense in row["kinds"].split(";"):
        _check_kinds(sense, kinds.BITS)
    for name, highest in zip(("size", "hardness"), SCALES.values(), strict=True):
        if row[name] not in ("", "-", *map(str, range(highest + 1))):
            raise ValueError(f"{row[name][:40]!r} is no {name}. Write 0 to {highest}, or -")
    _check_words(row["noun"], row["scene"], row["verbs"])
    return (row["noun"],)


def _lines(folder: Path) -> Iterator[tuple[str, str]]:
    files = sorted(p for p in folder.glob("*") if p.suffix.lower() == ".txt" and p.name[0] != ".")
    for path in files:
        for number, line in enumerate(decode(read_bytes(path), str(path), None).splitlines(), 1):
            if line.strip(" \t|") and not line.lstrip().startswith("#"):
                yield f"{path}, line {number}", line


def _read(
    folder: Path, fields: tuple[str, ...], check: Callable[[dict[str, str]], tuple[str, ...]]
) -> pl.DataFrame:
    places: dict[tuple[str, ...], str] = {}
    rows: list[tuple[str, ...]] = []
    for place, line in _lines(folder):
        cells = [tidy(cell).lower() for cell in line.rstrip(" \t|").split("|")]
        try:
            if not 1 < len(cells) <= len(fields) or not cells[0]:
                raise ValueError(f"expected {'|'.join(fields)}. Count the bars")
            row = dict.fromkeys(fields, "") | dict(zip(fields, cells, strict=False))
            row[fields[0]] = cells[0].replace("_", " ")
            if (first := places.setdefault(check(row), place)) != place:
                raise ValueError(f"this entry is also at {first}. Keep one")
            if len(rows) == MAX_LINES:
                raise ValueError(f"there are over {MAX_LINES:,} lines. Keep the commoner words")
        except ValueError as error:
            raise TableError(f"{place}: {error}.") from None
        rows.append(tuple(row.values()))
    if not rows:
        raise TableError(f"{folder} has no entries. A lexicon has .txt files in verbs/ and nouns/.")
    return pl.DataFrame(rows, dict.fromkeys(fields, pl.String), orient="row").sort(fields[:2])


def read_entries(folder: Path) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The lines of the verbs and of the nouns, in an order that does not depend on the files."""
    return _read(folder / "verbs", VERB_FIELDS, _check_verb), _read(
        folder / "nouns", NOUN_FIELDS, _check_noun
    )


def read_origin(folder: Path) -> str:
    """What the lexicon says of who wrote it, on one line; empty if it says nothing."""
    paths = sorted(path for path in folder.iterdir() if path.name.lower() == ORIGIN_FILE.lower())
    if not paths:
        return ""
    lines = decode(read_bytes(paths[0]), str(paths[0]), None).splitlines()
    said = " ".join(line for line in lines if not line.lstrip().startswith("#"))
    if len(origin := " ".join(said.split())) > MAX_ORIGIN:
        raise TableError(
            f"{paths[0]} has over {MAX_ORIGIN:,} characters. Shorten it, since methods paragraphs "
            "quote it whole. Lines that start with # do not count."
        )
    return origin
