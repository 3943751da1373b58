"""The items of an earlier draw, whose frames and nouns stay."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from verbfit import roles
from verbfit.messages import option
from verbfit.tables.columns import heading
from verbfit.tables.read import Table


class KeptItem(NamedTuple):
    """One of them."""

    #: Empty, if the table does not say.
    role: str
    #: By role, the frame's other nouns; and by condition, the target.
    others: dict[str, str]
    nouns: dict[str, str]


#: By verb, its items in their order.
Kept = Mapping[str, Sequence[KeptItem]]


def kept_items(earlier: Table) -> Kept:
    columns = [earlier.column(name) for name in ("item", "verb", "condition", "noun")]
    if None in columns:
        raise earlier.missing(
            "'item', 'verb', 'condition' or 'noun'", f"Give {option('keep')} what suggest wrote."
        )
    role_column = earlier.column("role")
    cells = {c: [cell.strip() for cell in earlier.words(c)] for c in earlier.frame.columns}
    others = {role: cells[c] for c in cells if (role := roles.find_role(heading(c)))}
    items: dict[tuple[str, str], KeptItem] = {}
    rows = zip(*(cells[column or ""] for column in columns), strict=True)
    for row, (item, verb, condition, noun) in enumerate(rows):
        role = cells[role_column][row] if role_column else ""
        frame = {name: nouns[row] for name, nouns in others.items() if nouns[row]}
        kept = items.setdefault((item, heading(verb)), KeptItem(role, frame, {}))
        kept.nouns[heading(condition)] = noun
    by_verb = defaultdict(list)
    # Lists repeat an item, in any order.
    for item, verb in sorted(items, key=lambda key: (len(key[0]), key)):
        by_verb[verb].append(items[item, verb])
    return dict(by_verb)


def kept_item(kept: Kept, verb: str, role: str, turn: int) -> KeptItem:
    """That which `turn` others of its verb precede; or an empty one, if there is none."""
    items = [item for item in kept.get(heading(verb), ()) if item.role in ("", role)]
    return items[turn] if turn < len(items) else KeptItem(role, {}, {})
