"""Every use of a name that Panel and Bokeh do not promise to keep. Each has a test in tests/app/test_server.py."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import bokeh
import panel
from bokeh.server.urls import per_app_patterns
from panel.io import server as panel_server
from tornado.web import HTTPError, RequestHandler
from tornado.websocket import WebSocketHandler

BOKEH_JS = Path(bokeh.__file__).parent / "server/static/js/bokeh.min.js"
KATEX = next((Path(panel.__file__).parent / "dist/bundled/katex").glob("katex@*")) / "dist"
APP = Path(__file__).parent.name


def add_route(pattern: str, handler: type[RequestHandler]) -> None:
    """Serve this under the app's path, ahead of Panel's own routes.

    The server reads the list once, after it has loaded the app's hooks. It applies the list to every app that it
    serves, so the pattern looks behind for ours.
    """
    route = (f"(?<=/{re.escape(APP)}){pattern}", handler)
    if route not in per_app_patterns:
        per_app_patterns.insert(0, route)


if TYPE_CHECKING:  # Tornado's own signatures hold again below
    _PanelSocket, _PanelPage = WebSocketHandler, RequestHandler
else:
    _PanelSocket, _PanelPage = panel_server.WSHandler, panel_server.DocHandler


class GuardedSocket(_PanelSocket):
    """A websocket behind Panel's origin check and login, without Bokeh's protocol or a document."""

    select_subprotocol = WebSocketHandler.select_subprotocol
    write_message = WebSocketHandler.write_message
    on_pong = WebSocketHandler.on_pong


class GuardedPage(_PanelPage):
    """A page behind Panel's login, without a Bokeh session. Its `get` must be `authenticated` and call `authorize`."""

    def authorize(self) -> None:
        if not panel_server._authorize_app_request(self, ""):
            raise HTTPError(403)


class AppRoute(RequestHandler):
    def initialize(self, **bokeh_context: Any) -> None:
        """Bokeh hands every route under an app its context."""


class Closed(AppRoute):
    def prepare(self) -> None:
        raise HTTPError(404)


def close_bokeh_sessions() -> None:
    """These routes would make a session for anyone who asks, and put their cookies and headers into its token."""
    add_route(r"/(?:ws|autoload\.js)", Closed)


def notebook_is_ready() -> bool:
    """Whether `pn.extension` has run. Its test is tests/browser/test_notebook.py."""
    return panel.extension._loaded
