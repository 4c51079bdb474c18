"""Panel runs this file once, before it builds the server."""

from boundarylab.app.server import on_server_loaded, prepare

__all__ = ["on_server_loaded"]

prepare()
