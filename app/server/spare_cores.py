"""A class that all drag at once keeps more than one core busy, so other processes take frames off the queue."""

import asyncio
import os
from contextlib import suppress
from typing import Any

from ...labs import Lab
from ..course import Course
from ..course.own_labs import source_file
from ..protocol.frames import cache_frame, cached_frame, frame_key, requested_scene
from ..protocol.private import PrivateLab
from ..protocol.wire import Json
from ..workers.pool import JobFailed, Pool
from ..workers.worker import JobCrashed
from .spare_frames import LabRecipe, frame_of, number_of

MOST_PROCESSES = 3
IN_TRANSIT = 4  # frames that a busy server takes to hand over and to take back, and which are thus in no queue


class SpareCores:
    """Frames are pure, so any process gives the same one."""

    def __init__(self, **pool_options: Any) -> None:
        self.pool = Pool(min((os.cpu_count() or 1) - 1, MOST_PROCESSES), preload=[__name__], **pool_options)
        self.unanswered = 0

    def start(self) -> None:
        with suppress(OSError):  # the server can do without
            self.pool.warm_up(self.pool.size)

    def would_be_quicker(self, queue: int) -> bool:
        """Than the server, whose own `queue` is this long. While the server makes a frame, it hears nobody."""
        return self.unanswered < (queue + IN_TRANSIT) * self.pool.ready

    async def frame(self, course: Course, request: Json) -> bytes:
        """Empty leaves the frame to the server: if it cannot travel, or anything failed, which the server reports."""
        lab = course.find(request.get("lab"))
        if not lab or not can_travel(lab):
            return b""
        key = frame_key(*requested_scene(course, request))
        if frame := cached_frame(key):
            return frame
        self.unanswered += 1
        try:
            frame = await self._ask(request, number_of(lab))
            if frame is None:  # that process has not met the lab yet
                frame = await self._ask(request, number_of(lab), LabRecipe.of(lab, course))
            if frame and request.get("finished"):
                cache_frame(key, frame)
            return frame or b""
        except (JobFailed, JobCrashed):
            return b""
        finally:
            self.unanswered -= 1

    async def _ask(self, request: Json, number: int, recipe: LabRecipe | None = None) -> bytes | None:
        return await asyncio.wrap_future(self.pool.submit(frame_of, request, number, recipe).future)


def can_travel(lab: type[Lab]) -> bool:
    """A lab that may show an upload stays in the server."""
    return not issubclass(lab, PrivateLab) and (lab.__module__.startswith("boundarylab.") or bool(source_file(lab)))
