"""Every use of a name that Panel and Bokeh do not promise to keep. Each has a test in tests/app/test_server.py."""

from pathlib import Path
from typing import Any

import bokeh
import panel
from bokeh.server.urls import per_app_patterns
from panel.io.server import WSHandler
from tornado.web import RequestHandler
from tornado.websocket import WebSocketHandler

BOKEH_JS = Path(bokeh.__file__).parent / "server/static/js/bokeh.min.js"
KATEX = next((Path(panel.__file__).parent / "dist/bundled/katex").glob("katex@*")) / "dist"


def add_route(pattern: str, handler: type[RequestHandler]) -> None:
    """Serve this under the app's path. The server reads the list once, after it has loaded the app's hooks."""
    if (pattern, handler) not in per_app_patterns:
        per_app_patterns.insert(0, (pattern, handler))


# Typed as Tornado's own handler, whose methods these are again.
_PanelSocket: type[WebSocketHandler] = WSHandler


class GuardedSocket(_PanelSocket):
    """A websocket behind Panel's origin check and login, without Bokeh's protocol or a document."""

    select_subprotocol = WebSocketHandler.select_subprotocol
    write_message = WebSocketHandler.write_message
    on_pong = WebSocketHandler.on_pong


class AppRoute(RequestHandler):
    def initialize(self, **bokeh_context: Any) -> None:
        """Bokeh hands every route under an app its context."""
