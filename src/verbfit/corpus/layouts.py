"""Layouts: which column of a corpus file holds what."""

import re
from dataclasses import dataclass

from verbfit.errors import CorpusError

_SAMPLE_LINES = 300


@dataclass(frozen=True)
class Layout:
    """The columns of a token line, in order. Those that verbfit does not use are `_`."""

    name: str
    columns: tuple[str, ...]

    def column(self, name: str) -> int | None:
        return self.columns.index(name) if name in self.columns else None

    @property
    def first_token(self) -> re.Pattern[bytes]:
        """Finds the line break before a token whose ID is 1, where a file can safely be cut."""
        return re.compile(rb"\n(?:[^\t\n]*\t){%d}1\t" % self.columns.index("id"))


def _layout(name: str, columns: str) -> Layout:
    return Layout(name, tuple(columns.split()))


CONLLU = _layout("conllu", "id form lemma upos xpos feats head deprel _ _")


def recognise(name: str, start: str) -> Layout:
    """The layout of the file called `name`, from its first lines."""
    lines = start.replace("\r", "").split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    rows = [(n, line.split("\t")) for n, line in enumerate(lines, 1) if line.strip()]
    rows = [(n, row) for n, row in rows if not row[0].startswith("#")]
    if not rows or any(len(row) == len(CONLLU.columns) for _, row in rows):
        return CONLLU
    line, row = rows[0]
    raise CorpusError(
        f"{name}, line {line}: expected the 10 tab-separated columns of CoNLL-U, "
        f"found {len(row)}. Check that the file is parsed text, with tabs between its columns."
    )
