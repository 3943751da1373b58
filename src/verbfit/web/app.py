"""The page's routes. They take words and uploaded bytes, and never a path."""

import io
import re
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from typing import Any

import polars as pl
from flask import Flask, Response, abort, render_template, request, send_file
from werkzeug.exceptions import HTTPException

from verbfit.errors import OptionError, TableError, VerbfitError
from verbfit.measures.methods import recommended
from verbfit.model.front import Model
from verbfit.reading import headings
from verbfit.reading.files.stimuli import open_stimuli
from verbfit.reading.sentences import MAX_LENGTH
from verbfit.tables.columns import our_column, titles
from verbfit.tables.read import Upload
from verbfit.tables.write import file_content, for_screen, short
from verbfit.web import views
from verbfit.workbench.conditions import summarise
from verbfit.workbench.items.suggest import balance
from verbfit.workbench.methods import Methods

MAX_UPLOAD, MAX_ROWS = 5 << 20, 10_000
#: Details rank thousands of nouns for each slot, which takes a moment per verb.
MAX_DETAILED_ROWS = 1000
SHOWN_ROWS, KEPT_RESULTS = 1000, 10
MAX_VERBS, EXAMPLES = 60, 20
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; form-action 'self'; "
    "frame-ancestors 'none'"
)
Page = tuple[str, int]


class Pages:
    """One model's pages, and the last few scored tables, which wait to be downloaded."""

    def __init__(self, model: Model, corpus: Sequence[str]) -> None:
        self.model, self.lock, self._corpus = model, threading.Lock(), corpus
        self._results: OrderedDict[str, pl.DataFrame] = OrderedDict()
        self._methods: dict[str, Methods | None] = {}

    def warm(self) -> None:
        """Derive the spaces while the user is still typing."""
        with self.lock, suppress(VerbfitError):
            verb = self.model.counts.words.filter(pos="verb")["word"][0]
            views.verb_profile(self.model, verb, "patient")

    def verbs(self) -> dict[str, Any]:
        names = [name for key in ("verb", "other") if (name := request.args.get(key, "").strip())]
        role = request.args.get("role", "patient")
        profiles = [views.verb_profile(self.model, name, role) for name in names]
        return {"profiles": profiles, "map": views.filler_map(self.model, profiles)}

    def explain(self) -> dict[str, Any]:
        verb, noun, agent = (request.args.get(key, "").strip() for key in ("verb", "noun", "agent"))
        if not (verb and noun):
            return {}
        role, given = request.args.get("role", "patient"), {"agent": agent} if agent else None
        return {"why": self.model.explain(verb, noun, role, given)}

    def passage(self) -> dict[str, Any]:
        if not (text := request.args.get("text", "").strip()):
            return {}
        if len(text.split()) < 2:
            raise OptionError("That is a single word. Type a whole sentence.")
        return {"why": self.model.explain(text, up_to_target="up_to_target" in request.args)}

    def _kept(self, table: pl.DataFrame, columns: dict[str, str] | None = None) -> dict[str, Any]:
        """What the page needs to offer a result for downloading, with its methods."""
        methods = self.model.methods(table, columns) if len(table) else None
        self._results[token := secrets.token_urlsafe(16)] = table
        self._methods[token] = methods
        if len(self._results) > KEPT_RESULTS:
            del self._methods[self._results.popitem(last=False)[0]]
        return {"token": token, "methods": methods}

    def examples(self) -> dict[str, Any]:
        if not self._corpus:
            raise OptionError(
                "There is no corpus to search. Start with: verbfit serve --corpus PATH"
            )
        verb, noun = (request.args.get(key, "").strip() or None for key in ("verb", "noun"))
        if not verb:
            return {}
        omitted, role = "omitted" in request.args, request.args.get("role", "patient")
        found = self.model.examples(
            verb, noun, role, corpus=self._corpus, omitted=omitted, top=EXAMPLES
        )
        return {"found": found.to_dicts()}

    def suggest(self) -> dict[str, Any]:
        asked, verbs = request.args, re.split(r"\s*,\s*", request.args.get("verbs", "").strip(", "))
        verbs = verbs if verbs[1:] else verbs[0].split()
        if not verbs:
            return {}
        if len(verbs) > MAX_VERBS:
            raise OptionError(f"The page takes up to {MAX_VERBS} verbs. Use the command line.")
        rejected = list(dict.fromkeys(asked.getlist("without")))
        table = self.model.suggest(
            verbs,
            asked.get("role", "patient"),
            conditions=asked.getlist("condition"),
            sentences="sentences" in asked,
            without=rejected,
            keep=self._results.get(asked.get("keep", "")),
        )
        items = [own.to_dicts() for own in table.partition_by("item")]
        return {
            "items": items,
            "balance": balance(table),
            "rejected": rejected,
            **self._kept(table),
        }

    def score(self) -> dict[str, Any]:
        if request.method != "POST":
            return {}
        if not (upload := request.files.get("table")):
            raise TableError("No file arrived. Choose a CSV, TSV or xlsx file.")
        sheet, details = request.form.get("sheet", "").strip() or None, "details" in request.form
        columns = headings.split_names([request.form.get("columns", "")])
        table = open_stimuli(
            Upload(upload.filename or "The file", upload.read()),
            columns,
            request.form.get("encoding", "").strip() or None,
            sheet,
            max_rows=MAX_ROWS,
        )
        if details and len(table.frame) > MAX_DETAILED_ROWS:
            raise TableError(
                f"Details are for up to {MAX_DETAILED_ROWS:,} rows here. Untick them, or use the "
                "command line."
            )
        scored = self.model.score(table, details=details)
        signature, note = (our_column(scored, name) or name for name in ("signature", "note"))
        return {
            "name": table.name,
            "rows": for_screen(scored)
            .drop(signature, note)
            .with_columns(scored[note])[:SHOWN_ROWS],
            "total": len(scored),
            "signature": scored[signature].first(),
            "design": summarise(scored, columns=columns),
            "histogram": views.histogram(scored),
            **self._kept(scored, columns),
        }

    def download(self, token: str, format: str) -> Response:
        if (table := self._results.get(token)) is None:
            abort(404, "That result is no longer kept. Make it again.")
        methods = self._methods[token]
        paragraphs = [methods.paragraph, *methods.references] if methods else []
        return send_file(
            io.BytesIO(file_content(table, format, paragraphs)),
            as_attachment=True,
            download_name=f"scores.{format}",
        )


def create_app(model: Model, corpus: Sequence[str] = (), *, warm: bool = False) -> Flask:
    app, pages = Flask(__name__), Pages(model, corpus)
    # Checking the host stops another site from reaching this one under a name of its own.
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=MAX_UPLOAD)
    app.jinja_env.globals.update(
        roles=views.role_names(model), info=model.info(), max_upload=MAX_UPLOAD, max_rows=MAX_ROWS
    )
    app.jinja_env.globals.update(has_corpus=bool(corpus), conditions=views.conditions(model))
    has_encoder = recommended(model.resources).name == "vf3"
    app.jinja_env.globals.update(has_encoder=has_encoder, max_length=MAX_LENGTH)
    app.jinja_env.filters.update(short=short, titles=titles, marked=views.marked)

    def page(view: Callable[[], dict[str, Any]]) -> Callable[[], Page]:
        @wraps(view)
        def show() -> Page:
            try:
                with pages.lock:
                    return render_template(f"{view.__name__}.html", **view()), 200
            except VerbfitError as error:
                return render_template(f"{view.__name__}.html", error=str(error)), 400

        return show

    app.get("/")(page(pages.verbs))
    app.get("/explain")(page(pages.explain))
    if has_encoder:
        app.get("/passage")(page(pages.passage))
    app.get("/suggest")(page(pages.suggest))
    app.get("/examples")(page(pages.examples))
    app.route("/score", methods=["GET", "POST"])(page(pages.score))
    app.get("/download/<token>/scores.<any(csv, xlsx):format>")(pages.download)

    @app.before_request
    def refuse_other_sites() -> None:
        if request.method == "POST" and request.origin not in (None, request.host_url.rstrip("/")):
            abort(403, "Uploads are taken only from this page.")

    @app.after_request
    def confine(response: Response) -> Response:
        response.headers.update(
            {"Content-Security-Policy": _POLICY, "X-Content-Type-Options": "nosniff"}
        )
        return response

    @app.errorhandler(HTTPException)
    @app.errorhandler(VerbfitError)
    def explain_error(error: Exception) -> Page | HTTPException:
        if not isinstance(error, HTTPException):
            return render_template("base.html", error=str(error)), 400
        if error.code == 400:
            return error  # The host is not ours, so not even the frame of the page is shown.
        too_large = f"The file is over {MAX_UPLOAD >> 20} MB. Use the command line for it."
        return render_template(
            "base.html", error=too_large if error.code == 413 else error.description
        ), error.code or 500

    if warm:
        threading.Thread(target=pages.warm, daemon=True).start()
    return app
