"""The page's routes, and their guards."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps

from flask import Flask, Response, abort, render_template, request
from werkzeug.exceptions import HTTPException

from verbfit.errors import VerbfitError
from verbfit.measures.methods import recommended
from verbfit.messages import collected
from verbfit.model.front import Model
from verbfit.reading.sentences import MAX_LENGTH
from verbfit.tables.columns import titles
from verbfit.tables.write import short
from verbfit.web import views
from verbfit.web.pages import BOXES, MAX_ROWS, Pages, Shown

MAX_UPLOAD = 5 << 20
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; form-action 'self'; "
    "frame-ancestors 'none'"
)
Page = tuple[str, int]


def create_app(model: Model, corpus: Sequence[str] = (), *, warm: bool = False) -> Flask:
    app, pages, lock = Flask(__name__), Pages(model, corpus), threading.Lock()
    # Checking the host stops another site from reaching this one under a name of its own.
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=MAX_UPLOAD)
    has_encoder = recommended(model.resources).name == "vf3"
    app.jinja_env.globals.update(
        info=model.info(),
        roles=views.role_names(model),
        conditions=views.conditions(model),
        lexicon_origin=views.lexicon_origin(model),
        has_corpus=bool(corpus),
        has_encoder=has_encoder,
        boxes=BOXES,
        max_upload=MAX_UPLOAD,
        max_rows=MAX_ROWS,
        max_length=MAX_LENGTH,
        as_typed=lambda verbs, nouns=(): views.as_typed(model, verbs, nouns),
    )
    app.jinja_env.filters.update(short=short, titles=titles, marked=views.marked)

    def page(view: Callable[[], Shown | Response]) -> Callable[[], Page | Response]:
        @wraps(view)
        def show() -> Page | Response:
            template = f"{view.__name__}.html"
            with lock, collected(BOXES) as messages:
                try:
                    if isinstance(shown := view(), Response):
                        return shown
                except VerbfitError as error:
                    return render_template(template, error=str(error), messages=messages), 400
                return render_template(template, messages=messages, **shown), 200

        return show

    def warm_up() -> None:
        """Derive the spaces while the user is still typing."""
        with lock, collected(BOXES), suppress(VerbfitError):
            verb = model.counts.words.filter(pos="verb")["word"][0]
            views.verb_profile(model, verb, "patient", lemmas=True)

    app.get("/")(page(pages.verbs))
    app.get("/explain")(page(pages.explain))
    if has_encoder:
        app.get("/passage")(page(pages.passage))
    app.get("/examples")(page(pages.examples))
    app.route("/suggest", methods=["GET", "POST"])(page(pages.suggest))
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
        threading.Thread(target=warm_up, daemon=True).start()
    return app
