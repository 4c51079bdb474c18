"""The websocket that carries frames. It keeps no scene: each request is whole, so a new connection just carries on.

A request is JSON with an `id` and a `kind`. Its reply is the id as four bytes, then a message as in wire.py.
Id 0 marks a message that nobody asked for.
"""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from tornado.websocket import WebSocketClosedError

from ..labs.kit.memory import Patience
from .frames import BadRequest, answer_frame, answer_probe
from .panel_internals import GuardedSocket
from .wire import Json, pack

log = logging.getLogger(__name__)

_slow_work = ThreadPoolExecutor(1, thread_name_prefix="slow-layers")


class FrameSocket(GuardedSocket):
    def open(self, *args: Any, **kwargs: Any) -> None:
        self.set_nodelay(True)
        self.patience = Patience(waiting=False)
        self.replies: set[asyncio.Task[None]] = set()

    def on_message(self, message: str | bytes) -> None:
        try:
            request = json.loads(message)
            reply_to, service = request["id"].to_bytes(4, "little"), SERVICES[request["kind"]]
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
            self.close(1003, "Not a request")
            return
        self.replies.add(task := asyncio.create_task(self.reply(reply_to, service, request)))
        task.add_done_callback(self.replies.discard)

    async def reply(self, reply_to: bytes, service: "Service", request: Json) -> None:
        try:
            message = await service(self, request)
        except BadRequest as error:
            message = pack({"error": str(error)})
        except Exception:
            log.exception("A %s request failed", request["kind"])
            message = pack({"error": "The lab failed on these settings. The server's log has the details."})
        with suppress(WebSocketClosedError):
            await self.write_message(reply_to + message, binary=True)

    def on_close(self) -> None:
        self.patience.waiting = False


async def serve_frame(socket: FrameSocket, request: Json) -> bytes:
    """Slow layers are made on another thread, and given up as soon as this visitor asks for anything newer."""
    socket.patience.waiting = False
    if not request.get("finished"):
        return answer_frame(request)
    socket.patience = Patience(waiting=True)
    return await asyncio.get_running_loop().run_in_executor(_slow_work, answer_frame, request, socket.patience)


async def serve_probe(socket: FrameSocket, request: Json) -> bytes:
    return answer_probe(request)


Service = Callable[[FrameSocket, Json], Awaitable[bytes]]
SERVICES: dict[str, Service] = {"frame": serve_frame, "probe": serve_probe}
