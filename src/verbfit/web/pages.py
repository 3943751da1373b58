"""What each page shows, from what its form says. They take words and bytes, and never a path."""

import io
from collections.abc import Sequence
from typing import Any

import polars as pl
from flask import Response, abort, request, send_file

from verbfit.errors import OptionError, TableError
from verbfit.model.front import Model
from verbfit.reading import headings
from verbfit.reading.files.stimuli import open_stimuli
from verbfit.tables.columns import our_column
from verbfit.tables.read import Upload
from verbfit.tables.write import file_content
from verbfit.web import drafts, views
from verbfit.web.results import Result, Results, in_reading_order
from verbfit.workbench.conditions import score_column, summarise
from verbfit.workbench.items.suggest import balance
from verbfit.workbench.methods import Methods

MAX_ROWS = 10_000
#: Details rank thousands of nouns for each slot, which takes a moment per verb.
MAX_DETAILED_ROWS = 1000
EXAMPLES, MAX_EXAMPLES = 20, 5000
#: By the option that it stands for, the label of each box. Messages call them so.
BOXES = {
    "columns": "Your headings",
    "sheet": "Sheet",
    "encoding": "Encoding",
    "target": "Target",
    "order": "Order of conditions",
    "role": "Role",
    "omitted": "Uses with no object",
    "top": "How many",
    "lists": "Lists",
    "filler-items": "Fillers",
}
Shown = dict[str, Any]


def _text(name: str) -> str:
    return request.values.get(name, "").strip()


def _file(table: pl.DataFrame, methods: Methods | None, name: str, format: str) -> Response:
    paragraphs = [methods.paragraph, *methods.references] if methods else []
    content = io.BytesIO(file_content(table, format, paragraphs))
    return send_file(content, as_attachment=True, download_name=f"{name}.{format}")


class Pages:
    """One model's pages. Each method is named after its template."""

    def __init__(self, model: Model, corpus: Sequence[str]) -> None:
        self._model, self._corpus, self._results = model, corpus, Results()

    def verbs(self) -> Shown:
        role, lemmas = _text("role") or "patient", "lemmas" in request.values
        names = filter(None, map(_text, ("verb", "other")))
        profiles = [views.verb_profile(self._model, name, role, lemmas=lemmas) for name in names]
        return {
            "profiles": profiles,
            "comparison": views.compare(*profiles) if profiles[1:] else None,
            "map": views.filler_map(self._model, profiles),
            "starters": [] if profiles else views.starters(self._model),
        }

    def explain(self) -> Shown:
        verb, noun, role = _text("verb"), _text("noun"), _text("role") or "patient"
        pairs = zip(*map(request.values.getlist, ("given_role", "given")), strict=False)
        given = [(name, word.strip()) for name, word in pairs if word.strip()]
        if not (verb and noun):
            return {}
        if len(dict(given)) < len(given):
            raise OptionError("A role is filled twice. Give each role one noun.")
        lemmas = "lemmas" in request.values
        return {"why": self._model.explain(verb, noun, role, dict(given), lemmas=lemmas)}

    def passage(self) -> Shown:
        if not (text := _text("text")):
            return {}
        if len(text.split()) < 2:
            raise OptionError("That is a single word. Type a whole sentence.")
        return {"why": self._model.explain(text, up_to_target="up_to_target" in request.values)}

    def examples(self) -> Shown:
        if not self._corpus:
            raise OptionError("There is no corpus to search. Name one when you start the page.")
        if not (verb := _text("verb")):
            return {}
        sentences = self._model.examples(
            verb,
            _text("noun") or None,
            _text("role") or "patient",
            corpus=self._corpus,
            omitted="omitted" in request.values,
            top=drafts.number_in(request.values, "top", MAX_EXAMPLES) or EXAMPLES,
            lemmas="lemmas" in request.values,
        )
        return {"sentences": sentences.to_dicts()}

    def suggest(self) -> Shown | Response:
        form = request.values
        if not (verbs := drafts.verbs_in(_text("verbs"))):
            return {}
        if (format := _text("download")) in ("csv", "xlsx", "json"):
            table = drafts.less_the_ticked(self._model, form)
            return _file(table, self._model.methods(table) if len(table) else None, "items", format)
        rejected = list(dict.fromkeys([*form.getlist("rejected"), *form.getlist("ticked")]))
        table = drafts.draw(self._model, form, verbs, rejected)
        items = table.unique(["item", "condition"]).sort("item", "fit", descending=[False, True])
        return {
            "items": [rows.to_dicts() for rows in items.partition_by("item")],
            "kept": drafts.as_kept(items),
            "rejected": rejected,
            "balance": balance(table),
            "methods": self._model.methods(table),
        }

    def _upload(self) -> Upload:
        """The file that was chosen; or else the last one, which is scored with new settings."""
        if file := request.files.get("table"):
            return Upload(file.filename or "The file", file.read())
        if earlier := self._results.get(_text("token")):
            return earlier.upload
        raise TableError("No file arrived, or it is no longer kept. Choose it again.")

    def score(self) -> Shown:
        if request.method != "POST":
            return {}
        upload, details = self._upload(), "details" in request.form
        columns = headings.split_names([_text("columns")])
        encoding, sheet = _text("encoding") or None, _text("sheet") or None
        table = open_stimuli(upload, columns, encoding, sheet, MAX_ROWS)
        if details and len(table.frame) > MAX_DETAILED_ROWS:
            raise TableError(
                f"Details are for up to {MAX_DETAILED_ROWS:,} rows here. Untick them, or use the "
                "command line."
            )
        scored = self._model.score(
            table,
            target=_text("target") or None,
            up_to_target="up_to_target" in request.form,
            details=details,
        )
        methods = self._model.methods(scored, columns) if len(scored) else None
        file_content(scored, "csv")  # A download cannot show its messages, so they come now.
        design = summarise(scored, _text("order").split(",") if _text("order") else None, columns)
        return {
            "name": table.name,
            "rows": in_reading_order(table, scored),
            "unscored": scored[score_column(scored)].null_count() if len(scored) else 0,
            "signature": scored[our_column(scored, "signature") or ""].first(),
            "design": design,
            "histogram": "" if design else views.histogram(scored),
            "methods": methods,
            "token": self._results.add(Result(upload, scored, methods)),
        }

    def download(self, token: str, format: str) -> Response:
        if (result := self._results.get(token)) is None:
            abort(404, "That result is no longer kept. Score the file again.")
        return _file(result.scored, result.methods, "scores", format)
