import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from plancanvas.errors import Cancelled, ModelError
from plancanvas.models import queue
from plancanvas.models.queue import FairQueue


def until(condition):
    deadline = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_users_take_turns_see_their_place_and_can_leave_a_full_queue(monkeypatch):
    monkeypatch.setattr(queue, "MOST_WAITING_EACH", 3)
    line, served, told, leave = FairQueue(1), [], {}, threading.Event()

    def ask(user, cancel=None):
        with line.turn(user, cancel or threading.Event(), lambda text, _: told.update({user: text})):
            served.append(user)

    with ThreadPoolExecutor(8) as pool, line.turn("greedy", threading.Event(), lambda *_: None):
        greedy = [pool.submit(ask, "greedy") for _ in range(4)]
        until(lambda: any(one.done() for one in greedy))
        with pytest.raises(ModelError, match="too many requests"):
            next(one for one in greedy if one.done()).result()
        waiting = {}
        for place, user in enumerate(("ana", "cleo", "ben"), 2):
            waiting[user] = pool.submit(ask, user, leave if user == "cleo" else None)
            until(lambda place=place, user=user: f"number {place} in the queue" in told.get(user, ""))
        leave.set()
        with pytest.raises(Cancelled):
            waiting["cleo"].result()
        until(lambda: "number 3" in told["ben"])
    assert served == ["ana", "ben", "greedy", "greedy", "greedy"]


def test_work_that_can_wait_does_so_until_the_model_is_free():
    line, never = FairQueue(1), threading.Event()
    with ThreadPoolExecutor(1) as pool:
        with line.turn("ana", never, lambda *_: None):
            lull = pool.submit(line.lull, never)
            with pytest.raises(TimeoutError):
                lull.result(1.3)
        assert lull.result(10) is None
