"""Serve the gallery and the labs. No Bokeh session or token is made, so no cookie or header can reach a page."""

import gzip
import logging
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from ..pages.page import Site, gallery_page, page_for
from ..protocol.frames import BadRequest
from .feature import Redirect
from .guard import LOCAL_NAMES
from .panel_internals import GuardedPage
from .routing import APP
from .web_app import WebApp

log = logging.getLogger(__name__)

FAILED = "“{name}” failed on these settings ({cause}). The server's log has the details."


class PageRoute(GuardedPage):
    app: WebApp

    async def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        fields = {name: values[-1].decode(errors="replace") for name, values in self.request.query_arguments.items()}
        await self.app.follow_folder()
        async with self.app.main_thread.turn(self.app.has_priority(self.request)):
            try:
                page = page_for(fields, self.site(fields))
                return self.write_compressed(page, lambda: _gzipped(page))
            except Redirect as redirect:
                return self.redirect(redirect.address)
            except BadRequest as error:
                notice = str(error)
            except Exception as error:
                log.exception("The page for %s failed", self.request.query[:200])
                name = lab.title if (lab := self.app.course.find(fields.get("lab"))) else "The page"
                notice = FAILED.format(name=name, cause=type(error).__name__)
                self.set_status(500)
            self.write(gallery_page(self.site({}), notice))

    def site(self, fields: Mapping[str, str]) -> Site:
        folder = "" if self.below_app else f"{APP}/"
        site = replace(self.app.site(folder), for_instructor=self.request.host_name in LOCAL_NAMES)
        for feature in self.app.features:
            site = feature.adapt_site(site, self.request, fields, folder)
        return site


@lru_cache(maxsize=16)
def _gzipped(page: str) -> bytes:
    return gzip.compress(page.encode(), 6, mtime=0)
