"""Serve the scripts, styles and fonts that pages load."""

from tornado.web import HTTPError

from ..pages.files import compressed, content_type, page_files
from .routing import Route


class FileRoute(Route):
    def get(self, name: str) -> None:
        if name not in page_files():
            raise HTTPError(404)
        self.set_header("Content-Type", content_type(name))
        self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        self.set_header("Access-Control-Allow-Origin", "*")  # a sandboxed iframe fetches modules and fonts this way
        self.write_compressed(page_files()[name], lambda: compressed(name))

    def compute_etag(self) -> None:
        """The address changes with the content, so nothing needs hashing."""
