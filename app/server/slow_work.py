"""Slow layers and downloads: on a thread of the server, and on the other cores once they queue. Cheap work is first."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass

from cachetools import LRUCache

from ...labs.kit.speed.cancellation import Cancellation
from ..protocol.dispatcher import Dispatcher
from ..protocol.frames import requested_scene
from ..protocol.wire import Json
from .spare_cores import SpareCores, can_travel

A_QUEUE = 3  # jobs that wait, from which on other processes are started
IDLE_SECONDS = 600  # before they are ended
DEAREST_AHEAD = 1.0  # seconds
FORGETTING = 0.8  # of a dear job's cost with each cheaper one, such as one that was cancelled or found in the cache


@dataclass(eq=False)
class _Job:
    kinds: tuple[Hashable, ...]  # of jobs that cost about the same, the most alike first
    urgent: bool
    can_travel: bool
    cancellation: Cancellation | None
    called: asyncio.Future[bool]  # with whether its place is the thread


class SlowWork:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher
        self.thread = ThreadPoolExecutor(1, thread_name_prefix="slow-layers")
        self.cores = SpareCores(idle_seconds=IDLE_SECONDS)  # its own, so that no slider's frame waits behind these
        self.waiting: list[_Job] = []
        self.running: dict[_Job, bool] = {}
        self.seconds = LRUCache[Hashable, float](1000)
        self.ahead = Cancellation(requested=True)  # of the frame that nobody wants yet. Any real request sets it

    async def answer(self, request: Json, urgent: bool, cancellation: Cancellation | None = None) -> bytes:
        """Empty if it was cancelled while it waited."""
        lab, _ = requested_scene(self.dispatcher.course, request)
        kinds = (lab.link_name, *sorted(lab.fields().keys() & request.get("fields", {}))), lab.link_name
        travels = request["kind"] == "frame" and can_travel(type(lab))
        job = _Job(kinds, urgent, travels, cancellation, asyncio.get_running_loop().create_future())
        async with self._place(job) as on_thread:
            if cancellation and cancellation.requested:
                return b""
            began = time.monotonic()
            # Another core makes it to the end, since stopping it would cost the process.
            message = b"" if on_thread else await self.cores.frame(self.dispatcher.course, request)
            message = message or await asyncio.wrap_future(
                self.thread.submit(self.dispatcher.answer, request, cancellation)
            )
            for kind in kinds:
                self.seconds[kind] = max(time.monotonic() - began, FORGETTING * self.seconds.get(kind, 0))
            return message

    def is_dear(self, request: Json) -> bool:
        """Too dear to begin on a guess, since an own lab may not stop when it is cancelled."""
        return self.seconds.get(str(request.get("lab")), 0) > DEAREST_AHEAD

    async def answer_ahead(self, request: Json) -> bytes:
        """Empty if there is other work, or some comes."""
        if self.running:
            return b""
        self.ahead = cancellation = Cancellation(requested=False)
        message = await self.answer(request, False, cancellation)
        return b"" if cancellation.happened else message

    @asynccontextmanager
    async def _place(self, job: _Job) -> AsyncIterator[bool]:
        self.waiting.append(job)
        if len(self.waiting) >= A_QUEUE:
            self.cores.start()
        self._call_next()
        try:
            yield await job.called
        finally:
            if self.running.pop(job, None) is None:
                self.waiting.remove(job)
            self._call_next()

    def _call_next(self) -> None:
        for on_thread, places in ((True, 1), (False, self.cores.pool.ready)):
            while [*self.running.values()].count(on_thread) < places:
                suited = (job for job in self.waiting if not job.called.done() and (on_thread or job.can_travel))
                if not (job := min(suited, key=self._cost, default=None)):
                    break
                self.waiting.remove(job)
                self.running[job] = on_thread
                job.called.set_result(on_thread)

    def _cost(self, job: _Job) -> float:
        """What the last jobs of its kind took. A kind that has not been seen is given the benefit of the doubt."""
        if job.urgent or (job.cancellation and job.cancellation.requested):
            return -math.inf
        return next((self.seconds[kind] for kind in job.kinds if kind in self.seconds), 0)
