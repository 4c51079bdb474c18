"""All that one server process holds: its course, its features, and the queues that its visitors share."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Protocol

from tornado.httputil import HTTPServerRequest

from ...labs.kit.speed.cancellation import Cancellation
from ..course import Course
from ..pages.files import files_version
from ..pages.page import Site
from ..protocol.ahead import requests_ahead
from ..protocol.dispatcher import Dispatcher
from ..protocol.failures import failure_text
from ..protocol.feature import Feature, scripts_of
from ..protocol.wire import Json, join, pack
from .feature import ServerFeature
from .scheduler import Scheduler
from .slow_work import SlowWork
from .spare_cores import IN_TRANSIT, SpareCores

log = logging.getLogger(__name__)

A_CROWD = 24  # connections, from which on other cores are used and nothing is fetched ahead
MOST_SECONDS_AHEAD = 0.04  # for one frame, which is how long it can keep a real request waiting


class Folder(Protocol):
    """Where the course came from."""

    def has_changed(self) -> bool: ...

    def reload(self) -> Course: ...


class WebApp:
    def __init__(self, course: Course, features: Sequence[Feature], folder: Folder | None = None) -> None:
        self.folder, self.reloading = folder, asyncio.Lock()
        self.dispatcher = Dispatcher(course, features, _log_failure)
        self.scripts = scripts_of(features)
        self.features = [feature for feature in features if isinstance(feature, ServerFeature)]
        self.services = {kind: service for feature in self.features for kind, service in feature.services.items()}
        self.connections: set[Connection] = set()
        self.main_thread, self.slow_work = Scheduler(), SlowWork(self.dispatcher)
        self.spare_cores = SpareCores(backlog=IN_TRANSIT)

    @property
    def course(self) -> Course:
        return self.dispatcher.course

    async def follow_folder(self) -> None:
        """Take up any saved change. Pages wait for it, while sliders carry on with the course as it was."""
        async with self.reloading:
            if self.folder and self.folder.has_changed():
                self.dispatcher.course = await asyncio.to_thread(self.folder.reload)
                for feature in self.features:
                    feature.use_course(self.course)

    @property
    def is_crowded(self) -> bool:
        return len(self.connections) >= A_CROWD

    def has_priority(self, http: HTTPServerRequest) -> bool:
        return any(feature.has_priority(http) for feature in self.features)

    def site(self, app: str) -> Site:
        """`app` leads from the page to the app's folder. It is relative, so that pages work behind any prefix."""
        carrier = {"name": "socket", "address": f"{app}frames"}
        return Site(self.course, f"{app}assets/{files_version()}/", carrier, self.scripts)


class Connection:
    """One visitor, whatever carries the requests. It keeps no scene, so a new connection just carries on."""

    def __init__(self, app: WebApp, http: HTTPServerRequest) -> None:
        self.app, self.http = app, http
        self.on_leave: list[Callable[[], object]] = []
        self.urgent = app.has_priority(http)
        self.cancellation = Cancellation(requested=True)
        self.in_queue, self.fetching_ahead = asyncio.Lock(), asyncio.Lock()

    @property
    def course(self) -> Course:
        return self.app.course

    def open(self) -> None:
        self.app.connections.add(self)
        if self.app.is_crowded:
            self.app.spare_cores.start()

    def close(self) -> None:
        self.app.connections.discard(self)
        self.cancellation.requested = True
        while self.on_leave:
            self.on_leave.pop()()

    async def reply(self, request: Json) -> bytes:
        return await self.app.dispatcher.reply_with(request, self._answer)

    async def _answer(self, request: Json) -> bytes:
        for feature in self.app.features:
            feature.check_request(self, request)
            request = feature.resolve(request)
        if service := self.app.services.get(request["kind"]):
            return await service(self, request)
        if request["kind"] == "ping":  # a page cannot see the websocket's own pings
            return pack({})
        if request["kind"] == "ahead":
            async with self.fetching_ahead:  # the first is wanted soonest
                return await (self._finished_frames_ahead if request.get("finished") else self._frames_ahead)(request)
        self.app.slow_work.ahead.requested = True
        if request["kind"] == "frame":
            self.cancellation.requested = True  # anything newer cancels this visitor's slow layers
            if request.get("finished"):
                return await self._finished_frame(request)
            if message := await self._frame_from_spare_core(request):
                return message
        elif request.get("finished"):  # such as a download, which needs the slow parts too
            return await self.app.slow_work.answer(request, self.urgent)
        async with self._turn():
            return self.app.dispatcher.answer(request)

    async def _frames_ahead(self, request: Json) -> bytes:
        """Each is made when nothing else waits. None is in a crowd, and one that takes long is the last."""
        app, frames = self.app, list[bytes]()
        for each in requests_ahead(request):
            async with app.main_thread.turn(ahead=True):
                if app.slow_work.waiting or (app.is_crowded and not self.urgent):
                    break
                began = time.thread_time()
                frames.append(app.dispatcher.answer(each))
                if time.thread_time() - began > MOST_SECONDS_AHEAD:
                    break
        return join(frames)

    async def _finished_frames_ahead(self, request: Json) -> bytes:
        """Likewise, but on the slow work's thread, where a real request can interrupt one."""
        app, frames = self.app, list[bytes]()
        for each in requests_ahead(request):
            async with app.main_thread.turn(ahead=True):
                if app.slow_work.waiting or app.is_crowded or app.slow_work.is_dear(each):
                    break
            began = time.monotonic()
            if not (frame := await app.slow_work.answer_ahead(each)):
                return join(frames, interrupted=True)
            frames.append(frame)
            if time.monotonic() - began > MOST_SECONDS_AHEAD:
                break
        return join(frames)

    async def _finished_frame(self, request: Json) -> bytes:
        self.cancellation = cancellation = Cancellation(requested=False)
        if message := await self.app.slow_work.answer(request, self.urgent, cancellation):
            return message
        async with self._turn():
            return self.app.dispatcher.answer(request, cancellation)

    async def _frame_from_spare_core(self, request: Json) -> bytes:
        """An urgent visitor's frames are made in this process, where those who follow find them in the cache."""
        if self.urgent or not self.app.is_crowded:
            return b""
        async with self.in_queue:
            cores, queue = self.app.spare_cores, len(self.app.main_thread.others)
            return await cores.frame(self.course, request) if cores.would_be_quicker(queue) else b""

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        """Wait for the main thread. A visitor has one place in its queue, however much it asks."""
        async with self.in_queue, self.app.main_thread.turn(self.urgent):
            yield


def _log_failure(request: Json, error: Exception) -> str:
    log.error("A %s request failed\n%s", request["kind"], failure_text(error, private="private" in request))
    return "The server's log has the details."
