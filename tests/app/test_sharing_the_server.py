"""Who waits for whom: slow layers, and frames that are fetched ahead."""

import asyncio
import threading
import time

import param
import psutil
import pytest

from boundarylab.app.course import Course
from boundarylab.app.course.built_in import BUILT_IN
from boundarylab.app.protocol.dispatcher import message_in
from boundarylab.app.protocol.frames import answer_frame, cached_frame, frame_key, requested_scene
from boundarylab.app.protocol.wire import split, unpack
from boundarylab.app.server.web_app import A_CROWD, Connection, WebApp
from boundarylab.labs import Lab, kit
from tests.support.classroom import run_async


def noting_lab(name, made, work=lambda: None):
    """It notes each frame that it begins, and each slow part that it makes."""

    class Noting(Lab):
        link_name = name
        n = param.Integer(0, bounds=(0, 99))

        @kit.slow
        def slow_part(self):
            made.append(f"slow {name} {self.n}")
            work()
            return []

        def frame(self):
            made.append(f"{name} {self.n}")
            return kit.Frame([], [kit.later(self.slow_part)])

    return Noting


async def ask(visitor, kind, lab, n=0, **body):
    return message_in(await visitor.reply({"id": 1, "kind": kind, "lab": lab, "fields": {"n": str(n)}, **body}))


def test_cheap_slow_layers_overtake_dear_ones_and_cancelled_ones_are_not_made():
    made, all_queued = [], threading.Event()
    dear = noting_lab("dear", made, lambda: (all_queued.wait(10), time.sleep(0.02)))
    app = WebApp(Course((dear, noting_lab("cheap", made))), [])

    async def hall():
        visitors = [Connection(app, None) for _ in range(4)]
        scenes = zip(visitors, ["dear", "dear", "dear", "cheap"], range(4), strict=True)
        asked = [asyncio.create_task(ask(each, "frame", lab, n, finished=True)) for each, lab, n in scenes]
        await asyncio.sleep(0)
        await ask(visitors[1], "frame", "dear", 9)
        all_queued.set()
        return [unpack(message)[0]["unfinished"] for message in await asyncio.gather(*asked)]

    app.slow_work.cores.pool.size = 0
    assert run_async(hall()) == [False, True, False, False]
    assert [each for each in made if "slow" in each] == ["slow dear 0", "slow cheap 3", "slow dear 2"]


@pytest.mark.skipif(psutil.cpu_count() == 1, reason="There is no other core")
def test_slow_layers_are_made_on_another_core_while_the_thread_is_busy_and_then_shared():
    freed = threading.Event()
    app = WebApp(BUILT_IN.with_labs(noting_lab("stuck", [], lambda: freed.wait(60))), [])
    scene = {"lab": "knn", "fields": {"n": "37"}, "finished": True}

    async def hall():
        app.slow_work.cores.start()
        while not app.slow_work.cores.pool.ready:
            await asyncio.sleep(0.05)
        stuck = asyncio.create_task(ask(Connection(app, None), "frame", "stuck", finished=True))
        await asyncio.sleep(0)
        message = await ask(Connection(app, None), "frame", "knn", 37, finished=True)
        assert not stuck.done()
        freed.set()
        await stuck
        return message

    try:
        message = run_async(hall())
    finally:
        freed.set()
        app.slow_work.cores.pool.close()
    assert not unpack(message)[0]["unfinished"]
    assert cached_frame(frame_key(*requested_scene(app.course, scene))) == message


def test_fetching_ahead_yields_to_real_requests_and_stops_in_a_crowd():
    made = []
    app = WebApp(Course((noting_lab("lab", made),)), [])
    app.spare_cores.pool.size = 0
    values = ["1", "2", "3"]

    async def hall():
        first, second = Connection(app, None), Connection(app, None)
        ahead, _ = await asyncio.gather(
            ask(first, "ahead", "lab", name="n", values=values), ask(second, "frame", "lab", 9)
        )
        assert made == ["lab 1", "lab 9", "lab 2", "lab 3"]
        assert split(ahead)[1] == [answer_frame(app.course, {"lab": "lab", "fields": {"n": n}}) for n in values]
        assert "at most 16" in unpack(await ask(first, "ahead", "lab", name="n", values=values * 6))[0]["error"]
        for _ in range(A_CROWD):
            Connection(app, None).open()
        assert split(await ask(first, "ahead", "lab", name="n", values=["4"]))[1] == []

    run_async(hall())


def test_slow_layers_are_fetched_ahead_until_a_real_request_comes():
    made, begun, asked = [], threading.Event(), threading.Event()

    def work():
        if made[-1] == "slow lab 2":
            begun.set()
            asked.wait(10)
            kit.checkpoint()

    app = WebApp(Course((noting_lab("lab", made, work),)), [])

    async def hall():
        first, second = Connection(app, None), Connection(app, None)
        ahead = asyncio.create_task(ask(first, "ahead", "lab", name="n", values=["1", "2", "3"], finished=True))
        await asyncio.to_thread(begun.wait, 10)
        assert split(await ask(second, "ahead", "lab", name="n", values=["8"], finished=True))[1] == []
        await ask(second, "frame", "lab", 9)
        asked.set()
        header, parts = split(await ahead)
        assert header["interrupted"]
        return [unpack(part)[0] for part in parts]

    assert [(frame["fields"], frame["unfinished"]) for frame in run_async(hall())] == [({"n": "1"}, False)]
    assert [each for each in made if "slow" in each] == ["slow lab 1", "slow lab 2"]


def test_no_slow_layers_are_fetched_ahead_where_they_could_hold_up_real_ones():
    made = []
    app = WebApp(Course((noting_lab("lab", made),)), [])
    app.slow_work.seconds["lab"] = 2
    request = {"kind": "ahead", "lab": "lab", "fields": {}, "name": "n", "values": ["1"], "finished": True}
    assert split(message_in(run_async(Connection(app, None).reply({"id": 1, **request}))))[1] == []
    assert split(app.dispatcher.answer(request))[1] == []  # as in an export or a notebook
    app.slow_work.seconds.clear()
    presenter = Connection(app, None)
    presenter.urgent, app.connections = True, set(range(A_CROWD))
    assert split(message_in(run_async(presenter.reply({"id": 1, **request}))))[1] == []
    assert made == []
