"""Serving a desk to one browser on this computer, and to no other site."""

import logging
import secrets
import threading
from collections.abc import Callable
from importlib.resources import files
from typing import Any

import msgspec
from flask import Flask, Response, abort, redirect, request
from waitress import create_server

from ...course import CourseError
from . import _views
from ._desk import Answer, Changes, Choice, Desk, Outcome, Wording

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; "
        "style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_REFUSED = "Open the whole address that `textbook mark` printed. It is new each time."
_LARGEST_REQUEST = 1024**2


class Server:
    """The secret is in the path: a cookie would be sent to every other port of this computer too.

    Attributes:
        address: Opens the page for as long as the server runs.
        ticket: Opens it once, so it can go in a command line, which other users may read.
        lock: Held while the desk is in use.
    """

    def __init__(self, desk: Desk, port: int = 0) -> None:
        token, ticket = secrets.token_urlsafe(24), secrets.token_urlsafe(24)
        self.lock = threading.Lock()
        app = application(desk, self.lock, token, ticket)
        try:
            self._server = create_server(
                app, host="127.0.0.1", port=port, max_request_body_size=_LARGEST_REQUEST
            )
        except OSError as error:
            raise CourseError(
                f"Port {port} cannot be used ({error.strerror}). Choose another with --port."
            ) from None
        origin = f"http://127.0.0.1:{self._server.effective_port}"
        self.address, self.ticket = f"{origin}/{token}/", f"{origin}/{ticket}/"

    def run(self) -> None:
        """Serve until Ctrl+C."""
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a request may wait its turn
        self._server.run()


def application(desk: Desk, lock: threading.Lock, token: str, ticket: str) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]  # against DNS rebinding
    tickets = [ticket]

    @app.before_request
    def admit() -> Any:
        own = f"http://{request.host}"  # raises for any other host
        foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        followed_link = request.headers.get("Sec-Fetch-Dest") == "document"
        if (request.origin or own) != own or (foreign and not followed_link):
            abort(403, "Other sites may not use the marking page.")
        secret = request.path.split("/")[1].encode()
        if tickets and secrets.compare_digest(secret, ticket.encode()):
            tickets.clear()
            return redirect(f"/{token}/")
        if not secrets.compare_digest(secret, token.encode()):
            abort(403, _REFUSED)
        return None

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.get(f"/{token}/")
    def page() -> str:
        question, row = request.args.get("question", ""), request.args.get("row", "")
        with lock:
            if row not in desk.record.attempts:
                row = ""
            if question in desk.queues.answers:
                return _views.answer(desk, question, row)
            if "find" in request.args and not row:
                return _views.found(desk, request.args["find"])
            if row or "look" in request.args:
                return _views.student(desk, row, request.args.get("find", ""))
            return _views.start(desk)

    @app.get(f"/{token}/progress")
    def progress() -> str:
        """Asked for in the background, so that no key waits for a synced drive to be listed."""
        with lock:
            desk.take_in_others()
            return _views.render("progress.html", desk, question=request.args.get("question", ""))

    @app.get(f"/{token}/mark.css")
    def stylesheet() -> Response:
        return Response(_views.stylesheet(), mimetype="text/css")

    @app.get(f"/{token}/mark.js")
    def script() -> Response:
        return Response((files(__package__) / "mark.js").read_bytes(), mimetype="text/javascript")

    def renew(_: Any) -> Outcome:
        notices = desk.renew().notices
        said = f"Renewed the grades, feedback and report in {desk.record.folder}."
        return Outcome(" ".join([said, *notices]))

    actions: dict[str, tuple[Callable[[Any], Outcome], type]] = {
        "mark": (desk.mark, Answer),
        "withdraw": (desk.withdraw, Answer),
        "word": (desk.word, Wording),
        "retire": (desk.retire, Wording),
        "change": (desk.change, Changes),
        "choose": (desk.choose, Choice),
        "undo": (lambda _: desk.undo(), dict),
        "renew": (renew, dict),
    }

    @app.post(f"/{token}/<any({','.join(actions)}):name>")
    def act(name: str) -> tuple[Any, int]:
        action, kind = actions[name]
        try:
            sent: Any = msgspec.convert(request.get_json(), kind)  # no form can send JSON
            with lock:
                if hasattr(sent, "row") and sent.row not in desk.record.attempts:
                    raise CourseError("That student is not in this folder. Reload the page.")
                return msgspec.to_builtins(action(sent)), 200
        except (CourseError, ValueError) as error:
            return {"said": str(error)}, 400

    @app.errorhandler(CourseError)
    def explain(error: CourseError) -> Response:
        return Response(str(error), 409, mimetype="text/plain")

    return app
