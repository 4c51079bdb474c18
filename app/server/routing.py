"""What every route shares: where it stands in relation to the app, and a page for errors."""

from collections.abc import Awaitable, Callable
from html import escape
from http import HTTPStatus
from pathlib import Path
from typing import Any

from bokeh.settings import settings as bokeh_settings
from tornado.web import HTTPError, RequestHandler

from .guard import Guard

APP = Path(__file__).parents[1].name
ERROR_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · Boundary Lab</title>
<main style="max-width: 36rem; margin: 3rem auto; padding: 0.5rem; font: 1.125rem/1.45 system-ui, sans-serif">
<h1>{title}</h1>
<p>{reason}</p>
<p><a href="{app}">Go to the labs</a></p>
</main>
</html>
"""


class Route(RequestHandler):
    guard: Guard

    def initialize(self, **bokeh_context: Any) -> None:
        """Bokeh hands every route under an app its context."""

    def prepare(self) -> Awaitable[None] | None:
        connection: Any = self.request.connection
        server: Any = self.application
        address = connection.context.address  # and not remote_ip, which --use-xheaders lets the sender choose
        peer = address[0] if isinstance(address, tuple) else "127.0.0.1"  # a Unix socket has none
        self.guard.check(peer, self.request.host_name, bokeh_settings.allowed_ws_origin() or server.websocket_origins)
        return super().prepare()

    @property
    def below_app(self) -> str:
        """Of /prefix/app/results it is /results. Of a path outside the app, all that follows its first slash."""
        _, app, rest = f"{self.request.path}/".rpartition(f"/{APP}/")
        return f"/{rest}"[:-1] if app else self.request.path[1:]

    @property
    def way_up(self) -> str:
        """The link to the folder that the app is in. It is relative, since a proxy may have added to the path."""
        return "../" * self.below_app.count("/")

    def write_compressed(self, content: str | bytes, gzipped: Callable[[], bytes]) -> None:
        """For what many ask for, which Tornado would compress anew for each."""
        self.set_header("Vary", "Accept-Encoding")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            content = gzipped()
        self.write(content)

    def write_error(self, status_code: int, **details: Any) -> None:
        _, error, _ = details.get("exc_info", (None, None, None))
        reason = escape((isinstance(error, HTTPError) and error.get_message()) or "")
        self.finish(ERROR_PAGE.format(title=HTTPStatus(status_code).phrase, reason=reason, app=self.way_up + APP))


class NotFound(Route):
    def prepare(self) -> None:
        raise HTTPError(404, "There is no page at this address.")
