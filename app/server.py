"""The app on Panel's server, whether `panel serve app` or `boundarylab serve` started it."""

import sys
from pathlib import Path
from typing import Any

import panel as pn
from jinja2 import Template
from panel.io.application import build_single_handler_application
from panel.io.server import get_server

from .files import FileRoute, compressed, files_version, page_files
from .frame_socket import FrameSocket
from .page import Site, page_for
from .panel_internals import add_route

_WHOLE_PAGE = Template("{{ page }}")


def prepare() -> None:
    add_route(r"/frames", FrameSocket)
    add_route(r"/assets/\w+/(.+)", FileRoute)
    sys.setswitchinterval(0.0005)  # so that slow layers, on their thread, hand back to a slider at once
    for name in page_files():  # so that the first visitor waits for none of it
        compressed(name)
    page_for({}, Site(assets="", socket=""))


def show_page() -> None:
    """Our template leaves out Bokeh's document and its token, so no cookie or header can reach the page."""
    document: Any = pn.state.curdoc
    path = document.session_context.request.path
    app = "" if path.endswith("/") else path.rpartition("/")[2] + "/"  # relative, to work behind any prefix
    fields = {name: values[-1].decode(errors="replace") for name, values in pn.state.session_args.items()}
    document.template = _WHOLE_PAGE
    document.template_variables["page"] = page_for(fields, Site(f"{app}assets/{files_version()}/", f"{app}frames"))


def serve(port: int, open_browser: bool) -> None:
    apps: dict[str, Any] = {"app": build_single_handler_application(Path(__file__).parent)}
    server = get_server(
        apps,
        port=port,
        address="127.0.0.1",
        websocket_origin=[f"localhost:{port}", f"127.0.0.1:{port}"],
        compress_response=True,
        websocket_ping_interval=20,
    )
    server.start()
    print(f"Boundary Lab is at http://localhost:{port}/app  (Ctrl+C stops it)", flush=True)
    if open_browser:
        server.io_loop.add_callback(server.show, "/app")
    server.io_loop.start()
