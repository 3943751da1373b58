"""A draft of items. All of it is carried by the form, so that a restart loses nothing."""

import json
import re
from typing import Any

import polars as pl
from werkzeug.datastructures import MultiDict

from verbfit import roles
from verbfit.errors import OptionError
from verbfit.model.front import Model
from verbfit.reading.english.dictionary import is_a
from verbfit.workbench.items.lists import FILLER

MAX_VERBS, MAX_FILLERS = 60, 120
Form = MultiDict[str, str]


def verbs_in(text: str) -> list[str]:
    """Parted by commas or spaces. A particle stays with its verb, as in *give up*."""
    verbs: list[str] = []
    for part in re.split("[,;]", text):
        for place, word in enumerate(part.split()):
            if place and is_a(word.lower(), "prt"):
                verbs[-1] += f" {word}"
            else:
                verbs.append(word)
    return verbs


def number_in(form: Form, name: str, most: int) -> int | None:
    text = form.get(name, "").strip()
    if text and not (text.isdecimal() and len(text) < 9 and int(text) <= most):
        raise OptionError(f"{text[:20]!r} is no whole number up to {most:,}. Change it.")
    return int(text) if text else None


def _kept(form: Form) -> list[dict[str, str]] | None:
    try:
        return [
            {str(k): str(v) for k, v in row.items()} for row in json.loads(form.get("kept", "[]"))
        ] or None
    except (ValueError, AttributeError, TypeError, RecursionError):
        raise OptionError("The form's earlier items are damaged. Start afresh.") from None


def as_kept(items: pl.DataFrame) -> str:
    """What the form must carry of some items, to have them again."""
    names = ["item", "verb", "role", "condition", "noun", *filter(roles.find_role, items.columns)]
    rows = items.drop_nulls("noun")[names].to_dicts()
    return json.dumps([{name: cell for name, cell in row.items() if cell} for row in rows])


def draw(model: Model, form: Form, verbs: list[str], without: list[str]) -> pl.DataFrame:
    if len(verbs) > MAX_VERBS:
        raise OptionError(f"The page takes up to {MAX_VERBS} verbs. Use the command line for more.")
    options: dict[str, Any] = {
        "conditions": form.getlist("condition"),
        "sentences": "sentences" in form,
        "lists": number_in(form, "lists", 100) or None,
        "filler_items": number_in(form, "filler_items", MAX_FILLERS) or 0,
    }
    return model.suggest(verbs, form.get("role"), without=without, keep=_kept(form), **options)


def less_the_ticked(model: Model, form: Form) -> pl.DataFrame:
    """The items as they are shown. Lists need whole items, so there a tick takes out its verb."""
    ticked, verbs = form.getlist("ticked"), verbs_in(form.get("verbs", ""))
    if form.get("lists", "").strip():
        rows = [row for row in _kept(form) or () if row.get("condition") != FILLER]
        dropped = {row.get("verb") for row in rows if row.get("noun") in ticked}
        verbs = [verb for verb in verbs if verb not in dropped]
    table = draw(model, form, verbs, form.getlist("rejected")).drop_nulls("noun")
    table = table.filter(~pl.col("noun").is_in(ticked))
    if "position" in table.columns:
        table = table.with_columns(position=pl.int_range(1, pl.len() + 1).over("list"))
    return table
